import { Emitter } from '#shared/emitter';
import type { Database } from './database';
import type { Entry, EntryBody } from './entry';

interface Row {
  id: number;
  body: string;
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
  SELECT id, body FROM path JOIN entries USING (id) ORDER BY id`;

/** Each chat's tree of entries. Entries are only ever added; the chat's leaf picks the active path. */
export class Entries {
  readonly appended = new Emitter<{ chatId: string; entry: Entry }>();
  readonly #paths = new Map<string, Entry[]>();

  constructor(private readonly database: Database) {}

  /** `alongside` runs in the same transaction, for rows that must not exist without the entry or the reverse. */
  append<Body extends EntryBody>(
    chatId: string,
    body: Body,
    alongside?: (entry: Entry<Body>) => void,
  ): Entry<Body> {
    const entry = this.database.transaction(() => {
      const id = this.database.run(
        'INSERT INTO entries (chat_id, parent_id, created_at, kind, body) VALUES (?, ?, ?, ?, ?)',
        chatId,
        this.#leaf(chatId),
        Date.now(),
        body.kind,
        JSON.stringify(body),
      );
      this.database.run('UPDATE chats SET leaf_id = ? WHERE id = ?', id, chatId);
      const added = { ...body, id };
      alongside?.(added);
      return added;
    });
    this.#paths.get(chatId)?.push(entry);
    this.appended.emit({ chatId, entry });
    return entry;
  }

  /** The active path, from the root. */
  path(chatId: string): readonly Entry[] {
    const path = this.#paths.get(chatId) ?? this.#ancestors(chatId, this.#leaf(chatId), -1);
    this.#paths.delete(chatId);
    this.#paths.set(chatId, path);
    for (const oldest of [...this.#paths.keys()].slice(0, -CACHED_PATHS)) this.#paths.delete(oldest);
    return path;
  }

  /** The end of the active path, or the entries that lead up to `before`. */
  page(chatId: string, size: number, before?: number): Entry[] {
    if (before === undefined) return this.#ancestors(chatId, this.#leaf(chatId), size);
    return this.#ancestors(chatId, before, size + 1).slice(0, -1);
  }

  #leaf(chatId: string): number | null {
    return (
      this.database.get<{ leaf_id: number | null }>('SELECT leaf_id FROM chats WHERE id = ?', chatId)
        ?.leaf_id ?? null
    );
  }

  #ancestors(chatId: string, from: number | null, limit: number): Entry[] {
    return this.database
      .all<Row>(ANCESTORS, from, chatId, limit)
      .map(({ id, body }) => ({ ...(JSON.parse(body) as EntryBody), id }));
  }
}
