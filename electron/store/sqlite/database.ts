import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { Emitter } from '#shared/base/emitter';
import { DISK_FULL } from '#shared/base/failure';
import { stringifyJson } from '#shared/json/exact-json';
import { tryParseJson } from '#shared/json/json';
import { CannotSave, Damaged, isDamage, sqliteCodeOf } from './faults';

const SQLITE_BUSY = 5;
const SQLITE_FULL = 13;
/** Busy, locked, read-only, an I/O error, and a file that cannot be opened. */
const SQLITE_UNWRITABLE = [SQLITE_BUSY, 6, 8, 10, 14];
/** The system frees an ended process's locks within moments. */
const LOCK_WAIT_MS = 5_000;

/** An object or a list is stored as JSON. */
type Value = string | number | bigint | null | object;

/** How one database file is looked after. */
export interface Care {
  open: () => DatabaseSync;
  /** Puts a sound file in the place of the damaged one, which is closed. */
  repair: () => void;
  /** Ends Trefoil's other process, which may hold the lock. False if there is none. */
  makeWay: () => boolean;
}

const bound = (value: Value): SQLInputValue =>
  typeof value === 'object' && value !== null ? stringifyJson(value) : value;

function parsed(row: Record<string, unknown>): Record<string, unknown> {
  if (typeof row.body !== 'string') return row;
  const body = tryParseJson(row.body);
  // SQLite hands back a long text without complaint, even when a page of it is damaged.
  if (body === undefined) throw new Damaged('A stored row cannot be read.');
  return { ...row, body };
}

/**
 * SQLite with cached statements and transactions. A result's column called `body` is JSON, and arrives parsed.
 * Work that meets damage has the file repaired and is then done again, so callers never handle damage.
 */
export class Database {
  readonly written = new Emitter();
  readonly repaired = new Emitter();
  isOpen = true;
  readonly #statements = new Map<string, StatementSync>();
  #sqlite?: DatabaseSync;
  #isGuarded = false;
  #onCommit: (() => void)[] = [];

  constructor(
    readonly path: string,
    private readonly care: Care,
  ) {}

  /** Gives the id of the row that was added. */
  run(sql: string, ...values: Value[]): number {
    const { lastInsertRowid } = this.guarded(() => this.#prepare(sql).run(...values.map(bound)));
    this.written.emit();
    return Number(lastInsertRowid);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    const read = (): unknown[] =>
      this.#prepare(sql)
        .all(...values.map(bound))
        .map(parsed);
    return this.guarded(read) as Row[];
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows its query's columns
  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** One inside another is part of the outer one. `work` may be done twice, so it must change nothing but the database. */
  transaction<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    const result = this.guarded(() => {
      this.run('BEGIN IMMEDIATE');
      this.#onCommit = [];
      try {
        const value = work();
        this.run('COMMIT');
        return value;
      } finally {
        if (this.#inTransaction) this.run('ROLLBACK');
      }
    });
    for (const act of this.#onCommit.splice(0)) act();
    return result;
  }

  /** Caches and listeners must not hear of a write that is then rolled back. */
  afterCommit(act: () => void): void {
    if (this.#inTransaction) this.#onCommit.push(act);
    else act();
  }

  /** Does `work`, and once more if what stopped it can be put right. It may throw `Damaged` to ask for a repair. */
  guarded<T>(work: () => T): T {
    if (this.#isGuarded) return work();
    this.#isGuarded = true;
    try {
      return this.#withSecondTry(work);
    } catch (error) {
      const code = sqliteCodeOf(error);
      if (code === SQLITE_FULL) throw new CannotSave(this.path, DISK_FULL);
      throw SQLITE_UNWRITABLE.includes(code) ? new CannotSave(this.path, error) : error;
    } finally {
      this.#isGuarded = false;
    }
  }

  repair(): void {
    this.care.makeWay();
    this.#disconnect();
    this.care.repair();
    this.repaired.emit();
  }

  close(): void {
    this.isOpen = false;
    this.#disconnect();
  }

  get #inTransaction(): boolean {
    return this.#sqlite?.isTransaction ?? false;
  }

  #withSecondTry<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (isDamage(error)) this.repair();
      else if (sqliteCodeOf(error) !== SQLITE_BUSY || !this.care.makeWay()) throw error;
    }
    try {
      this.#sqlite?.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
      return work();
    } finally {
      this.#sqlite?.exec('PRAGMA busy_timeout = 0');
    }
  }

  #prepare(sql: string): StatementSync {
    if (!this.isOpen) throw new Error('The database is closed.');
    const statement = this.#statements.get(sql) ?? (this.#sqlite ??= this.care.open()).prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #disconnect(): void {
    this.#statements.clear();
    this.#sqlite?.close();
    this.#sqlite = undefined;
  }
}
