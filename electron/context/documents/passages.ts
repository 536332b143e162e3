import MarkdownIt from 'markdown-it';
import { sliceText, truncate } from '#shared/text/format';

export interface Passage {
  /** Its page, headings or line, for the person and for Claude. */
  place: string;
  text: string;
  /** The first lines of the table that it continues, which name the columns. */
  lead: string;
}

/** How a text shows its parts: by Markdown headings, by marks between pages, or not at all. In `rows`, each part is a table. */
export type Layout = 'headings' | 'rows' | 'pages' | 'lines';

/** Five of them fit in about 1,500 tokens. */
const PASSAGE_CHARS = 1_000;
const HEADING_CHARS = 80;
/** A sheet often has a title and a few notes above its headings. */
const LEAD = { lines: 3, sheetLines: 7, chars: 300 };
const PAGE_MARK = /^\[Page (\d+)(?: has no text)?\]$/;

/** From a line's index to the name of the part that begins there. */
type Starts = Map<number, string>;

function headingsIn(text: string): Starts {
  const tokens = new MarkdownIt('commonmark').disable('inline').parse(text, {});
  const trail: string[] = [];
  const starts: Starts = new Map();
  for (const [index, { type, tag, map }] of tokens.entries()) {
    if (type !== 'heading_open' || !map) continue;
    trail.length = Number(tag.slice(1)) - 1;
    trail.push(truncate(tokens[index + 1]?.content.replace(/\s+/g, ' ') ?? '', HEADING_CHARS));
    starts.set(map[0], trail.filter(Boolean).join(' › '));
  }
  return starts;
}

function pagesIn(lines: string[]): Starts {
  return new Map(
    lines.flatMap((line, index) => {
      const page = PAGE_MARK.exec(line)?.[1];
      return page ? [[index, `page ${page}`] as const] : [];
    }),
  );
}

/** A line that is too long for one passage is cut between sentences or words, where it has any. */
function* piecesOf(line: string): Generator<string> {
  let from = 0;
  while (line.length - from > PASSAGE_CHARS) {
    const most = sliceText(line, from, from + PASSAGE_CHARS);
    const piece = /^[^]{500,}(?:[.!?] |。)|^[^]{500,} /.exec(most)?.[0] ?? most;
    yield piece;
    from += piece.length;
  }
  yield line.slice(from);
}

/** Cuts a text into passages. Each ends with its part, or else with a paragraph once it is nearly full. */
export function passagesOf(whole: string, layout: Layout): Passage[] {
  const lines = whole.split(/\r\n?|\n/);
  const starts: Starts =
    layout === 'headings' || layout === 'rows'
      ? headingsIn(whole)
      : layout === 'pages'
        ? pagesIn(lines)
        : new Map<number, string>();
  const passages: Passage[] = [];
  let [part, place, lead, text] = ['', '', '', ''];
  /** The lines so far of the table that the present line is in. */
  let table: string[] = [];
  const end = (): void => {
    if (text.trim()) passages.push({ place, lead, text: text.trim() });
    text = '';
  };
  for (const [index, line] of lines.entries()) {
    if (starts.has(index) || (line.trim() === '' && text.length > 0.7 * PASSAGE_CHARS)) end();
    part = starts.get(index) ?? part;
    if (layout === 'pages' && starts.has(index)) continue;
    const isRow = layout === 'rows' ? !starts.has(index) : line.startsWith('|');
    if (!isRow) table = [];
    for (const piece of piecesOf(line)) {
      if (text.length + piece.length > PASSAGE_CHARS) end();
      if (text === '') {
        const within = layout === 'rows' && table.length > 0 ? `, line ${table.length + 1}` : '';
        place = part ? part + within : `line ${index + 1}`;
        lead = table
          .slice(0, layout === 'rows' ? LEAD.sheetLines : LEAD.lines)
          .map((one) => truncate(one, LEAD.chars))
          .join('\n');
      }
      text += `${piece}\n`;
    }
    if (isRow) table.push(line);
  }
  end();
  return passages;
}
