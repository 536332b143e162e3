// The Markdown that every reader of prose writes.

export interface Block {
  text: string;
  isItem?: boolean;
}

export interface Layout {
  /** From 1. */
  heading?: number;
  /** Its number or bullet. */
  label?: string;
  /** Its level in a list, from 0. */
  depth?: number;
}

export const MERGED_LEFT = '(merged with left)';
export const MERGED_ABOVE = '(merged with above)';
export const TRACKED = 'Tracked changes are read as if accepted.';

const MOST_REPEATS = 1_000;
const DEEPEST_ITEM = 10;

/** A count of columns or rows that the file states. */
export const repeats = (stated: string | undefined, otherwise = 1): number =>
  Math.min(MOST_REPEATS, Math.max(0, Math.trunc(Number(stated)) || otherwise));

export function paragraph(text: string, { heading, label, depth = 0 }: Layout = {}): Block[] {
  const line = label ? `${label} ${text.trim()}`.trim() : text.trimEnd().replace(/^\n+/, '');
  if (!line || (label === '-' && line === label)) return [];
  if (heading && heading > 0) return [{ text: `${'#'.repeat(Math.min(6, heading))} ${line.trim()}` }];
  if (!label) return [{ text: line }];
  const indent = '   '.repeat(Math.max(0, Math.min(DEEPEST_ITEM, depth)));
  return [{ text: indent + line.replaceAll('\n', `\n${indent}   `), isItem: true }];
}

export function joined(blocks: Block[], gap = '\n\n'): string {
  return blocks
    .map(({ text, isItem }, at) => (at === 0 ? '' : isItem && blocks[at - 1]?.isItem ? '\n' : gap) + text)
    .join('');
}

export const tableCell = (text: string): string => text.replaceAll('|', '\\|').replace(/\r?\n/g, '<br>');

export function table(rows: string[][]): Block[] {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return [];
  const [first = [], ...rest] = rows;
  const line = (cells: string[]): string => `| ${cells.map(tableCell).join(' | ')} |`;
  // Markdown drops any cell beyond those of the first row.
  const head = Array.from({ length: width }, (_, column) => first[column] ?? '');
  return [{ text: [line(head), `|${' --- |'.repeat(width)}`, ...rest.map(line)].join('\n') }];
}

/** Text that stands apart from the flow, such as a comment or a page header. */
export function aside(kind: string, blocks: Block[]): string {
  return blocks.length > 0 ? `[${kind}: ${joined(blocks, '\n')}]` : '';
}

export const comment = (blocks: Block[], author: string | undefined): string =>
  aside(author ? `Comment by ${author}` : 'Comment', blocks);

/** Drops repeats, as of a header that each section has its own copy of. */
export const distinct = (texts: string[]): Block[] => [...new Set(texts)].flatMap((text) => paragraph(text));

export function speakerNotes(blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ text: `Speaker notes:\n${joined(blocks, '\n').replace(/^/gm, '> ')}` }] : [];
}

export const slideHeading = (number: number, isHidden: boolean): Block => ({
  text: `# Slide ${number}${isHidden ? ' (hidden)' : ''}`,
});

/** Footnotes and endnotes, which follow the text. */
export class Notes {
  readonly blocks: Block[] = [];

  /** Returns the mark that stands in the text. */
  add(blocks: Block[]): string {
    const mark = `[^${this.blocks.length + 1}]`;
    this.blocks.push({ text: `${mark}: ${joined(blocks, '\n').trim()}` });
    return mark;
  }
}
