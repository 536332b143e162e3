import { count, formatNumber, truncate } from '#shared/text/format';
import { stringifyJson } from '#shared/json/exact-json';
import { type Cell, quoteName, type Table } from './table';

const FIRST_ROWS = 5;
const SAMPLE_CELL_CHARS = 60;
const SAMPLE_CHARS = 2_000;
const WIDEST_PADDING = 24;

export interface Description {
  /** For Claude. */
  text: string;
  /** For the person. */
  remark: string;
  hasCaution: boolean;
}

/** Text is quoted only where it could be taken for something else. */
function show(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? 'NULL');
  return /^$|^NULL$|^["\s]|\s$|[|\p{Cc}]/u.test(cell) ? stringifyJson(cell) : cell;
}

/** One line for each row, with the columns lined up. */
export function lineUp(rows: Cell[][]): string[] {
  const texts = rows.map((row) => row.map(show));
  const widths = (texts[0] ?? []).map((_, column) =>
    Math.min(
      WIDEST_PADDING,
      texts.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
    ),
  );
  return texts.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join(' | ')
      .trimEnd(),
  );
}

export function columnCautions({ columns }: Table): Map<string, string> {
  return new Map(
    columns.flatMap(({ name, caution }) =>
      caution ? [[name, `The column ${quoteName(name)} ${caution}`]] : [],
    ),
  );
}

function sampleOf({ columns, rowCount }: Table): string[] {
  const rowAt = (row: number): Cell[] =>
    columns.map(({ cells: { [row]: cell = null } }) =>
      typeof cell === 'string' ? truncate(cell, SAMPLE_CELL_CHARS) : cell,
    );
  const first = Array.from({ length: FIRST_ROWS }, (_, row) => rowAt(row));
  const lines = lineUp([...first, rowAt(rowCount - 1)]);
  const shown = Math.min(FIRST_ROWS, Math.max(1, Math.floor(SAMPLE_CHARS / (lines[0]?.length ?? 1))));
  return [
    `The first ${count(shown, 'row')} and the last, with long cells cut:`,
    ...lines.slice(0, shown),
    ...lines.slice(-1),
  ];
}

export function describe(table: Table): Description {
  const { columns, rowCount, notes } = table;
  const cautions = [...table.cautions, ...columnCautions(table).values()];
  const listed = columns.map(({ name, type, note, cells }) => {
    const empty = cells.filter((cell) => cell === null).length;
    const facts = [note, empty > 0 && `${formatNumber(empty)} NULL`].filter(Boolean).join('; ');
    return `${quoteName(name)} ${type}${facts && ` (${facts})`}`;
  });
  const size = `${count(rowCount, 'row')} and ${count(columns.length, 'column')}`;
  return {
    text: [
      `${size}: ${listed.join(', ')}`,
      ...notes,
      ...cautions.map((caution) => `Caution: ${caution}`),
      ...sampleOf(table),
    ].join('\n'),
    hasCaution: cautions.length > 0,
    remark: truncate(
      [`Its ${size} are sent as an outline, and queried when needed.`, ...cautions, ...notes].join(' '),
      1_000,
    ),
  };
}
