import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { tryParseJson } from '#shared/json/json';
import { Damaged } from '../../sqlite/faults';

/** A query's rows, one at a time, with their `body` parsed. */
export function* rowsOf<Row>(sqlite: DatabaseSync, sql: string, ...values: SQLInputValue[]): Generator<Row> {
  for (const row of sqlite.prepare(sql).iterate(...values)) {
    const body = tryParseJson(String(row.body));
    if (body === undefined) throw new Damaged('A stored row cannot be read.');
    yield { ...row, body } as Row;
  }
}
