// Fits a table to the paper without breaking a number: first with smaller type, and then in several bands of columns.
import { spellNumber } from '#shared/tables/numbers';
import { type Part, type PartOf, type Span, textOf } from './model';

type Table = PartOf<'table'>;

/** A longer word may be broken. */
export const LONGEST_WORD = 20;
/** Prose asks for room to fit so many lines, but six columns of it still share a page. */
const PROSE = { lines: 4, mostChars: 16 };
const PADDING_CHARS = 3;
const LINE_CHARS = { usual: 82, small: 115 };
const DIGIT_GROUPS = /^[+(\d][\d ()-]{0,19}$/;

const sum = (numbers: number[]): number => numbers.reduce((all, one) => all + one, 0);

/** For each column, the characters of room that its longest word needs, or that keep its prose to a few lines. */
export function leastWidths({ header, rows }: Table): number[] {
  return header.map((heading, column) => {
    let longest = 1;
    for (const text of [heading, ...rows.map((row) => row[column] ?? [])].map(textOf)) {
      longest = Math.max(longest, Math.min(Math.ceil(text.length / PROSE.lines), PROSE.mostChars));
      for (const { length } of text.split(' ')) longest = Math.max(longest, length);
    }
    return Math.min(longest, LONGEST_WORD) + PADDING_CHARS;
  });
}

export const needsSmallType = (table: Table): boolean =>
  table.isBand === true || sum(leastWidths(table)) > LINE_CHARS.usual;

/** An amount such as `1 234,50 €`, or a phone number, gets spaces that do not break. */
function unbroken(cell: Span[]): Span[] {
  const text = textOf(cell);
  if (!spellNumber(text) && !DIGIT_GROUPS.test(text)) return cell;
  return cell.map((span) =>
    span.kind === 'text' ? { ...span, text: span.text.replaceAll(' ', '\u00a0') } : span,
  );
}

/** Each band repeats the first column, which names the rows, and the second too if the first does not tell them apart. */
function bandsOf(table: Table): Table[] {
  const names = new Set(table.rows.map(([first = []]) => textOf(first)));
  const labels = names.size < table.rows.length && table.header.length > 1 ? [0, 1] : [0];
  const others = leastWidths(table);
  const room = LINE_CHARS.small - sum(others.splice(0, labels.length));
  const evenShare = sum(others) / Math.ceil(sum(others) / room);
  const bands = [[...labels]];
  let used = 0;
  for (const [index, width] of others.entries()) {
    if (used >= evenShare || used + width > room) {
      bands.push([...labels]);
      used = 0;
    }
    bands.at(-1)?.push(index + labels.length);
    used += width;
  }
  return bands.map((columns) => ({
    ...table,
    isBand: bands.length > 1,
    header: columns.map((column) => table.header[column] ?? []),
    rows: table.rows.map((row) => columns.map((column) => row[column] ?? [])),
    alignments: columns.map((column) => table.alignments[column]),
  }));
}

export function withTablesFitted(parts: Part[]): Part[] {
  return parts.flatMap((part): Part | Part[] => {
    if (part.kind === 'table') return bandsOf({ ...part, rows: part.rows.map((row) => row.map(unbroken)) });
    if (part.kind === 'quote') return { ...part, children: withTablesFitted(part.children) };
    if (part.kind !== 'list') return part;
    return {
      ...part,
      items: part.items.map((item) => ({ ...item, children: withTablesFitted(item.children) })),
    };
  });
}
