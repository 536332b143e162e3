import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { messageOf, Problem } from '#shared/base/failure';
import { connect, valueOf, versionOf } from '../sqlite/connect';
import { dailyCopyOf, removeDatabase, removeScratch, scratchOf } from '../sqlite/copies';
import { Damaged, isDamage } from '../sqlite/faults';
import { initial } from './001-initial';
import { realTables } from './002-real-tables';
import { scriptsNotesAndSkills } from './003-scripts-notes-and-skills';
import { editorDrafts } from './004-editor-drafts';

/** It runs in a transaction. Whatever it does to the files in `home` must be safe to do twice. */
type Migration = (sqlite: DatabaseSync, home: string) => void;

/** A database's version is the number of these that it has been through. Append only: never edit a released one. */
const MIGRATIONS: readonly Migration[] = [
  (sqlite) => sqlite.exec(initial),
  realTables,
  (sqlite) => sqlite.exec(scriptsNotesAndSkills),
  (sqlite) => sqlite.exec(editorDrafts),
];

const CENSUS = `SELECT format('%d chats, %d entries and %d calls',
  (SELECT count(*) FROM chats WHERE NOT deleted), (SELECT count(*) FROM entries), (SELECT count(*) FROM calls))`;

/** All or nothing. The backup guards against a fault below SQLite, and goes once the result has been checked. */
function migrate(sqlite: DatabaseSync, path: string, version: number): void {
  const before = version > 0 && valueOf(sqlite, CENSUS);
  if (before) sqlite.prepare('VACUUM INTO ?').run(scratchOf(path, 'backup'));
  sqlite.exec('BEGIN IMMEDIATE');
  for (const migration of MIGRATIONS.slice(version)) migration(sqlite, dirname(path));
  if (valueOf(sqlite, 'PRAGMA quick_check') !== 'ok') throw new Damaged('The database failed its check.');
  const after = valueOf(sqlite, CENSUS);
  if (before && after !== before) throw new Error(`converting it left ${String(after)}`);
  sqlite.exec(`PRAGMA user_version = ${MIGRATIONS.length}; COMMIT`);
  removeScratch(path);
  // A repair could not use a copy of the older version.
  removeDatabase(dailyCopyOf(path));
}

/** Opens trefoil.db at the present version. */
export function openMigrated(path: string): DatabaseSync {
  try {
    return connect(path, (sqlite) => {
      const version = versionOf(sqlite);
      if (version > MIGRATIONS.length)
        throw new Problem(
          `${path} was written by a newer Trefoil, and has been left as it is. Update Trefoil to open it.`,
        );
      // SQLite takes a file that was cut to nothing for a new database.
      const isEmpty = valueOf(sqlite, 'SELECT count(*) FROM sqlite_schema') === 0;
      if (isEmpty && existsSync(dailyCopyOf(path))) throw new Damaged('The database is empty.');
      removeScratch(path);
      if (version < MIGRATIONS.length) migrate(sqlite, path, version);
    });
  } catch (error) {
    if (error instanceof Problem || isDamage(error)) throw error;
    throw new Problem(`${path} could not be opened (${messageOf(error)}). It has been left as it is.`);
  }
}
