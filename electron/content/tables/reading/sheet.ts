import { parseJson } from '#shared/json/exact-json';
import { columnOf } from '../../documents/sheets/references';
import type { DefinedTable, StoredSheet, Table } from '../table';
import { layOut, tableFrom, together } from './layout';
import { type Line, linesOf, type Written } from './lines';
import { refuseIfVast } from './size';
import { sortRows } from './totals';
import { typeSheetColumns } from './typed';

type Row = Omit<Line, 'followsGap'>;

/** The sheet itself says where such a table's headings and totals are. */
function readDefined(rows: Row[], { top, bottom, left, right, headings, totals }: DefinedTable): Table {
  const lines = linesOf(
    rows
      .filter(({ number }) => number >= top && number <= bottom)
      .map((row) => ({ ...row, cells: row.cells.slice(left, right + 1) })),
  );
  const sorted = sortRows(
    lines.filter(({ number }) => number >= top + headings && number <= bottom - totals),
  );
  return tableFrom(
    { above: [], headings: lines.filter(({ number }) => number < top + headings), isDoubtful: false },
    { ...sorted, leftOut: [...sorted.leftOut, ...lines.filter(({ number }) => number > bottom - totals)] },
    typeSheetColumns,
  );
}

/** Blank columns to the left of a table are a margin. */
function withoutMargin(lines: Line[]): Line[] {
  const margin = lines.reduce(
    (least, { cells }) =>
      Math.min(
        least,
        cells.findIndex((cell) => cell !== ''),
      ),
    Infinity,
  );
  return margin > 0 ? lines.map((line) => ({ ...line, cells: line.cells.slice(margin) })) : lines;
}

/** A label that is merged down several rows belongs to each. A number does not, or it would be counted again. */
function fillMerged(rows: Row[], merges: string[]): void {
  const places = new Map(rows.map(({ number }, index) => [number, index]));
  for (const range of merges) {
    const [, letters = '', top, bottom] = /^([A-Z]+)(\d+):\1(\d+)$/.exec(range) ?? [];
    const [first = rows.length, column] = [places.get(Number(top)), columnOf(letters)];
    const label = rows[first]?.cells[column];
    for (
      let at = first + 1, row = rows[at];
      typeof label === 'string' && row && row.number <= Number(bottom);
      row = rows[++at]
    )
      row.cells[column] ||= label;
  }
}

export function readSheet(text: string): Table | undefined {
  const { width, defined, merges, cautions, rows: stored } = parseJson(text) as StoredSheet;
  refuseIfVast(width, stored.length);
  const rows = stored.map(([number, hasSumFormula, cells]): Row => ({
    number,
    hasSumFormula: hasSumFormula === 1,
    cells: Array.from({ length: width }, (_, column): Written => {
      const cell = cells[column] ?? '';
      return typeof cell === 'string' ? (cell.trim() ? cell : '') : Number(String(cell));
    }),
  }));
  fillMerged(rows, merges);
  const tables = defined.map((table) => readDefined(rows, table));
  for (const { number, cells } of rows)
    for (const { top, bottom, left, right } of defined)
      if (number >= top && number <= bottom) cells.fill('', left, right + 1);
  const outside = linesOf(rows);
  const rest = layOut(withoutMargin(outside), typeSheetColumns);
  // Rows or columns that were added without growing the table look like part of it.
  const touches = ({ top, bottom, left, right }: DefinedTable): boolean =>
    outside.some(
      ({ number, cells }) => number === bottom + 1 && cells.slice(left, right + 1).some(Boolean),
    ) || outside.some(({ number, cells }) => number > top && number <= bottom && Boolean(cells[right + 1]));
  for (const [index, table] of defined.entries())
    if (touches(table))
      tables[index]?.cautions.push(
        `The sheet defines this table as rows ${table.top} to ${table.bottom}. Cells right next to it are kept apart.`,
      );
  const table = together(rest ? [...tables, rest] : tables);
  for (const one of table ? [table, ...(table.apart ?? [])] : []) one.cautions.push(...cautions);
  return table && rest?.isPartial ? { ...table, isPartial: true } : table;
}
