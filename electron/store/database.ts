import { rmSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { DISK_FULL, messageOf, Problem } from '#shared/failure';
import { asNumber, asObject } from '#shared/json';
import { MIGRATIONS } from './migrations';

const SQLITE = { corrupt: 11, full: 13, notADatabase: 26 };

export class DiskFull extends Problem {
  constructor() {
    super(DISK_FULL);
  }
}

/** SQLite with cached statements, transactions and numbered migrations. */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(
    private readonly path: string,
    migrations: readonly string[] = MIGRATIONS,
  ) {
    this.#sqlite = new DatabaseSync(path);
    try {
      this.#explained(() => this.#migrate(migrations));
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
    return Number(this.#explained(() => this.#prepare(sql).run(...values)).lastInsertRowid);
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#explained(() => this.#prepare(sql).all(...values)) as Row[];
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows its query's columns
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#explained(() => this.#prepare(sql).get(...values)) as Row | undefined;
  }

  transaction<T>(work: () => T): T {
    if (this.#sqlite.isTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- still open only if the work failed
      if (this.#sqlite.isTransaction) this.#sqlite.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #explained<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      // The low byte of an extended result code is the primary one.
      const code = (asNumber(asObject(error).errcode) ?? 0) & 0xff;
      if (code === SQLITE.full) throw new DiskFull();
      if (code !== SQLITE.corrupt && code !== SQLITE.notADatabase) throw error;
      throw new Problem(
        `${this.path} is damaged, and has been left as it is. Restore it from a backup, or move it away to start afresh.`,
      );
    }
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #migrate(migrations: readonly string[]): void {
    const { path } = this;
    const version = this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (version > migrations.length) {
      throw new Problem(
        `${path} was written by a newer Trefoil, and has been left as it is. Update Trefoil to open it.`,
      );
    }
    this.#sqlite.exec(
      'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON',
    );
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
