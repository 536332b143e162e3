import { copyFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { messageOf, Problem } from '#shared/base/failure';
import { versionOf } from '../sqlite/connect';
import { dailyCopyOf, newDamagedCopyOf, removeDatabase, scratchOf } from '../sqlite/copies';
import { isDamage } from '../sqlite/faults';
import { mendChats } from './mend-chats';
import { describeRepair, type Losses } from './report';
import { salvage } from './salvage';

const SCHEMA = `
  SELECT type, name, sql FROM sqlite_schema
  WHERE sql IS NOT NULL AND tbl_name NOT LIKE 'sqlite%' AND tbl_name NOT LIKE 'search%' ORDER BY type DESC`;
/** These hold work that was under way, which an old copy would bring back as if it still were. */
const PASSING = ['outgoing', 'streams', 'file_drafts'];

interface Source {
  sqlite: DatabaseSync;
  version: number;
  schema: { type: string; name: string; sql: string }[];
}

/** Undefined if there is no such file, or not even its list of tables can be read. */
function openSource(path: string, opened: DatabaseSync[]): Source | undefined {
  if (!existsSync(path)) return undefined;
  const sqlite = new DatabaseSync(path);
  opened.push(sqlite);
  try {
    // Or SQLite would refuse the whole of a file that has lost its end.
    sqlite.enableDefensive(false);
    sqlite.exec('PRAGMA writable_schema = ON');
    const schema = sqlite.prepare(SCHEMA).all() as Source['schema'];
    return schema.length > 0 ? { sqlite, version: versionOf(sqlite), schema } : undefined;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return undefined;
  }
}

function rebuild(path: string, target: string, opened: DatabaseSync[]): Losses {
  const damaged = openSource(path, opened);
  const daily = openSource(dailyCopyOf(path), opened);
  const model = damaged ?? daily;
  if (!model) throw new Error('none of it can be read, and there is no copy');
  const copy = daily?.version === model.version ? daily : undefined;
  const fresh = new DatabaseSync(target, { enableForeignKeyConstraints: false });
  opened.push(fresh);
  fresh.exec(`BEGIN; PRAGMA user_version = ${model.version}`);
  for (const { sql } of model.schema) fresh.exec(sql);
  const tables = model.schema
    .filter(({ type, name }) => type === 'table' && !(damaged && salvage(damaged.sqlite, fresh, name)))
    .map(({ name }) => name);
  for (const table of tables) if (copy && !PASSING.includes(table)) salvage(copy.sqlite, fresh, table);
  const chats = mendChats(fresh);
  fresh.exec('COMMIT');
  return { tables, chats, copiedAt: copy && statSync(dailyCopyOf(path)).mtime };
}

/**
 * Moves every row that can be read into a new database, which builds the indexes anew. What is missing comes from the
 * daily copy. The damaged file is set aside. Gives the words that tell the person what was lost.
 */
export function repair(path: string): string {
  const target = scratchOf(path, 'repairing');
  const opened: DatabaseSync[] = [];
  try {
    removeDatabase(target);
    const losses = rebuild(path, target, opened);
    for (const sqlite of opened.splice(0)) sqlite.close();
    const kept = newDamagedCopyOf(path);
    // Copied, not moved, so that an exit between these steps never leaves the folder without its database.
    copyFileSync(path, kept);
    if (existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${kept}-wal`);
    rmSync(`${path}-shm`, { force: true });
    renameSync(target, path);
    return describeRepair(losses);
  } catch (error) {
    for (const sqlite of opened) sqlite.close();
    removeDatabase(target);
    throw new Problem(
      `${path} is damaged and could not be repaired (${messageOf(error)}). It has been left as it is. Restore it from a backup, or move it away to start over.`,
    );
  }
}
