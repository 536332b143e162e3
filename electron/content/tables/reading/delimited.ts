import { splitRecords } from '#shared/tables/dialect';
import { formatNumber } from '#shared/text/format';
import type { Table, TableFormat } from '../table';
import { blocksOf } from './blocks';
import { typeColumns } from './columns';
import { findTop } from './headings';
import { layOut } from './layout';
import { filled, type Line, linesOf } from './lines';

const EVEN_SHARE = 0.95;
const LONGEST_HEADING = 60;
const MOST_ABOVE = 10;

/** Prose, logs and code have commas too. Text that nobody called a table must have a header, and even rows. */
function isPlainlyTable(block: Line[]): boolean {
  const { above, headings, rest } = findTop(block);
  const header = headings.at(-1);
  const isHeading = (cell: string): boolean =>
    cell.length <= LONGEST_HEADING && !/\d:\d|[={}]|[.!?]$/.test(cell);
  if (!header || filled(header).length < 2 || !header.cells.map(String).every(isHeading)) return false;
  const even = rest.filter(({ cells }) => cells.length === header.cells.length);
  return above.length <= MOST_ABOVE && even.length >= Math.max(1, Math.floor(rest.length * EVEN_SHARE));
}

/** Exports write `="007"` so that Excel shows 007. */
const unwrapped = (cell: string): string => /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;

/** In a Markdown table, a total is often bold. */
const unbolded = (cell: string): string => /^\*\*([^*]+)\*\*$/.exec(cell)?.[1] ?? cell;

export function readDelimited(text: string, format: TableFormat): Table | undefined {
  const { records, delimiter, brokenLine } = splitRecords(text, format === 'exact' ? ',' : undefined);
  const lines = linesOf(
    records.map((record, index) => ({
      number: index + 1,
      cells: record.map((cell) => unwrapped(cell).trim()).map(delimiter === '|' ? unbolded : String),
    })),
  );
  if (format === 'unknown') {
    const largest = blocksOf(lines).reduce((most, block) => (block.length > most.length ? block : most), []);
    if (brokenLine || largest.length === 0 || !isPlainlyTable(largest)) return undefined;
  }
  if (brokenLine)
    throw new Error(`A quotation mark on line ${formatNumber(brokenLine)} is not closed properly.`);
  const table = layOut(lines, (names, rows) => typeColumns(names, rows, delimiter === ','));
  const hasCell = (test: (cell: string) => boolean): boolean => records.some((record) => record.some(test));
  if (hasCell((cell) => cell !== cell.trim())) table?.notes.push('Spaces around cells were trimmed.');
  if (hasCell((cell) => cell !== unwrapped(cell)))
    table?.notes.push('Cells written as ="…" are read as what is in the quotes.');
  return table;
}
