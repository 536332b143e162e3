import { stringifyJson } from '#shared/json/exact-json';
import { commonest } from '#shared/tables/dialect';
import { count, truncate } from '#shared/text/format';
import { type Column, type Table, uniqueNames } from '../table';
import { blocksOf, MOST_TABLES } from './blocks';
import { findTop, namesOf, type Top } from './headings';
import {
  filled,
  hasValue,
  isSame,
  isTitle,
  type Line,
  reach,
  usualFill,
  widthOf,
  type Written,
} from './lines';
import { sidesOf } from './sides';
import { refuseIfVast } from './size';
import { type Sorted, sortRows } from './totals';

/** Turns the cells of a table's records into its columns. */
export type Typing = (names: string[], rows: Written[][]) => Column[];

const MOST_QUOTED = 10;
const MOST_LOOSE = 50;
/** More gaps than this are the spacing between a table's groups. */
const FEW_GAPS = 2;

const shown = (line: Line): string =>
  `row ${line.number}, ${stringifyJson(truncate(filled(line).join(' | '), 300))}`;
const firstOf = (lines: Line[]): string => `${count(lines.length, 'row')} (first: row ${lines[0]?.number})`;

function quoted(lines: Line[], most = MOST_QUOTED): string {
  const more = lines.length > most ? `; and ${count(lines.length - most, 'more row')}` : '';
  return lines.slice(0, most).map(shown).join('; ') + more;
}

export const mayBeTotals = (lines: Line[]): string =>
  `Kept as rows, though they may be totals or notes, so a sum could count them twice: ${quoted(lines)}.`;

export function tableFrom(top: Omit<Top, 'rest'>, { body, leftOut, doubtful }: Sorted, type: Typing): Table {
  const { above, headings, isDoubtful } = top;
  const given = namesOf(headings);
  const width = Math.max(given.length, widthOf(body));
  refuseIfVast(width, body.length);
  const expected = headings.at(-1)?.cells.length ?? commonest(body.map(({ cells }) => cells.length));
  const long = body.filter((line) => reach(line) > expected);
  const short = body.filter(({ cells }) => cells.length < Math.min(expected, width));
  const resumed = body.slice(1).filter(({ followsGap }) => followsGap);
  const first = headings.at(-1) ?? body[0];
  return {
    columns: type(
      uniqueNames(Array.from({ length: width }, (_, column) => given[column] ?? '')),
      body.map(({ cells }) => cells),
    ),
    rowCount: body.length,
    notes: [
      headings.length === 0 && 'No header was found, so the columns are numbered.',
      headings.length > 1 && 'Two rows of headings were joined.',
      above.length > 0 && `Above the rows: ${quoted(above, Infinity)}.`,
      leftOut.length > 0 && `Totals or notes, not counted as rows: ${quoted(leftOut)}.`,
    ].filter((note) => note !== false),
    cautions: [
      isDoubtful &&
        first !== undefined &&
        `The first row could be headings or data, and is read as ${headings.length > 0 ? 'headings' : 'data'}: ${shown(first)}.`,
      long.length > 0 &&
        `Too many cells in ${firstOf(long)}: the extra ones are in numbered columns, and values may have shifted.`,
      short.length > 0 &&
        `Too few cells in ${firstOf(short)}: the last columns are NULL there, and values may have shifted.`,
      resumed.length > 0 &&
        resumed.length <= FEW_GAPS &&
        `The rows go on after a gap, and are counted, though they may be a block of their own: from ${quoted(resumed)}.`,
      doubtful.length > 0 && mayBeTotals(doubtful),
    ].filter((caution) => caution !== false),
  };
}

function readBlock(lines: Line[], type: Typing): Table {
  const top = findTop(lines);
  const isRepeat = (line: Line): boolean => top.headings.some((heading) => isSame(heading, line));
  const rows = top.rest.filter((line) => !isRepeat(line));
  const table = tableFrom(top, sortRows(rows), type);
  const repeats = top.rest.length - rows.length;
  const empty = (lines.at(-1)?.number ?? 0) - (lines[0]?.number ?? 0) + 1 - lines.length;
  if (empty > 0) table.notes.push(`Skipped: ${count(empty, 'empty row')}.`);
  if (repeats > 0) table.notes.push(`Skipped: ${count(repeats, 'repeat')} of the header.`);
  const openings = top.rest.flatMap((line, at) => {
    const title = top.rest[at - 1];
    if (!isRepeat(line)) return [];
    return title && isTitle(title) ? title : line.followsGap ? line : [];
  });
  if (openings.length > 0)
    table.cautions.push(
      `The headings begin again after a gap or a title, and the rows are counted as one table, though they may be several: ${quoted(openings)}.`,
    );
  return table;
}

const cellsIn = ({ columns, rowCount }: Table): number => columns.length * rowCount;

/** The largest table, with the others apart from it. */
export function together(tables: Table[]): Table | undefined {
  const all = tables.flatMap(({ apart = [], ...table }): Table[] => [table, ...apart]);
  const [main, ...others] = all.toSorted((a, b) => cellsIn(b) - cellsIn(a));
  if (!main || others.length === 0) return main;
  if (others.length <= MOST_TABLES) return { ...main, apart: others };
  const caution = `${count(others.length - MOST_TABLES, 'smaller block')} of the same source cannot be queried.`;
  return {
    ...main,
    apart: others.slice(0, MOST_TABLES),
    cautions: [...main.cautions, caution],
    isPartial: true,
  };
}

/** Reads rows as people lay them out: with titles, totals, notes, and further tables after a gap. */
export function layOut(lines: Line[], type: Typing): Table | undefined {
  const blocks = blocksOf(lines);
  const largest = blocks.reduce((most, block) => (block.length > most.length ? block : most), []);
  const isTable = (block: Line[]): boolean =>
    block === largest || block.length > MOST_QUOTED || (block.length > 1 && usualFill(block) > 1);
  const tables = blocks.filter(isTable);
  const read = tables.flatMap((block) =>
    sidesOf(block).map((side) => ({ block, table: readBlock(side, type) })),
  );
  const loose = blocks.filter((block) => !isTable(block)).flat();
  // A title belongs to the table that follows it.
  const around = Map.groupBy(
    loose,
    ({ number }) => read.find(({ block }) => number < (block[0]?.number ?? 0))?.table,
  );
  for (const [follower, own] of around)
    if (follower) follower.notes.unshift(`Above the rows: ${quoted(own, MOST_LOOSE)}.`);
    else read.at(-1)?.table.notes.push(`Below the rows, and apart from them: ${quoted(own, MOST_LOOSE)}.`);
  const table = together(read.map((one) => one.table));
  if (!table) return undefined;
  table.isPartial ||= [...around.values()].some(({ length }) => length > MOST_LOOSE);
  if (table.isPartial) table.cautions.push('The lines around the table are too many to list in its outline.');
  // A block as wide as the table could be more of it, under headings that are worded differently.
  const alike = tables.filter((block) => block.some(hasValue) && usualFill(block) === usualFill(largest));
  if (alike.length > 1) {
    const starts = alike.slice(0, MOST_QUOTED).map(([line]) => line?.number);
    const caution = `The blocks that begin at rows ${starts.join(', ')} are separate tables, so a sum covers only one.`;
    for (const one of [table, ...(table.apart ?? [])]) one.cautions.push(caution);
  }
  return table;
}
