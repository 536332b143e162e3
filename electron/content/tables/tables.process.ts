import { readFileSync } from 'node:fs';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { numberFrom } from '#shared/json/exact-number';
import { serveJobs } from '../../base/workers/serve';
import { type Answer, TableDatabase } from './database';
import { describe, type Description, lineUp } from './describe';
import { copyRows, type Records, recordsOf, saveRows } from './every-row';
import { readDelimited } from './reading/delimited';
import { readJson, readStored, readUnknown } from './reading/json';
import { readSheet } from './reading/sheet';
import { apartName, type Table, type TableFormat } from './table';

export interface Source {
  path: string;
  format: TableFormat | 'result';
}

export interface Query {
  sources: Record<string, Source>;
  /** By name, a caution for each table whose file has been edited since. */
  outdated: Record<string, string>;
  sql: string;
}

export interface Result extends Answer {
  /** The heading and the rows, lined up. */
  lines: string[];
  /** The form in which it is stored. */
  json: string;
}

const keyOf = ({ path, format }: Source): string => `${format} ${path}`;

function read({ path, format }: Source): Table | undefined {
  const text = readFileSync(path, 'utf8');
  if (format === 'result') return readStored(text);
  if (format === 'sheet') return readSheet(text);
  if (format === 'json') return readJson(text);
  return format === 'unknown' ? readUnknown(text) : readDelimited(text, format);
}

/** The table that was outlined last is usually queried next. */
let described: { key: string; table?: Table } | undefined;

/** Adds to `origins` the tables that the rows came from: for a result, those of its own query. */
function* readAll({ sources, outdated }: Query, origins: Set<string>): Generator<[string, Table]> {
  for (const [name, source] of Object.entries(sources)) {
    const table = described?.key === keyOf(source) ? described.table : read(source);
    if (!table) continue;
    const { madeFrom = [name], apart = [] } = table;
    for (const origin of madeFrom) origins.add(origin);
    const cautioned = (one: Table): Table => ({
      ...one,
      cautions: one.cautions.concat(madeFrom.flatMap((origin) => outdated[origin] ?? [])),
    });
    yield [name, cautioned(table)];
    for (const [index, other] of apart.entries()) yield [apartName(name, index), cautioned(other)];
  }
}

interface Loaded {
  key: string;
  database: TableDatabase;
  origins: Set<string>;
}

/** Holds only the tables that the last query named, since the next one usually names the same. */
let loaded: Loaded | undefined;

function load(query: Query): Loaded {
  const key = stringifyJson([query.sources, query.outdated]);
  if (loaded?.key === key) return loaded;
  loaded?.database.close();
  loaded = undefined;
  const origins = new Set<string>();
  return (loaded = { key, database: new TableDatabase(readAll(query, origins)), origins });
}

const jobs = {
  /** Undefined unless it is a table. */
  describe({
    name,
    ...source
  }: Source & { name: string }): (Description & { rowCount: number; isPartial?: boolean }) | undefined {
    described = undefined;
    const table = read(source);
    described = { key: keyOf(source), table };
    // Where nobody called it a table, one record is just a value.
    const leastRows = source.format === 'unknown' ? 2 : 1;
    if (!table || table.rowCount < leastRows || table.columns.length === 0) return undefined;
    return { ...describe(table, name), rowCount: table.rowCount, isPartial: table.isPartial };
  },

  save: (query: Query & { path: string }): void => saveRows(load(query).database, query.sql, query.path),

  async saveResult({ path, order, ...query }: Query & { path: string; order?: number[] }): Promise<void> {
    const { saveResult } = await import('./workbook/save');
    saveResult(load(query).database, query.sql, path, order);
  },

  async saveWritten({ cells, path }: { cells: string; path: string }): Promise<void> {
    const { saveWritten } = await import('./workbook/save');
    saveWritten(parseJson(cells) as string[][], path);
  },

  copy: (query: Query): { text: string; html: string } => copyRows(load(query).database, query.sql),

  records: ({ valuesJson, ...query }: Query & { valuesJson: string }): Records =>
    recordsOf(load(query).database, query.sql, valuesJson),

  query(query: Query): Result {
    const { database, origins } = load(query);
    const answer = database.query(query.sql);
    const { columns, rows, cautions } = answer;
    const exact = rows.map((row) =>
      row.map((cell) => (typeof cell === 'bigint' ? numberFrom(String(cell)) : cell)),
    );
    const json = stringifyJson({ columns, rows: exact, cautions, madeFrom: [...origins] });
    return { ...answer, json, lines: lineUp([columns, ...rows]) };
  },
};

export type TableJobs = typeof jobs;
serveJobs(jobs);
