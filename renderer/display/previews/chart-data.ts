import { stringifyJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { formatNumber, truncate } from '#shared/text/format';
import { asObject, asString, isObject, type JsonObject } from '#shared/json/json';
import { parseJsonObject } from '#shared/json/jsonc';
import { LIMITS } from '#shared/base/limits';
import type { ChartTable } from '#shared/content/views';
import { missingField, valuesAt, withLiteralFields } from './chart-fields';
import { aboutValues, type Rows } from './chart-values';

const CAUTION_CHARS = 240;
const COLUMN_LIST_CHARS = 400;

export interface Chart {
  /** With the rows of each table that it names. */
  spec: JsonObject;
  title?: string;
  /** Why some or all of it will be blank. */
  warning?: string;
  /** Each set of rows that it draws on, as text. */
  tables: Rows[];
}

function textOf(cell: unknown): string {
  if (typeof cell === 'string' || typeof cell === 'bigint') return String(cell);
  return cell === null || cell === undefined ? '' : stringifyJson(cell);
}

function asText(values: unknown[]): Rows {
  const records = values.map((value) => (isObject(value) ? value : { data: value }));
  const header = [...new Set(records.flatMap(Object.keys))];
  return { header, rows: records.map((record) => header.map((name) => textOf(record[name]))) };
}

function asRecords({ columns, rows }: ChartTable): JsonObject[] {
  const drawable = (cell: unknown): unknown => (typeof cell === 'bigint' ? Number(cell) : cell);
  return rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, drawable(row[at])])));
}

/** Reads a Vega-Lite block, and fetches the chat's tables that it names. */
export async function readChart(code: string, rowsOf: (name: string) => Promise<ChartTable>): Promise<Chart> {
  const spec = parseJsonObject(code);
  const datasets = new Map(Object.entries(asObject(spec.datasets)));
  const sources = valuesAt(spec, 'data').filter(isObject);
  const tables = [...datasets.values(), ...sources.map(({ values }) => values)]
    .filter(Array.isArray)
    .map(asText);
  const ownNames = new Set(
    sources
      .filter((source) => Object.keys(source).some((key) => key !== 'name' && key !== 'format'))
      .map(({ name }) => name),
  );
  const cautions: string[] = [];
  for (const { name, url } of sources) {
    if (url !== undefined) throw new Problem('Its data is at a url, and a preview has no network.');
    if (typeof name !== 'string' || datasets.has(name) || ownNames.has(name)) continue;
    const table = await rowsOf(name);
    // Part of the rows would make a chart that looks right and is wrong.
    if (!table.isComplete)
      throw new Problem(
        `${name} is over the limit for a chart, of ${formatNumber(LIMITS.queryRows)} rows or ${formatNumber(LIMITS.queryChars)} characters. Chart a query that sums it up.`,
      );
    datasets.set(name, asRecords(table));
    cautions.push(...(table.cautions ?? []).map((caution) => truncate(caution, CAUTION_CHARS)));
    tables.push({ header: table.columns, rows: table.rows.map((row) => row.map(textOf)) });
  }
  const columns = new Set(tables.flatMap(({ header }) => header));
  // Rows that are generated, or parsed from text, have columns that only Vega knows.
  const knowsColumns = sources.every(({ name, values }) =>
    Array.isArray(values ?? datasets.get(asString(name) ?? '')),
  );
  const missing = knowsColumns && columns.size > 0 ? missingField(spec, columns) : undefined;
  return {
    spec: { ...withLiteralFields(spec, columns), datasets: Object.fromEntries(datasets) },
    title: asString(spec.title),
    warning: missing
      ? `Its data has no column “${missing}”. It has: ${truncate([...columns].join(', '), COLUMN_LIST_CHARS)}`
      : (aboutValues(spec, tables) ?? (cautions.join(' ') || undefined)),
    tables,
  };
}
