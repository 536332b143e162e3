import { readFileSync } from 'node:fs';
import { stringifyJson } from '#shared/json/exact-json';
import { numberFrom } from '#shared/json/exact-number';
import { LIMITS } from '#shared/base/limits';
import { serveJobs } from '../../base/workers/serve';
import { type Answer, TableDatabase } from './database';
import { describe, type Description, lineUp } from './describe';
import { readDelimited } from './reading/delimited';
import { readJson, readStored, readUnknown } from './reading/json';
import type { Table, TableFormat } from './table';

export interface Source {
  path: string;
  format: TableFormat | 'result';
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
  if (format === 'json') return readJson(text);
  return format === 'unknown' ? readUnknown(text) : readDelimited(text, format);
}

/** The table that was outlined last is usually queried next. */
let described: { key: string; table?: Table } | undefined;

function* readAll(sources: Record<string, Source>): Generator<[string, Table]> {
  for (const [name, source] of Object.entries(sources)) {
    const table = described?.key === keyOf(source) ? described.table : read(source);
    if (table) yield [name, table];
  }
}

/** Holds only the tables that the last query named, since the next one usually names the same. */
let loaded: { key: string; database: TableDatabase } | undefined;

const jobs = {
  /** Undefined unless it is a table with many rows. */
  describe(source: Source): Description | undefined {
    described = undefined;
    const table = read(source);
    described = { key: keyOf(source), table };
    return table && table.rowCount >= LIMITS.largeTableRows && table.columns.length > 0
      ? describe(table)
      : undefined;
  },

  query({ sources, sql }: { sources: Record<string, Source>; sql: string }): Result {
    const key = stringifyJson(sources);
    if (loaded?.key !== key) {
      loaded?.database.close();
      loaded = undefined;
    }
    loaded ??= { key, database: new TableDatabase(readAll(sources)) };
    const answer = loaded.database.query(sql);
    const { columns, rows } = answer;
    const exact = rows.map((row) =>
      row.map((cell) => (typeof cell === 'bigint' ? numberFrom(String(cell)) : cell)),
    );
    const json = stringifyJson({ columns, rows: exact });
    return { ...answer, json, lines: lineUp([columns, ...rows]) };
  },
};

export type TableJobs = typeof jobs;
serveJobs(jobs);
