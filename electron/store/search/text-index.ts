import type { DatabaseSync } from 'node:sqlite';
import { connect, versionOf } from '../sqlite/connect';
import { removeDatabase } from '../sqlite/copies';
import { Database } from '../sqlite/database';
import { Damaged } from '../sqlite/faults';
import { indexQuery } from './plan';

/** Raise it whenever the tables change, or what is put in them. The index is then built anew. */
const VERSION = 3;
const TABLES = `
  BEGIN;
  CREATE TABLE texts (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, text TEXT NOT NULL) STRICT;
  CREATE VIRTUAL TABLE search USING fts5 (text, tokenize = 'trigram case_sensitive 1', content = '', contentless_delete = 1);
  CREATE VIRTUAL TABLE runs USING fts5vocab (search, instance);
  PRAGMA user_version = ${VERSION};
  COMMIT`;

const SAMPLE = { messages: 500, mostBytes: 4_000 };
const CANDIDATES_AT_ONCE = 1_000;
const LAST_CHARACTER = '\u{10ffff}';

// Steps of the golden ratio spread the picks evenly, without falling in step with the turns of a chat.
const SAMPLED_TEXTS = `
  WITH RECURSIVE picks (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM picks WHERE n < ${SAMPLE.messages})
  SELECT text FROM texts WHERE octet_length(text) <= ${SAMPLE.mostBytes} AND id IN (
    SELECT (SELECT min(id) FROM texts WHERE id >= (n * 618034 % 1000003) * last / 1000003)
    FROM picks, (SELECT max(id) AS last FROM texts)
  )`;

const CANDIDATES = `
  SELECT texts.id, NOT EXISTS (SELECT 1 FROM json_each(?3) WHERE NOT instr(texts.text, value)) AS holds
  FROM search CROSS JOIN texts ON texts.id = search.rowid
  WHERE search MATCH ?1 AND search.rowid < ?2 ORDER BY search.rowid DESC LIMIT ?4`;

/** An entry, as the index knows it. */
export interface Indexed {
  id: number;
  at: number;
  text: string;
}

function open(path: string): DatabaseSync {
  const sqlite = connect(path, (opened) => {
    if (![0, VERSION].includes(versionOf(opened))) throw new Damaged('The index is of another version.');
  });
  if (versionOf(sqlite) === 0) sqlite.exec(TABLES);
  return sqlite;
}

/** search.db: every entry's folded text, and an FTS5 index of it. It holds nothing that cannot be made again. */
export class TextIndex {
  readonly database: Database;

  constructor(path: string, makeWay: () => boolean) {
    this.database = new Database(path, {
      open: () => open(path),
      repair: () => removeDatabase(path),
      makeWay,
    });
  }

  get newest(): Omit<Indexed, 'text'> | undefined {
    return this.database.get('SELECT id, at FROM texts ORDER BY id DESC LIMIT 1');
  }

  /** `texts` must follow on from the entry `after`. If a repair has emptied the index since, they are not added. */
  add(after: number, texts: Indexed[]): void {
    const { database } = this;
    database.transaction(() => {
      if ((this.newest?.id ?? 0) !== after) return;
      for (const { id, at, text } of texts) database.run('INSERT INTO texts VALUES (?, ?, ?)', id, at, text);
      // The spaces give the last two characters a run of their own.
      for (const { id, text } of texts)
        database.run('INSERT INTO search (rowid, text) VALUES (?, ?)', id, `${text}  `);
    });
  }

  /** The entries that hold all the terms, the last stored first, in batches that are each quick to find. */
  *holding(terms: string[], atOnce = CANDIDATES_AT_ONCE): Generator<number[]> {
    const { database } = this;
    const sample = database.all<{ text: string }>(SAMPLED_TEXTS).map(({ text }) => text);
    const query = indexQuery([...new Set(terms)], sample, (start) => this.#runsFrom(start));
    for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined;) {
      // FTS5 skips ahead only to an integer, and a number would be bound as a real.
      const rows: { id: number; holds: number }[] = database.all(
        CANDIDATES,
        query,
        BigInt(before),
        terms,
        atOnce,
      );
      yield rows.filter(({ holds }) => holds).map(({ id }) => id);
      before = rows[atOnce - 1]?.id;
    }
  }

  /** For each of these entries that holds any of the terms, the positions of those that it holds. */
  termsIn(ids: number[], terms: string[]): { id: number; held: number[] }[] {
    const flags = terms.map((_, at) => `((instr(text, ?${at + 2}) > 0) << ${at})`).join(' + ');
    return this.database
      .all<{ id: number; flags: number }>(
        `SELECT texts.id, ${flags} AS flags FROM json_each(?1) CROSS JOIN texts ON texts.id = value`,
        ids,
        ...terms,
      )
      .flatMap(({ id, flags: own }) =>
        own ? { id, held: [...terms.keys()].filter((at) => own & (1 << at)) } : [],
      );
  }

  /** This table has a row for each place where a run occurs, so each next run is sought afresh. */
  #runsFrom(start: string): string[] {
    const { database } = this;
    const runAfter = (text: string): string | undefined =>
      database.get<{ term: string }>(
        'SELECT term FROM runs WHERE term >= ? AND term <= ? LIMIT 1',
        `${text}\u0001`,
        start + LAST_CHARACTER,
      )?.term;
    const runs: string[] = [];
    for (let run = runAfter(start); run !== undefined; run = runAfter(run)) runs.push(run);
    return runs;
  }
}
