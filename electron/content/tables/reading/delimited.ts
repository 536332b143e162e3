import { stringifyJson } from '#shared/json/exact-json';
import { count, formatNumber, truncate } from '#shared/text/format';
import { type Table, type TableFormat, uniqueNames } from '../table';
import { typeColumns } from './columns';
import { commonest, splitRecords } from '#shared/tables/dialect';
import { type Layout, layOut, type Line, possibleSubtotals } from './layout';
import { refuseIfVast } from './size';

const EVEN_SHARE = 0.95;
const LONGEST_HEADING = 60;

const shown = ({ number, cells }: Line): string =>
  `row ${number}, ${stringifyJson(truncate(cells.filter(Boolean).join(' | '), 300))}`;
const firstOf = (lines: Line[]): string => `${count(lines.length, 'row')} (first: row ${lines[0]?.number})`;

/** Prose, logs and code have commas too. Text that nobody called a table must have a header, and even rows. */
function isPlainlyTable({ header, above, body }: Layout): boolean {
  const headings = header?.cells ?? [];
  const isHeading = (cell: string): boolean =>
    cell.length <= LONGEST_HEADING && !/\d:\d|[={}]|[.!?]$/.test(cell);
  if (headings.filter(Boolean).length < 2 || !headings.every(isHeading) || above.length > 10) return false;
  return body.filter(({ cells }) => cells.length === headings.length).length >= body.length * EVEN_SHARE;
}

/** Exports write `="007"` so that Excel shows 007. */
const unwrapped = (cell: string): string => /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;

function linesOf(records: string[][]): Line[] {
  const lines: Line[] = [];
  for (const [index, record] of records.entries()) {
    const cells = record.map((cell) => unwrapped(cell).trim());
    const followsGap = index > (lines.at(-1)?.number ?? 0);
    if (cells.some(Boolean)) lines.push({ number: index + 1, cells, followsGap });
  }
  return lines;
}

const reach = ({ cells }: Line): number => cells.findLastIndex(Boolean) + 1;

export function readDelimited(text: string, format: TableFormat): Table | undefined {
  const { records, delimiter, brokenLine } = splitRecords(text, format === 'exact' ? ',' : undefined);
  const lines = linesOf(records);
  const layout = layOut(lines);
  if (format === 'unknown' && (brokenLine || !isPlainlyTable(layout))) return undefined;
  if (brokenLine)
    throw new Error(`A quotation mark on line ${formatNumber(brokenLine)} is not closed properly.`);

  const { above, header, below, doubtfulTotal } = layout;
  const headings = header?.cells ?? [];
  const repeatsHeader = ({ cells }: Line): boolean =>
    header !== undefined && headings.length > 1 && headings.every((name, index) => name === cells[index]);
  const body = layout.body.filter((line) => !repeatsHeader(line));
  const width = body.reduce((most, line) => Math.max(most, reach(line)), header ? reach(header) : 0);
  refuseIfVast(width, body.length);
  const given = Array.from({ length: width }, (_, index) => headings[index] ?? '');
  const expected = header?.cells.length ?? commonest(body.map(({ cells }) => cells.length));
  const long = body.filter((line) => reach(line) > expected);
  const short = body.filter(({ cells }) => cells.length < Math.min(expected, width));
  const subtotals = possibleSubtotals(body);
  const [emptyRows, repeats] = [records.length - lines.length, layout.body.length - body.length];
  const hasCell = (test: (cell: string) => boolean): boolean =>
    body.some(({ number }) => records[number - 1]?.some(test));

  return {
    columns: typeColumns(
      uniqueNames(given),
      body.map(({ cells }) => cells),
      delimiter === ',',
    ),
    rowCount: body.length,
    notes: [
      !header && 'No header was found, so the columns are numbered.',
      above.length > 0 && `Above the rows: ${above.map(shown).join('; ')}.`,
      below.length > 0 &&
        `Totals or notes below the table, not counted as rows: ${below.map(shown).join('; ')}.`,
      emptyRows > 0 && `Skipped: ${count(emptyRows, 'empty row')}.`,
      repeats > 0 && `Skipped: ${count(repeats, 'repeat')} of the header.`,
      hasCell((cell) => cell !== cell.trim()) && 'Spaces around cells were trimmed.',
      hasCell((cell) => cell !== unwrapped(cell)) &&
        'Cells written as ="…" are read as what is in the quotes.',
    ].filter((note) => note !== false),
    cautions: [
      long.length > 0 &&
        `Too many cells in ${firstOf(long)}: the extra ones are in numbered columns, and values may have shifted.`,
      short.length > 0 &&
        `Too few cells in ${firstOf(short)}: the last columns are NULL there, and values may have shifted.`,
      subtotals.length > 0 &&
        `There may be subtotals in ${firstOf(subtotals)}. They are kept, so a sum could count them twice.`,
      doubtfulTotal !== undefined &&
        `Left out as a total, though it is not the sum of the rows and may be one of them: ${shown(doubtfulTotal)}.`,
    ].filter((caution) => caution !== false),
  };
}
