import type { BinaryPart } from '#shared/content/content';
import { isBlank, truncate } from '#shared/text/format';
import { type Piece, type Reading, tablesIn } from '../../piece';
import type { Outline, Tables } from '../../tables/tables';
import { sum, textTokens } from '../../tokens';
import type { Sheet } from '../sheets/sheet';
import type { OfficeText } from './read';

/** A large sheet may have a link or a comment in every row, which would undo its outline. */
const NOTES_BESIDE_OUTLINE = 2_000;
const SHOWN_ROW_CHARS = 500;

function section({ name, isHidden }: Sheet, lines: string[]): string {
  return [`# Sheet: ${name}${isHidden ? ' (hidden)' : ''}`, ...lines].join('\n');
}

export function wholeText({ content }: OfficeText): string {
  if (typeof content === 'string') return content;
  return content.map((sheet) => section(sheet, [sheet.table, sheet.notes.join('\n')]).trimEnd()).join('\n\n');
}

/** An outline has the values behind the cells, so only this shows that 0.06 is 6%, or that an amount is in euros. */
function shownRow({ table }: Sheet): string {
  const start = table.lastIndexOf('\n', table.length / 2) + 1;
  const [row = ''] = table.slice(start, start + 2 * SHOWN_ROW_CHARS).split('\n');
  return `A row from the middle, as the sheet shows it: ${truncate(row, SHOWN_ROW_CHARS)}`;
}

function outlined(sheet: Sheet, outline: Outline | undefined): Outline {
  const notes = sheet.notes.join('\n');
  if (!outline) return { forClaude: [section(sheet, [sheet.table, notes]).trimEnd()] };
  const remark = outline.remark && `Sheet “${sheet.name}”: ${outline.remark}`;
  if (!outline.wholeTokens) {
    const naming = outline.forClaude.filter((text) => text !== sheet.table);
    return {
      ...outline,
      remark,
      forClaude: [section(sheet, [sheet.table, notes, ...naming].filter(Boolean))],
    };
  }
  const lines = [...outline.forClaude, shownRow(sheet)];
  if (notes.length <= NOTES_BESIDE_OUTLINE)
    return { ...outline, remark, forClaude: [section(sheet, [...lines, notes]).trimEnd()] };
  const cut = `The links, comments, merges and hidden rows of the sheet “${sheet.name}” are too many to list in its outline.`;
  return { ...outline, remark, forClaude: [section(sheet, lines)], loss: sentences([outline.loss, cut]) };
}

function sentences(all: (string | undefined)[], between = ' '): string | undefined {
  return [...new Set(all)].filter(Boolean).join(between) || undefined;
}

export async function officePiece(
  reading: Reading,
  part: BinaryPart,
  read: OfficeText,
  tables: Tables,
): Promise<Piece> {
  const { content, losses, remarks } = read;
  const sections: Outline[] = [];
  if (typeof content === 'string')
    sections.push({ forClaude: [isBlank(content) ? '(It has no text.)' : content] });
  else
    for (const sheet of content) {
      const name = [part.name ?? part.uri, sheet.name].filter(Boolean).join(' ');
      sections.push(
        outlined(sheet, await tables.outline(reading, { name, ...sheet.values, whole: sheet.table })),
      );
    }
  const loss = sentences([...losses, ...sections.map((one) => one.loss)]);
  const caveats = sentences([loss, ...remarks]);
  const hasOutline = typeof content !== 'string' && sections.some(({ wholeTokens }) => wholeTokens);
  return {
    part,
    forClaude: [
      ...(caveats ? [`[${caveats}]`] : []),
      sections.flatMap(({ forClaude }) => forClaude).join('\n\n'),
    ],
    loss,
    remark: sentences([...remarks, ...sections.map(({ remark }) => remark)], '\n'),
    tables: tablesIn(sections),
    hasCaution: sections.some(({ hasCaution }) => hasCaution),
    wholeTokens: hasOutline
      ? sum(content.flatMap(({ table, notes }) => [table, ...notes]).map(textTokens))
      : undefined,
  };
}
