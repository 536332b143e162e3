import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { tryParseJson } from '#shared/json/json';
import { isDamage } from '../sqlite/faults';

/** More rows than one page holds. Past that many, a whole branch of the table is gone, and the steps double. */
const ROWS_PER_PAGE = 500;
const JSON_COLUMNS = ['body', 'options', 'value', 'chips'];

type Row = Record<string, SQLInputValue>;

const isReadable = (row: Row): boolean =>
  JSON_COLUMNS.every((name) => typeof row[name] !== 'string' || tryParseJson(row[name]) !== undefined);

/** Copies every row of a table that can still be read and is not there already. False if some could not be read. */
export function salvage(from: DatabaseSync, to: DatabaseSync, table: string): boolean {
  const columns = to.prepare(`SELECT * FROM ${table}`).columns();
  const insert = to.prepare(`INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => '?').join()})`);
  let isWhole = true;

  /** Reads from a row id until the end, or until damage. */
  const scan = (
    direction: 'forward' | 'back',
    start: number,
  ): { first?: number; last?: number; ended: boolean } => {
    const rest = direction === 'forward' ? '> ? ORDER BY rowid' : '< ? ORDER BY rowid DESC';
    const read: { first?: number; last?: number } = {};
    try {
      const rows = from.prepare(`SELECT rowid AS place, * FROM ${table} WHERE rowid ${rest}`);
      for (const { place, ...row } of rows.iterate(start)) {
        read.first ??= Number(place);
        read.last = Number(place);
        if (isReadable(row)) insert.run(...Object.values(row));
        else isWhole = false;
      }
      return { ...read, ended: true };
    } catch (error) {
      if (!isDamage(error)) throw error;
      isWhole = false;
      return { ...read, ended: false };
    }
  };

  for (let after = -1, misses = 0; Number.isSafeInteger(after);) {
    const { first, last, ended } = scan('forward', after);
    // A long step may have passed sound rows too.
    if (misses > ROWS_PER_PAGE && (ended || first !== undefined))
      scan('back', first ?? Number.MAX_SAFE_INTEGER);
    if (ended) break;
    misses = last === undefined ? misses + 1 : 1;
    after = (last ?? after) + 2 ** Math.max(0, misses - ROWS_PER_PAGE);
  }
  return isWhole;
}
