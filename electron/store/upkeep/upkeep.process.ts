// Work that SQLite cannot pause. Each step is a transaction or ends in a rename, so the process may be ended at any moment.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { tryParseJson } from '#shared/json/json';
import { serveJobs } from '../../base/workers/serve';
import { connect, valueOf } from '../sqlite/connect';
import { dailyCopyOf, removeDatabase, scratchOf } from '../sqlite/copies';
import { Damaged, isDamage } from '../sqlite/faults';
import { undoFolderIn } from './undo-folder';

export interface Places {
  database: string;
  index: string;
  blobs: string;
}

/** Which file needs a repair before the work can be finished, if one does. */
type Finding = 'database' | 'index' | undefined;

const SUSPECT_ROWS = `
  SELECT body FROM entries WHERE NOT json_valid(body) UNION ALL SELECT body FROM calls WHERE NOT json_valid(body)`;

/** False if the work met damage. */
function workOn(path: string, work: (sqlite: DatabaseSync) => void): boolean {
  let sqlite: DatabaseSync | undefined;
  try {
    sqlite = connect(path, (opened) => opened.exec('PRAGMA busy_timeout = 10000'));
    work(sqlite);
    return true;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return false;
  } finally {
    sqlite?.close();
  }
}

/** The write-ahead log holds earlier versions of pages, and so deleted text, until it is emptied. */
function emptyLog(sqlite: DatabaseSync): void {
  if (valueOf(sqlite, 'PRAGMA wal_checkpoint(TRUNCATE)') !== 0)
    throw new Error('Another program is reading the database.');
}

/** Even with `secure_delete`, moving rows between pages leaves copies of them, which only VACUUM clears. */
function compact(sqlite: DatabaseSync): void {
  emptyLog(sqlite);
  sqlite.exec('VACUUM');
  emptyLog(sqlite);
}

/** A good copy is never replaced by one that has taken damage over. */
function renewCopy(sqlite: DatabaseSync, path: string): void {
  // SQLite also calls JSON invalid that is merely very deep.
  for (const { body } of sqlite.prepare(SUSPECT_ROWS).all())
    if (tryParseJson(String(body)) === undefined) throw new Damaged('A stored row cannot be read.');
  const unfinished = scratchOf(path, 'copying');
  removeDatabase(unfinished);
  try {
    sqlite.prepare('VACUUM INTO ?').run(unfinished);
    renameSync(unfinished, dailyCopyOf(path));
  } finally {
    removeDatabase(unfinished);
  }
}

/** Each chat leaves an empty row, which tells the next launch that its erasing is unfinished. */
function deleteRows(sqlite: DatabaseSync, chatIds: string[]): void {
  sqlite.exec('BEGIN IMMEDIATE');
  for (const id of chatIds) {
    sqlite.prepare('DELETE FROM chats WHERE id = ? AND deleted').run(id);
    sqlite.prepare('INSERT OR IGNORE INTO chats (id, updated_at, deleted) VALUES (?, 0, 1)').run(id);
  }
  sqlite.exec('COMMIT');
}

function unindex(index: DatabaseSync, database: string): void {
  index.prepare('ATTACH ? AS chats').run(database);
  index.exec(`
    CREATE TEMP TABLE gone AS SELECT id FROM texts WHERE id NOT IN (SELECT id FROM chats.entries);
    DETACH chats;
    BEGIN IMMEDIATE;
    DELETE FROM search WHERE rowid IN gone;
    DELETE FROM texts WHERE id IN gone;
    -- A deleted row is only marked as such in the index, until this writes the index anew.
    INSERT INTO search (search) VALUES ('optimize');
    COMMIT`);
  compact(index);
}

const jobs = {
  copy: ({ database }: Places): Finding =>
    workOn(database, (sqlite) => renewCopy(sqlite, database)) ? undefined : 'database',

  erase({ database, index, blobs, chatIds }: Places & { chatIds: string[] }): Finding {
    // Files go first, which makes room on a full disk.
    for (const folder of [blobs, undoFolderIn(dirname(database))])
      for (const id of chatIds) rmSync(join(folder, id), { recursive: true, force: true });
    if (!workOn(database, (sqlite) => deleteRows(sqlite, chatIds))) return 'database';
    if (existsSync(index) && !workOn(index, (sqlite) => unindex(sqlite, database))) return 'index';
    const finish = (sqlite: DatabaseSync): void => {
      compact(sqlite);
      renewCopy(sqlite, database);
      for (const id of chatIds) sqlite.prepare('DELETE FROM chats WHERE id = ? AND deleted').run(id);
    };
    return workOn(database, finish) ? undefined : 'database';
  },
};

export type UpkeepJobs = typeof jobs;
serveJobs(jobs);
