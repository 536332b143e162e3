import { rmSync, writeFileSync } from 'node:fs';
import { backup, DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { DISK_FULL, messageOf, Problem } from '#shared/base/failure';
import { asNumber, asObject, tryParseJson } from '#shared/json/json';
import { CannotSave, Damaged, DAMAGED_CHAT } from './faults';
import { MIGRATIONS } from '../migrations';

const SQLITE_FULL = 13;
/** Busy, locked, read-only, an I/O error, and a file that cannot be opened. */
const SQLITE_UNWRITABLE = [5, 6, 8, 10, 14];
/** Corrupt, and not a database. */
const SQLITE_DAMAGED = [11, 26];

/** Damage that only these meet is within one chat, which says so. Any other stands in the way of all chats. */
const READS_ENTRIES = /^\s*(SELECT|WITH)\b[^]*\b(entries|search_content)\b/;

/** While this file exists, the next launch repairs the database. */
export const repairMarkOf = (path: string): string => `${path}.needs-repair`;

/** SQLite with cached statements, transactions and numbered migrations. */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #isMigrated: boolean = false;
  #onCommit: (() => void)[] = [];

  constructor(
    readonly path: string,
    migrations: readonly string[] = MIGRATIONS,
  ) {
    this.#sqlite = new DatabaseSync(path);
    try {
      this.#explained('', () => this.#migrate(migrations));
      this.#isMigrated = true;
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
    return Number(this.#explained(sql, () => this.#prepare(sql).run(...values)).lastInsertRowid);
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#explained(sql, () => this.#prepare(sql).all(...values)) as Row[];
  }

  /** Reads rows only as they are asked for. Finish or leave the loop before waiting for anything. */
  *each<Row>(sql: string, ...values: SQLInputValue[]): Generator<Row> {
    const rows = this.#explained(sql, () => this.#prepare(sql).iterate(...values));
    try {
      for (;;) {
        const { done, value } = this.#explained(sql, () => rows.next());
        if (done) return;
        yield value as Row;
      }
    } finally {
      rows.return?.();
    }
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows its query's columns
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#explained(sql, () => this.#prepare(sql).get(...values)) as Row | undefined;
  }

  /** A row's JSON, which SQLite hands back without complaint even when a page of it is damaged. */
  parse(json: string): unknown {
    const value = tryParseJson(json);
    if (value === undefined) throw new Damaged(DAMAGED_CHAT);
    return value;
  }

  /** One inside another is part of the outer one. */
  transaction<T>(work: () => T): T {
    if (this.#sqlite.isTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    this.#onCommit = [];
    let result: T;
    try {
      result = work();
      this.run('COMMIT');
    } finally {
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- still open only if the work failed
      if (this.#sqlite.isTransaction) this.#sqlite.exec('ROLLBACK');
    }
    for (const act of this.#onCommit.splice(0)) act();
    return result;
  }

  /** Caches and listeners must not hear of a write that is then rolled back. */
  afterCommit(act: () => void): void {
    if (this.#sqlite.isTransaction) this.#onCommit.push(act);
    else act();
  }

  /** Gives `listener` the id of each row that this connection writes, even if the write is then rolled back. */
  onWrite(table: string, listener: (id: string) => void): void {
    this.#sqlite.function(`wrote_${table}`, (id) => {
      listener(String(id));
      return null;
    });
    for (const [change, row] of Object.entries({ INSERT: 'new', UPDATE: 'new', DELETE: 'old' }))
      this.run(
        `CREATE TEMP TRIGGER ${table}_${change} AFTER ${change} ON ${table} BEGIN SELECT wrote_${table}(${row}.id); END`,
      );
  }

  /** Page by page and off the main thread, so that it works on a damaged file too. */
  async copyTo(path: string): Promise<void> {
    await backup(this.#sqlite, path);
  }

  close(): void {
    this.#sqlite.close();
  }

  #explained<T>(sql: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      // The low byte of an extended result code is the primary one.
      const code = (asNumber(asObject(error).errcode) ?? 0) & 0xff;
      if (code === SQLITE_FULL) throw new CannotSave(this.path, DISK_FULL);
      if (SQLITE_UNWRITABLE.includes(code)) throw new CannotSave(this.path, error);
      throw SQLITE_DAMAGED.includes(code) ? this.#damaged(sql) : error;
    }
  }

  #damaged(sql: string): Damaged {
    if (!this.#isMigrated)
      return new Damaged(
        `${this.path} is damaged, and has been left as it is. Restore it from a backup, or move it away to start over.`,
      );
    if (READS_ENTRIES.test(sql)) return new Damaged(DAMAGED_CHAT);
    writeFileSync(repairMarkOf(this.path), '');
    return new Damaged(
      `Part of ${this.path} is damaged. Start Trefoil again to repair it. A copy of the file is kept.`,
    );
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
      const copy = `${path}.v${version}.backup`;
      rmSync(copy, { force: true });
      this.run('VACUUM INTO ?', copy);
    }
    this.transaction(() => {
      for (const migration of migrations.slice(version)) this.#sqlite.exec(migration);
      this.#sqlite.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
}
