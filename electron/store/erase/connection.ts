import { DatabaseSync, type SQLInputValue, type SQLOutputValue, type StatementSync } from 'node:sqlite';
import { asNumber, asObject } from '#shared/json/json';

/** Work that yields after each short step, with no transaction open, so that it can be paused or dropped there. */
export type Steps<Result = void> = Generator<undefined, Result, undefined>;

const SQLITE_CORRUPT = 11;
/** A quarter of SQLite's default, so that the commit which copies the log into the database stays short. */
const CHECKPOINT_PAGES = 250;

/** Whether an error comes from a damaged page, in which case trying again will not help. */
export const isDamage = (error: unknown): boolean =>
  ((asNumber(asObject(error).errcode) ?? 0) & 0xff) === SQLITE_CORRUPT;

/**
 * The eraser's own connection, which unlike the app's may write to the search index's inner tables. Both
 * are on the main thread and neither leaves a transaction open, so they never wait for each other.
 */
export class Connection {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string) {
    this.#sqlite = new DatabaseSync(path, { defensive: false });
    for (const option of [
      'synchronous = NORMAL',
      'secure_delete = ON',
      `wal_autocheckpoint = ${CHECKPOINT_PAGES}`,
    ])
      this.value(`PRAGMA ${option}`);
  }

  run(sql: string, ...values: SQLInputValue[]): void {
    this.#prepare(sql).run(...values);
  }

  /** The first column of the first row. */
  value(sql: string, ...values: SQLInputValue[]): SQLOutputValue | undefined {
    return Object.values(this.#prepare(sql).get(...values) ?? {})[0];
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  transaction(work: () => void): void {
    this.run('BEGIN IMMEDIATE');
    try {
      work();
      this.run('COMMIT');
    } finally {
      if (this.#sqlite.isTransaction) this.run('ROLLBACK');
    }
  }

  /** The write-ahead log holds earlier versions of pages, and so deleted text, until it is emptied. */
  emptyLog(): void {
    if (this.value('PRAGMA wal_checkpoint(TRUNCATE)') !== 0)
      throw new Error('Another program is reading the database.');
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
