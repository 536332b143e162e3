import { stringifyJson } from '#shared/json/exact-json';
import type { ChatOptions } from './chats';
import type { Database } from './sqlite/database';
import type { Entry, EntryBody } from './entries/entry';
import type { Search } from './search/search';

export interface WholeChat {
  id: string;
  title: string;
  updatedAt: number;
  pinned: boolean;
  leaf: number | null;
  options: ChatOptions;
}

/** An entry's place in the tree. */
export interface TreeNode {
  id: number;
  parent: number | null;
  at: number;
  kind: string;
  /** The message elsewhere that it was made from. */
  origin: string | null;
}

/** Reads and writes chats with all their branches, for import and export. It tells no listener. */
export class WholeChats {
  #unindexed: Entry[] = [];

  constructor(
    private readonly database: Database,
    private readonly search: Search,
  ) {}

  /** Blank chats too, since they hold drafts. */
  ids(): string[] {
    return this.database
      .all<{ id: string }>('SELECT id FROM chats WHERE NOT deleted ORDER BY updated_at')
      .map(({ id }) => id);
  }

  find(id: string): WholeChat | 'deleted' | undefined {
    const row = this.database.get<
      Omit<WholeChat, 'pinned' | 'options'> & { pinned: number; deleted: number; options: string }
    >(
      'SELECT id, title, updated_at AS updatedAt, pinned, leaf_id AS leaf, options, deleted FROM chats WHERE id = ?',
      id,
    );
    if (!row) return undefined;
    const { deleted, pinned, options, ...chat } = row;
    if (deleted) return 'deleted';
    return { ...chat, pinned: pinned === 1, options: this.database.parse(options) as ChatOptions };
  }

  /** Parents come before their children. */
  tree(chatId: string): TreeNode[] {
    return this.database.all(
      `SELECT id, parent_id AS parent, created_at AS at, kind, iif(json_valid(body), body ->> 'origin', NULL) AS origin
       FROM entries WHERE chat_id = ? ORDER BY id`,
      chatId,
    );
  }

  body(entryId: number): EntryBody {
    const row = this.database.get<{ body: string }>('SELECT body FROM entries WHERE id = ?', entryId);
    return this.database.parse(row?.body ?? '') as EntryBody;
  }

  links(chatId: string): { uri: string; server: string }[] {
    return this.database.all('SELECT uri, server FROM links WHERE chat_id = ?', chatId);
  }

  /** A transaction in which entries can be added. They are indexed together at its end, which is far quicker. */
  writing(work: () => void): void {
    this.#unindexed = [];
    this.database.transaction(() => {
      work();
      this.search.add(this.#unindexed.splice(0));
    });
  }

  /** Give it a leaf in the same transaction: a chat without one is taken for the blank chat. */
  create({ id, title, updatedAt, pinned, options }: Omit<WholeChat, 'leaf'>): void {
    this.database.run(
      `INSERT INTO chats (id, title, updated_at, pinned, options) VALUES (?1, ?2, ?3, ?4, ?5)
       ON CONFLICT DO UPDATE SET title = ?2, updated_at = ?3, pinned = ?4, options = ?5`,
      id,
      title,
      updatedAt,
      Number(pinned),
      JSON.stringify(options),
    );
  }

  add(chatId: string, parent: number | null, at: number, body: EntryBody): number {
    const id = this.database.run(
      'INSERT INTO entries (chat_id, parent_id, created_at, kind, body) VALUES (?, ?, ?, ?, ?)',
      chatId,
      parent,
      at,
      body.kind,
      stringifyJson(body),
    );
    this.#unindexed.push({ ...body, id });
    return id;
  }

  /** Does nothing if the person has moved the leaf meanwhile. */
  moveLeaf(chatId: string, from: number | null, to: number): void {
    this.database.run('UPDATE chats SET leaf_id = ? WHERE id = ? AND leaf_id IS ?', to, chatId, from);
  }

  advanceDate(chatId: string, updatedAt: number): void {
    this.database.run('UPDATE chats SET updated_at = max(updated_at, ?) WHERE id = ?', updatedAt, chatId);
  }
}
