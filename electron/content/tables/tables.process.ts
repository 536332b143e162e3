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
  /** For every query that reads it. */
  caution?: string;
}

export interface Query {
  sources: Record<string, Source>;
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

function* readAll(sources: Record<string, Source>): Generator<[string, Table]> {
  for (const [name, source] of Object.entries(sources)) {
    const table = described?.key === keyOf(source) ? described.table : read(source);
    const cautioned = (one: Table): Table => ({
      ...one,
      cautions: one.cautions.concat(source.caution ?? []),
    });
    if (table) yield [name, cautioned(table)];
    for (const [index, other] of table?.apart?.entries() ?? [])
      yield [apartName(name, index), cautioned(other)];
  }
}

/** Holds only the tables that the last query named, since the next one usually names the same. */
let loaded: { key: string; database: TableDatabase } | undefined;

function databaseOf(sources: Query['sources']): TableDatabase {
  const key = stringifyJson(sources);
  if (loaded?.key !== key) {
    loaded?.database.close();
    loaded = undefined;
  }
  return (loaded ??= { key, database: new TableDatabase(readAll(sources)) }).database;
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

  save: ({ sources, sql, path }: Query & { path: string }): void => saveRows(databaseOf(sources), sql, path),

  async saveResult({ sources, sql, path, order }: Query & { path: string; order?: number[] }): Promise<void> {
    const { saveResult } = await import('./workbook/save');
    saveResult(databaseOf(sources), sql, path, order);
  },

  async saveWritten({ cells, path }: { cells: string; path: string }): Promise<void> {
    const { saveWritten } = await import('./workbook/save');
    saveWritten(parseJson(cells) as string[][], path);
  },

  copy: ({ sources, sql }: Query): { text: string; html: string } => copyRows(databaseOf(sources), sql),

  records: ({ sources, sql, valuesJson }: Query & { valuesJson: string }): Records =>
    recordsOf(databaseOf(sources), sql, valuesJson),

  query({ sources, sql }: Query): Result {
    const answer = databaseOf(sources).query(sql);
    const { columns, rows, cautions } = answer;
    const exact = rows.map((row) =>
      row.map((cell) => (typeof cell === 'bigint' ? numberFrom(String(cell)) : cell)),
    );
    const json = stringifyJson({ columns, rows: exact, cautions });
    return { ...answer, json, lines: lineUp([columns, ...rows]) };
  },
};

export type TableJobs = typeof jobs;
serveJobs(jobs);
