import { Paragraph, Table, TableCell, TableRow } from 'docx';
import { type PartOf, type Span, textOf } from '../model';
import { leastWidths, needsSmallType } from '../wide-tables';
import type { Runs } from './runs';
import { LINE, SHADE } from './styles';

const LONGEST_CELL = 40;
/** In twentieths of a point, as all of Word's lengths are. */
const CHAR_WIDTH = { usual: 115, small: 95 };

/** Each column gets room for its longest word first, and the rest goes to those with the most text to wrap. */
function widthsOf(table: PartOf<'table'>, room: number, charWidth: number): number[] {
  const columns = leastWidths(table).map((chars, column) => {
    let cell = 1;
    for (const row of [table.header, ...table.rows])
      cell = Math.max(cell, Math.min(textOf(row[column] ?? []).length, LONGEST_CELL));
    return { least: chars * charWidth, toWrap: Math.max(1, cell - chars) };
  });
  const needed = columns.reduce((sum, { least }) => sum + least, 0);
  const text = columns.reduce((sum, { toWrap }) => sum + toWrap, 0);
  return columns.map(({ least, toWrap }) =>
    Math.floor(needed > room ? (least * room) / needed : least + ((room - needed) * toWrap) / text),
  );
}

export function wordTable(table: PartOf<'table'>, runs: Runs, room: number, indent: number): Table {
  const { header, rows, alignments, dir } = table;
  const isRightToLeft = dir === 'rtl';
  const isWide = needsSmallType(table);
  const columnWidths = widthsOf(table, room, isWide ? CHAR_WIDTH.small : CHAR_WIDTH.usual);
  const cellOf = (spans: Span[], column: number, isHeader: boolean): TableCell => {
    const paragraph = new Paragraph({
      style: `Table${isHeader ? 'Heading' : 'Text'}${isWide ? 'Small' : ''}`,
      bidirectional: isRightToLeft,
      alignment: alignments[column],
      keepNext: isHeader,
      children: runs.of(spans, dir),
    });
    return new TableCell({
      width: { size: columnWidths[column] ?? 0, type: 'dxa' },
      shading: isHeader ? SHADE : undefined,
      children: [paragraph],
    });
  };
  const rowOf = (cells: Span[][], isHeader: boolean): TableRow =>
    new TableRow({
      ...(isHeader && { tableHeader: true }),
      // A row that may be taller than a page must be able to break.
      cantSplit: cells.every((cell) => textOf(cell).length < 300),
      children: cells.map((cell, column) => cellOf(cell, column, isHeader)),
    });
  const side = isWide ? 50 : 110;
  return new Table({
    width: { size: room, type: 'dxa' },
    indent: { size: indent, type: 'dxa' },
    layout: 'fixed',
    columnWidths,
    visuallyRightToLeft: isRightToLeft,
    margins: { top: 60, bottom: 60, left: side, right: side },
    borders: {
      top: LINE,
      bottom: LINE,
      left: LINE,
      right: LINE,
      insideHorizontal: LINE,
      insideVertical: LINE,
    },
    rows: [rowOf(header, true), ...rows.map((row) => rowOf(row, false))],
  });
}
