import type { StateBlock } from 'markdown-it';
import { addBlock, indentAt, lineAt } from './lines';
import { formulaAt } from './maths';

export type Alignment = 'left' | 'center' | 'right' | undefined;

const CODE_SPAN = /(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)/y;

/** The length of the code or the formula that starts at `position`, or 0. */
function spanAt(row: string, position: number): number {
  CODE_SPAN.lastIndex = position;
  return (row[position] === '`' ? CODE_SPAN.exec(row)?.[0] : formulaAt(row, position)?.source)?.length ?? 0;
}

function split(row: string, keepsSpans: boolean): string[] {
  const cells: string[] = [];
  let start = row.startsWith('|') ? 1 : 0;
  for (let position = start; position < row.length; position++) {
    const span = keepsSpans ? spanAt(row, position) : 0;
    if (span > 0) position += span - 1;
    else if (row[position] === '\\') position++;
    else if (row[position] === '|') {
      cells.push(row.slice(start, position));
      start = position + 1;
    }
  }
  return start < row.length ? [...cells, row.slice(start)] : cells;
}

/** `\|` is how a bar is written in a cell. In a formula, a pair of them is LaTeX for a norm. */
function unescapeBars(cell: string): string {
  const bars = cell.split('\\|');
  return /\$|\\\(/.test(cell) && !cell.includes('`') && bars.length % 2 === 1 ? cell : bars.join('|');
}

/** A row with too many cells has bars inside its code or its maths. If it still has, no cell is dropped. */
export function cellsOf(row: string, columns: number): string[] {
  const plain = split(row, false);
  return (plain.length > columns ? split(row, true) : plain).map((cell) => unescapeBars(cell.trim()));
}

function alignmentOf(rule: string): Alignment {
  if (rule.endsWith(':')) return rule.startsWith(':') ? 'center' : 'right';
  return rule.startsWith(':') ? 'left' : undefined;
}

/** Rows are kept as they were written, and split only when they are shown. */
export function table(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  if (start + 1 >= end || indentAt(state, start) >= 4 || indentAt(state, start + 1) < 0) return false;
  const [header, ruler] = [lineAt(state, start), lineAt(state, start + 1)];
  if (!/^(?!- )[|:\-\s]+$/.test(ruler) || !ruler.includes('|') || !header.includes('|')) return false;
  const rules = cellsOf(ruler, Infinity);
  if (rules.length === 0 || !rules.every((rule) => /^:?-+:?$/.test(rule))) return false;
  if (silent) return true;
  const rows: string[] = [];
  for (let line = start + 2; line < end && indentAt(state, line) >= 0; line++) {
    const row = lineAt(state, line);
    if (!row.includes('|') || /^(#{1,6} |> |[-*+] [^|]|```)/.test(row)) break;
    rows.push(row);
  }
  const alignments = rules.map(alignmentOf);
  return addBlock(state, start, start + 2 + rows.length, { kind: 'table', header, alignments, rows });
}
