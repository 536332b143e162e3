import { stringifyJson } from '#shared/json/exact-json';
import { isNested } from '#shared/json/exact-number';
import { isObject, type JsonObject } from '#shared/json/json';

const MOST_COLUMNS = 200;
/** Records that share fewer of their fields than this are not rows of one table. */
const LEAST_FILLED = 0.1;

export interface Grid {
  header: string[];
  rows: string[][];
}

export const cellText = (value: unknown): string =>
  typeof value === 'string' ? value : value === undefined ? '' : stringifyJson(value);

const isFlatList = (value: unknown): value is unknown[] => Array.isArray(value) && !value.some(isNested);

function fromRecords(records: JsonObject[]): Grid | undefined {
  const header = [...new Set(records.flatMap((record) => Object.keys(record)))];
  const values = records.flatMap((record) => Object.values(record));
  const mostNested = records.length > 1 ? values.length / 2 : 0;
  if (header.length === 0 || header.length > MOST_COLUMNS) return undefined;
  if (values.length < header.length * records.length * LEAST_FILLED) return undefined;
  if (values.filter(isNested).length > mostNested) return undefined;
  const cellsOf = (record: JsonObject): string[] =>
    header.map((name) => (Object.hasOwn(record, name) ? cellText(record[name]) : ''));
  return { header, rows: records.map(cellsOf) };
}

/** `names` are the columns', where they were given beside the rows. */
function fromLists(lists: unknown[][], names?: string[]): Grid | undefined {
  if (lists.some(({ length }) => length > MOST_COLUMNS) || !lists.some(({ length }) => length))
    return undefined;
  const [first = [], ...rest] = lists.map((list) => list.map(cellText));
  const hasHeader = !names && rest.length > 0 && lists[0]?.every((cell) => typeof cell === 'string');
  if (hasHeader) return { header: first, rows: rest };
  return { header: names ?? first.map((_, column) => String(column + 1)), rows: [first, ...rest] };
}

/** A list of records, or of lists. `beside` is the object that holds it, which may name its columns. */
export function gridOf(value: unknown, beside?: JsonObject): Grid | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  if (value.every(isObject)) return fromRecords(value);
  if (!value.every(isFlatList)) return undefined;
  const columns = beside?.columns ?? beside?.headers ?? beside?.fields;
  const nameOf = (column: unknown): string => cellText(isObject(column) ? column.name : column);
  return fromLists(value, Array.isArray(columns) ? columns.map(nameOf) : undefined);
}
