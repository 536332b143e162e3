import type { Fork } from '#shared/chat/chat';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import type { Database } from '../sqlite/database';
import { Damaged } from '../sqlite/faults';
import type { Entry, EntryBody } from './entry';

interface Row {
  id: number;
  parent: number | null;
  body: EntryBody;
}

const CACHED_PATHS = 4;

// Walks from an entry to the root, and gives the rows oldest first. A limit of -1 is none.
const ANCESTORS = `
  WITH RECURSIVE path (id, parent_id) AS (
    SELECT id, parent_id FROM entries WHERE id = ? AND chat_id = ?
    UNION ALL
    SELECT entries.id, entries.parent_id FROM entries JOIN path ON entries.id = path.parent_id
    LIMIT ?
  )
  SELECT id, path.parent_id AS parent, body FROM path JOIN entries USING (id) ORDER BY id`;

// The leaf below an entry that was left last. Failing that, the newest entry, which cannot have a child.
const LEAF_BELOW = `
  WITH RECURSIVE below (id) AS (
    SELECT id FROM entries WHERE id = ?1 AND chat_id = ?2
    UNION ALL
    SELECT entries.id FROM below CROSS JOIN entries ON chat_id = ?2 AND parent_id = below.id
  )
  SELECT coalesce(
    (SELECT value FROM chats, json_each(options, '$.leftAt') WHERE chats.id = ?2 AND value IN below ORDER BY key DESC),
    (SELECT max(id) FROM below)
  ) AS id`;

// Puts the chat's leaf last among those that were left, and drops any that has since been continued.
const LEAVE = `
  UPDATE chats SET options = json_set(options, '$.leftAt', json_insert((
    SELECT json_group_array(value ORDER BY key) FROM json_each(options, '$.leftAt')
    WHERE value != leaf_id AND NOT EXISTS (SELECT 1 FROM entries WHERE chat_id = ?1 AND parent_id = value)
  ), '$[#]', leaf_id))
  WHERE id = ?1`;

const FORKS = `
  SELECT taken.id AS taken, json_group_array(other.id ORDER BY other.id) AS body
  FROM json_each(?) CROSS JOIN entries AS taken ON taken.id = value
  CROSS JOIN entries AS other ON other.chat_id = taken.chat_id AND other.parent_id IS taken.parent_id
  GROUP BY taken.id HAVING count(*) > 1`;

/** Each chat's tree of entries. Entries are only ever added; the chat's leaf picks the active path. */
export class Entries {
  readonly appended = new Emitter<{ chatId: string; entry: Entry }>();
  /** The active path is now another, and not just longer. */
  readonly branched = new Emitter<string>();
  readonly #paths = new Map<string, Entry[]>();

  constructor(private readonly database: Database) {
    database.repaired.on(() => this.#paths.clear());
  }

  append<Body extends EntryBody>(chatId: string, body: Body): Entry<Body> {
    const entry = this.database.transaction(() => this.#insert(chatId, this.#leaf(chatId), body));
    this.database.afterCommit(() => {
      this.#paths.get(chatId)?.push(entry);
      this.appended.emit({ chatId, entry });
    });
    return entry;
  }

  /** Starts a branch in which `body` takes the place of an entry of the active path. */
  fork(chatId: string, replacedId: number, body: EntryBody): void {
    const path = this.path(chatId);
    const position = path.findIndex(({ id }) => id === replacedId);
    if (position < 0) throw new Problem('That message is not in this branch of the chat.');
    const kept = path.slice(0, position);
    const entry = this.database.transaction(() => {
      this.database.run(LEAVE, chatId);
      return this.#insert(chatId, kept.at(-1)?.id ?? null, body);
    });
    this.database.afterCommit(() => {
      this.#paths.set(chatId, [...kept, entry]);
      this.branched.emit(chatId);
    });
  }

  /** Makes the branch through an entry the active one, as it was left. */
  switchTo(chatId: string, entryId: number): void {
    const leaf = this.database.get<{ id: number | null }>(LEAF_BELOW, entryId, chatId)?.id;
    if (!leaf) throw new Problem('That message no longer exists.');
    this.database.transaction(() => {
      this.database.run(LEAVE, chatId);
      this.database.run('UPDATE chats SET leaf_id = ? WHERE id = ?', leaf, chatId);
    });
    this.#paths.delete(chatId);
  }

  /** The one exception to appending: text that the person has deleted is taken out of an entry, and of those that directly follow it. */
  redact(chatId: string, id: number, change: (body: EntryBody) => EntryBody): void {
    const rows = this.database.all<Row>(
      'SELECT id, body FROM entries WHERE chat_id = ?1 AND (id = ?2 OR parent_id = ?2) ORDER BY id',
      chatId,
      id,
    );
    for (const row of rows)
      this.database.run('UPDATE entries SET body = ? WHERE id = ?', change(row.body), row.id);
    this.database.afterCommit(() => this.#paths.delete(chatId));
  }

  /** After an import has written to the chat. */
  reload(chatId: string): void {
    this.#paths.delete(chatId);
    this.branched.emit(chatId);
  }

  forksAt(entries: readonly Entry[]): Fork[] {
    return this.database
      .all<{ taken: number; body: number[] }>(
        FORKS,
        entries.map(({ id }) => id),
      )
      .map(({ taken, body }) => ({ taken, branches: body }));
  }

  /** The active path, from the root. In a transaction, read it before appending: it grows only at the commit. */
  path(chatId: string): readonly Entry[] {
    const path = this.#paths.get(chatId) ?? this.#ancestors(chatId, -1);
    this.#paths.delete(chatId);
    this.#paths.set(chatId, path);
    for (const oldest of [...this.#paths.keys()].slice(0, -CACHED_PATHS)) this.#paths.delete(oldest);
    return path;
  }

  /** The end of the active path, or the entries that lead up to `before`. */
  page(chatId: string, size: number, before?: number): Entry[] {
    if (before === undefined) return this.#ancestors(chatId, size);
    return this.#ancestors(chatId, size + 1, before).slice(0, -1);
  }

  /** The files that have lately been written in any chat, newest first. */
  writtenFiles(most: number): { chatId: string; title: string; name: string }[] {
    return this.database.all(
      `SELECT chat_id AS chatId, title, body ->> 'name' AS name
       FROM entries INDEXED BY written_files JOIN chats ON chats.id = chat_id WHERE kind = 'file' AND NOT deleted
       GROUP BY chat_id, name ORDER BY max(entries.id) DESC LIMIT ?`,
      most,
    );
  }

  createdAt({ id }: Pick<Entry, 'id'>): number | undefined {
    return this.database.get<{ at: number }>('SELECT created_at AS at FROM entries WHERE id = ?', id)?.at;
  }

  #insert<Body extends EntryBody>(chatId: string, parentId: number | null, body: Body): Entry<Body> {
    const id = this.database.run(
      'INSERT INTO entries (chat_id, parent_id, created_at, kind, body) VALUES (?, ?, ?, ?, ?)',
      chatId,
      parentId,
      Date.now(),
      body.kind,
      body,
    );
    this.database.run('UPDATE chats SET leaf_id = ? WHERE id = ?', id, chatId);
    return { ...body, id };
  }

  #leaf(chatId: string): number | null {
    return (
      this.database.get<{ leaf_id: number | null }>('SELECT leaf_id FROM chats WHERE id = ?', chatId)
        ?.leaf_id ?? null
    );
  }

  /** With no `from`, those of the leaf. */
  #ancestors(chatId: string, limit: number, from?: number): Entry[] {
    return this.database.guarded(() => {
      const start = from ?? this.#leaf(chatId);
      const rows = this.database.all<Row>(ANCESTORS, start, chatId, limit);
      const endsEarly = rows[0] ? rows[0].parent !== null : from === undefined && start !== null;
      if (endsEarly && rows.length !== limit) throw new Damaged('An entry of this chat is missing.');
      return rows.map(({ id, body }) => ({ ...body, id }));
    });
  }
}
