import { count, formatNumber, truncate } from '#shared/text/format';
import { stringifyJson } from '#shared/json/exact-json';
import { apartName, type Cell, quoteName, type Table } from './table';

const FIRST_ROWS = 5;
const SAMPLE_CELL_CHARS = 60;
const SAMPLE_CHARS = 2_000;
const BRIEF_NOTE_CHARS = 200;
const WIDEST_PADDING = 24;

export interface Description {
  /** For Claude, in place of the rows. */
  text: string;
  /** For Claude, beside the rows. */
  brief: string;
  size: string;
  /** For the person. */
  cautions: string[];
  notes: string[];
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
  if (rowCount <= FIRST_ROWS + 1)
    return [
      'Its rows, with long cells cut:',
      ...lineUp(Array.from({ length: rowCount }, (_, row) => rowAt(row))),
    ];
  const first = Array.from({ length: FIRST_ROWS }, (_, row) => rowAt(row));
  const lines = lineUp([...first, rowAt(rowCount - 1)]);
  const shown = Math.min(FIRST_ROWS, Math.max(1, Math.floor(SAMPLE_CHARS / (lines[0]?.length ?? 1))));
  return [
    `The first ${count(shown, 'row')} and the last, with long cells cut:`,
    ...lines.slice(0, shown),
    ...lines.slice(-1),
  ];
}

function describeOne(table: Table): Description {
  const { columns, rowCount, notes } = table;
  const cautions = [...table.cautions, ...columnCautions(table).values()];
  const listed = columns.map(({ name, type, note, cells }) => {
    const empty = cells.filter((cell) => cell === null).length;
    const facts = [note, empty > 0 && `${formatNumber(empty)} NULL`].filter(Boolean).join('; ');
    return `${quoteName(name)} ${type}${facts && ` (${facts})`}`;
  });
  const size = `${count(rowCount, 'row')} and ${count(columns.length, 'column')}`;
  const warnings = cautions.map((caution) => `Caution: ${caution}`);
  const heading = `${size}: ${listed.join(', ')}`;
  return {
    text: [heading, ...notes, ...warnings, ...sampleOf(table)].join('\n'),
    brief: [heading, ...notes.map((note) => truncate(note, BRIEF_NOTE_CHARS)), ...warnings].join('\n'),
    size,
    cautions,
    notes,
  };
}

/** `name` is the table's in SQL, from which those of the tables apart from it are made. */
export function describe(table: Table, name: string): Description {
  const main = describeOne(table);
  const others = (table.apart ?? []).map(describeOne);
  const joined = (form: 'text' | 'brief'): string =>
    [
      main[form],
      ...others.map((one, index) => `Kept apart, as the table ${apartName(name, index)}: ${one[form]}`),
    ].join('\n');
  return {
    text: joined('text'),
    brief: joined('brief'),
    size: main.size,
    cautions: [...new Set([main, ...others].flatMap(({ cautions }) => cautions))],
    notes: [
      ...main.notes,
      ...others.map(({ size }) => `A block of ${size} is kept apart, as a table of its own.`),
    ],
  };
}
