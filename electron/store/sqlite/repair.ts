import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import type { SQLInputValue } from 'node:sqlite';
import { Problem } from '#shared/base/failure';
import { Database, repairMarkOf } from './database';
import type { Entry } from '../entries/entry';
import { unlessDamaged } from './faults';
import { Search } from '../search/search';

/** More rows than one page holds. Past that many, a whole branch of the table is gone, and the steps double. */
const ROWS_PER_PAGE = 500;

const TABLES = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'search%'`;
/** Messages whose chat's own row was lost get a new one. */
const ADOPT_ORPHANS = `
  INSERT OR IGNORE INTO chats (id, title, updated_at, leaf_id)
  SELECT chat_id, 'Recovered chat', max(created_at), max(id) FROM entries GROUP BY chat_id`;

type Row = Record<string, SQLInputValue>;

export function damagedCopyPath(path: string): string {
  return `${path}.damaged-${new Date().toISOString().replace(/[:.Z]/g, '')}`;
}

/** One at a time, stepping over those on damaged pages. */
function* readableRows(database: Database, table: string): Generator<Row> {
  const next = `SELECT rowid AS row, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT 1`;
  for (let after = -1, lost = 0; Number.isSafeInteger(after);) {
    const found = unlessDamaged(() => database.all<Row & { row: number }>(next, after));
    if (found?.length === 0) return;
    const { row = after + 2 ** Math.max(0, lost - ROWS_PER_PAGE), ...values } = found?.[0] ?? {};
    lost = found ? 0 : lost + 1;
    after = row;
    if (found) yield values;
  }
}

function copyRows(from: Database, to: Database): void {
  const search = new Search(to);
  for (const { name } of to.all<{ name: string }>(TABLES)) {
    for (const row of readableRows(from, name)) {
      const values = Object.values(row);
      to.run(`INSERT OR IGNORE INTO ${name} VALUES (${values.map(() => '?').join()})`, ...values);
      const body = name === 'entries' && unlessDamaged(() => to.parse(row.body as string));
      if (body) search.add([{ ...body, id: Number(row.id) } as Entry]);
    }
  }
  to.run(ADOPT_ORPHANS);
}

/**
 * If the last launch met damage that spans chats, such as in an index, moves every row that can be read into a new
 * database. Gives the path at which the old one is kept.
 */
export function repairIfMarked(path: string): string | undefined {
  if (!existsSync(repairMarkOf(path))) return undefined;
  const fresh = `${path}.repairing`;
  for (const suffix of ['', '-wal', '-shm']) rmSync(fresh + suffix, { force: true });
  const from = new Database(path);
  const to = new Database(fresh);
  try {
    to.run('PRAGMA foreign_keys = OFF');
    to.transaction(() => copyRows(from, to));
  } finally {
    from.close();
    to.close();
  }
  const kept = damagedCopyPath(path);
  if (existsSync(`${path}-wal`)) throw new Problem(`${path} needs repair, but another program has it open.`);
  // Copied, not moved, so that an exit between these steps never leaves the folder without its database.
  copyFileSync(path, kept);
  renameSync(fresh, path);
  rmSync(repairMarkOf(path));
  return kept;
}
