import { DatabaseSync } from 'node:sqlite';

/** Opens a database, and gives `prepare` the first look at it. */
export function connect(path: string, prepare?: (sqlite: DatabaseSync) => void): DatabaseSync {
  const sqlite = new DatabaseSync(path);
  try {
    prepare?.(sqlite);
    sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/** The first column of a query's first row. */
export function valueOf(sqlite: DatabaseSync, sql: string): unknown {
  return Object.values(sqlite.prepare(sql).get() ?? {})[0];
}

export const versionOf = (sqlite: DatabaseSync): number => Number(valueOf(sqlite, 'PRAGMA user_version'));
