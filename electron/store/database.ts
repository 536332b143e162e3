import { rmSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { messageOf, Problem } from '#shared/failure';
import { MIGRATIONS } from './migrations';

/** SQLite with cached statements, transactions and numbered migrations. */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string, migrations: readonly string[] = MIGRATIONS) {
    this.#sqlite = new DatabaseSync(path);
    try {
      this.#migrate(path, migrations);
    } catch (error) {
      this.#sqlite.close();
      if (error instanceof Problem) throw error;
      throw new Problem(`${path} could not be opened (${messageOf(error)}). It has been left as it is.`);
    }
  }

  get isOpen(): boolean {
    return this.#sqlite.isOpen;
  }

  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows its query's columns
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  transaction<T>(work: () => T): T {
    if (this.#sqlite.isTransaction) return work();
    this.#sqlite.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#sqlite.exec('COMMIT');
      return result;
    } finally {
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- still open only if the work failed
      if (this.#sqlite.isTransaction) this.#sqlite.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #migrate(path: string, migrations: readonly string[]): void {
    const version = this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (version > migrations.length) {
      throw new Problem(
        `${path} was written by a newer Trefoil, and has been left as it is. Update Trefoil to open it.`,
      );
    }
    this.#sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
    if (version === migrations.length) return;
    if (version > 0) {
      const backup = `${path}.v${version}.backup`;
      rmSync(backup, { force: true });
      this.run('VACUUM INTO ?', backup);
    }
    this.transaction(() => {
      for (const migration of migrations.slice(version)) this.#sqlite.exec(migration);
      this.#sqlite.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
}
