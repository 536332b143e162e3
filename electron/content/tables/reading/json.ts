import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { isExact } from '#shared/json/exact-number';
import { asArray, asObject, asString, isObject } from '#shared/json/json';
import { asInteger, type Cell, type Column, type Table, uniqueNames } from '../table';
import { readDelimited } from './delimited';
import { readHtml } from './html';
import { mayBeTotals } from './layout';
import { refuseIfVast } from './size';
import { sumsAmong } from './totals';
import { typedColumn } from './typed';

/** With more than this beside the rows, the rows are not what the JSON is about. */
const MOST_BESIDE_CHARS = 4_000;
const DEEPEST_KEY = 3;

/** JSON, or one JSON value on each line. */
function parse(text: string): unknown {
  for (const read of [() => text, () => `[${text.trim().split(/\n\s*/).join()}]`]) {
    try {
      return parseJson(read());
    } catch {
      continue;
    }
  }
  return undefined;
}

function cellOf(value: unknown): Cell {
  if (value == null) return null;
  if (typeof value === 'string') return value;
  if (typeof value !== 'number' && !isExact(value)) return stringifyJson(value);
  const digits = String(value);
  return (/^-?\d+$/.test(digits) ? asInteger(digits) : undefined) ?? (isExact(value) ? digits : value);
}

function columnOf(name: string, values: unknown[]): Column {
  const given = values.filter((value) => value != null);
  if (given.length > 0 && given.every((value) => typeof value === 'boolean'))
    return { name, type: 'BOOLEAN', cells: values.map((value) => (value == null ? null : Number(value))) };
  return typedColumn(name, values.map(cellOf));
}

function tableOf(headers: string[], rows: unknown[], at: (row: unknown, column: number) => unknown): Table {
  refuseIfVast(headers.length, rows.length);
  const columns = uniqueNames(headers).map((name, index) =>
    columnOf(
      name,
      rows.map((row) => at(row, index)),
    ),
  );
  return { columns, rowCount: rows.length, notes: [], cautions: [] };
}

/** `siblings` may hold the names for rows that are lists. */
function fromList(list: unknown[], siblings: unknown[]): Table | undefined {
  if (list.every(isObject)) {
    const found = new Set<string>();
    for (const row of list) for (const key of Object.keys(asObject(row))) found.add(key);
    const keys = [...found];
    return tableOf(keys, list, (row, column) => {
      const key = keys[column] ?? '';
      return Object.hasOwn(asObject(row), key) ? asObject(row)[key] : null;
    });
  }
  if (!list.every(Array.isArray)) return undefined;
  const width = list.reduce((most, row) => Math.max(most, row.length), 0);
  const namesIn = (value: unknown): string[] | undefined => {
    const names = asArray(value).map((one) => asString(one) ?? asString(asObject(one).name));
    return names.length === width && names.every((name) => name !== undefined) ? names : undefined;
  };
  const beside = siblings.map(namesIn).find(Boolean);
  // The first row counts as a header only if the cells below it have other types.
  const onTop = !beside && list[1]?.some((cell) => typeof cell === 'number') ? namesIn(list[0]) : undefined;
  const headers = beside ?? onTop ?? Array<string>(width).fill('');
  return tableOf(headers, onTop ? list.slice(1) : list, (row, column) => asArray(row)[column]);
}

/** JSON says what its records are, so none is left out. A report may still have put its totals among them. */
function cautionOfSums(table: Table): Table {
  const sums = sumsAmong(
    Array.from({ length: table.rowCount }, (_, row) => ({
      number: row + 1,
      followsGap: false,
      cells: table.columns.map(({ cells: { [row]: cell } }) =>
        typeof cell === 'bigint' ? String(cell) : (cell ?? ''),
      ),
    })),
  );
  return sums.length > 0 ? { ...table, cautions: [mayBeTotals(sums)] } : table;
}

function fromValue(value: unknown, siblings: unknown[], depth: number): Table | undefined {
  if (Array.isArray(value)) {
    const table = fromList(value, siblings);
    return table && cautionOfSums(table);
  }
  if (depth === DEEPEST_KEY) return undefined;
  if (typeof value === 'string') return readUnknown(value, depth + 1);
  const sized = Object.entries(asObject(value)).map(([key, item]) => ({
    key,
    size: stringifyJson(item).length,
  }));
  const key = sized.sort((a, b) => b.size - a.size)[0]?.key;
  if (key === undefined) return undefined;
  const { [key]: largest, ...others } = asObject(value);
  const beside = stringifyJson(others);
  const table =
    beside.length <= MOST_BESIDE_CHARS ? fromValue(largest, Object.values(others), depth + 1) : undefined;
  if (sized.length > 1)
    table?.notes.push(`Beside the rows, which were under ${stringifyJson(key)}: ${beside}`);
  return table;
}

export function readJson(text: string, depth = 0): Table | undefined {
  return fromValue(parse(text), [], depth);
}

/** Servers often put words or a code fence around their JSON, such as "Found 5,000 rows:". */
function readAmidWords(text: string, depth: number): Table | undefined {
  const start = text.slice(0, MOST_BESIDE_CHARS).search(/(?<=^|: )[[{]|\[\s*[[{]/m);
  const end = Math.max(text.lastIndexOf(']'), text.lastIndexOf('}')) + 1;
  if (start < 0 || end <= start) return undefined;
  const words = `${text.slice(0, start).trim()}\n${text.slice(end).trim()}`.trim();
  if (!words || words.length > MOST_BESIDE_CHARS) return undefined;
  const table = readJson(text.slice(start, end), depth);
  table?.notes.push(`Around the rows: ${stringifyJson(words)}`);
  return table;
}

export function readUnknown(text: string, depth = 0): Table | undefined {
  if (/<table[\s>]/i.test(text) && !/^\s*[[{]/.test(text))
    return readAmidWords(text, depth) ?? readHtml(text) ?? readDelimited(text, 'unknown');
  return (
    readAmidWords(text, depth) ??
    (/^\s*[[{]/.test(text) ? readJson(text, depth) : readDelimited(text, 'unknown'))
  );
}

/** A query's result, as it is stored. It keeps the cautions of what it was made from. */
export function readStored(text: string): Table {
  const {
    columns,
    rows,
    cautions = [],
    madeFrom,
  } = parse(text) as Pick<Partial<Table>, 'cautions' | 'madeFrom'> & { columns: string[]; rows: unknown[] };
  return { ...tableOf(columns, rows, (row, column) => asArray(row)[column]), cautions, madeFrom };
}
