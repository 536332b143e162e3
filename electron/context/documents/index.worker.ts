// One project's index of documents, in a database of its own. It holds nothing that cannot be made again.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { Searched } from '#shared/chat/projects';
import { stringifyJson } from '#shared/json/exact-json';
import { sha256 } from '../../base/hash';
import { stemsOf } from '../../base/stems';
import { serveJobs } from '../../base/workers/serve';
import { Findings } from '../../content/documents/office/findings';
import { readHtml } from '../../content/documents/prose/html';
import { connect, versionOf } from '../../store/sqlite/connect';
import { removeDatabase } from '../../store/sqlite/copies';
import { Damaged, isDamage } from '../../store/sqlite/faults';
import { type ListedFile, listDocuments, type Listing } from './listing';
import { type Passage, passagesOf } from './passages';
import type { Extracted } from './extraction';

/** Raise it whenever the tables change, or what is put in them. The index is then built anew. */
const VERSION = 1;
const TABLES = `
  BEGIN;
  CREATE TABLE files (path TEXT PRIMARY KEY, name TEXT NOT NULL, stamp TEXT NOT NULL, problem TEXT) STRICT;
  CREATE TABLE passages (row INTEGER PRIMARY KEY, id TEXT NOT NULL, path TEXT NOT NULL, place TEXT NOT NULL, text TEXT NOT NULL) STRICT;
  CREATE INDEX passages_by_path ON passages (path);
  CREATE INDEX passages_by_id ON passages (id);
  CREATE VIRTUAL TABLE search USING fts5 (title, text, tokenize = 'ascii', content = '', contentless_delete = 1);
  PRAGMA user_version = ${VERSION};
  COMMIT`;

const COLUMNS = 'id, path, name, place, text';
/** A word in the file's name or the headings counts double. */
const BEST = `
  SELECT ${COLUMNS} FROM (SELECT rowid AS row, bm25(search, 2, 1) AS score FROM search WHERE search MATCH ? ORDER BY score LIMIT ?)
  JOIN passages USING (row) JOIN files USING (path) ORDER BY score`;
const AROUND = `
  SELECT ${COLUMNS} FROM (SELECT row AS middle, path FROM passages WHERE id = ?1 LIMIT 1)
  JOIN passages USING (path) JOIN files USING (path) WHERE abs(row - middle) <= ?2 ORDER BY row`;
const MOST_STEMS = 40;

export interface FoundPassage extends Omit<Passage, 'lead'>, Omit<ListedFile, 'stamp'> {
  id: string;
}

/** What the index lacks, once it has dropped all that is out of date. */
export interface Survey extends Listing {
  total: number;
  /** How long it took. */
  ms: number;
}

function within<Value>(index: string, work: (sqlite: DatabaseSync) => Value, isRetry = false): Value {
  let sqlite: DatabaseSync | undefined;
  try {
    mkdirSync(dirname(index), { recursive: true });
    sqlite = connect(index, (opened) => {
      if (![0, VERSION].includes(versionOf(opened))) throw new Damaged('The index is of another version.');
    });
    if (versionOf(sqlite) === 0) sqlite.exec(TABLES);
    return work(sqlite);
  } catch (error) {
    if (isRetry || !isDamage(error)) throw error;
  } finally {
    sqlite?.close();
  }
  removeDatabase(index);
  return within(index, work, true);
}

function drop(sqlite: DatabaseSync, path: string): void {
  sqlite.prepare('DELETE FROM search WHERE rowid IN (SELECT row FROM passages WHERE path = ?)').run(path);
  for (const table of ['passages', 'files']) sqlite.prepare(`DELETE FROM ${table} WHERE path = ?`).run(path);
}

function insert(
  sqlite: DatabaseSync,
  { path, name, stamp }: ListedFile,
  { text, layout, problem }: Extracted,
): void {
  const passages =
    layout === 'html' ? passagesOf(readHtml(text, new Findings()), 'headings') : passagesOf(text, layout);
  const addPassage = sqlite.prepare('INSERT INTO passages (id, path, place, text) VALUES (?, ?, ?, ?)');
  const addStems = sqlite.prepare('INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)');
  drop(sqlite, path);
  sqlite.prepare('INSERT INTO files VALUES (?, ?, ?, ?)').run(path, name, stamp, problem ?? null);
  for (const [position, { place, lead, text: own }] of passages.entries()) {
    // An id that Claude was given earlier thus never leads to other words.
    const id = sha256(`${path} ${position} ${own}`).slice(0, 10);
    const title = stemsOf(/^(page|line) \d+$/.test(place) ? name : `${name} ${place}`).join(' ');
    const shown = lead ? `[The table begins]\n${lead}\n[and here it goes on]\n${own}` : own;
    addStems.run(
      BigInt(addPassage.run(id, path, place, shown).lastInsertRowid),
      title,
      stemsOf(own).join(' '),
    );
  }
}

const jobs = {
  survey: ({ index, searched }: { index: string; searched: Searched }): Survey =>
    within(index, (sqlite) => {
      const startedAt = performance.now();
      const { files, problems } = listDocuments(searched);
      const missing = new Map(files.map((file) => [file.path, file]));
      const known = sqlite.prepare('SELECT * FROM files').all() as unknown as (ListedFile & {
        problem: string | null;
      })[];
      sqlite.exec('BEGIN');
      for (const { path, name, stamp, problem } of known)
        if (missing.get(path)?.stamp !== stamp) drop(sqlite, path);
        else if (missing.delete(path) && problem) problems.push({ name, reason: problem });
      sqlite.exec('COMMIT');
      return {
        files: [...missing.values()],
        problems,
        total: files.length,
        ms: performance.now() - startedAt,
      };
    }),

  add: ({ index, read }: { index: string; read: [ListedFile, Extracted][] }): void =>
    within(index, (sqlite) => {
      sqlite.exec('BEGIN');
      for (const [file, extracted] of read) insert(sqlite, file, extracted);
      sqlite.exec('COMMIT');
    }),

  search({ index, query, most }: { index: string; query: string; most: number }): FoundPassage[] {
    const anyStem = [...new Set(stemsOf(query))]
      .slice(0, MOST_STEMS)
      .map((stem) => stringifyJson(stem))
      .join(' OR ');
    return anyStem
      ? within(index, (sqlite) => sqlite.prepare(BEST).all(anyStem, most) as unknown as FoundPassage[])
      : [];
  },

  around: ({ index, id, reach }: { index: string; id: string; reach: number }): FoundPassage[] =>
    within(index, (sqlite) => sqlite.prepare(AROUND).all(id, reach) as unknown as FoundPassage[]),

  holds: ({ index, path }: { index: string; path: string }): boolean =>
    within(index, (sqlite) => sqlite.prepare('SELECT 1 FROM files WHERE path = ?').get(path) !== undefined),

  remove: ({ index }: { index: string }): void => removeDatabase(index),
};

export type IndexJobs = typeof jobs;
serveJobs(jobs);
