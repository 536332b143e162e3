import type { ChatOptions } from './chats';
import type { Database } from './sqlite/database';
import type { EntryBody } from './entries/entry';

export interface WholeChat {
  id: string;
  title: string;
  updatedAt: number;
  pinned: boolean;
  leaf: number | null;
  project?: string;
  options: ChatOptions;
}

/** An entry, with its place in the tree. */
export interface TreeNode {
  id: number;
  parent: number | null;
  at: number;
  body: EntryBody;
}

/** Reads and writes chats with all their branches, for import and export. It tells no listener. */
export class WholeChats {
  constructor(private readonly database: Database) {}

  /** Blank chats too, since they hold drafts. */
  ids(): string[] {
    return this.database
      .all<{ id: string }>('SELECT id FROM chats WHERE NOT deleted ORDER BY updated_at')
      .map(({ id }) => id);
  }

  find(id: string): WholeChat | 'deleted' | undefined {
    const row = this.database.get<
      Omit<WholeChat, 'pinned' | 'options' | 'project'> & {
        pinned: number;
        deleted: number;
        project: string | null;
        body: ChatOptions;
      }
    >(
      'SELECT id, title, updated_at AS updatedAt, pinned, leaf_id AS leaf, project_id AS project, options AS body, deleted FROM chats WHERE id = ?',
      id,
    );
    if (!row) return undefined;
    const { deleted, pinned, project, body, ...chat } = row;
    if (deleted) return 'deleted';
    return { ...chat, pinned: pinned === 1, project: project ?? undefined, options: body };
  }

  /** Parents come before their children. */
  tree(chatId: string): TreeNode[] {
    return this.database.all(
      'SELECT id, parent_id AS parent, created_at AS at, body FROM entries WHERE chat_id = ? ORDER BY id',
      chatId,
    );
  }

  links(chatId: string): { uri: string; server: string }[] {
    return this.database.all('SELECT uri, server FROM links WHERE chat_id = ?', chatId);
  }

  create({ id, title, updatedAt, pinned, project, options }: Omit<WholeChat, 'leaf'>): void {
    this.database.run(
      `INSERT INTO chats (id, title, updated_at, pinned, project_id, options) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT DO UPDATE SET title = ?2, updated_at = ?3, pinned = ?4, project_id = ?5, options = ?6`,
      id,
      title,
      updatedAt,
      Number(pinned),
      project ?? null,
      options,
    );
  }

  add(chatId: string, parent: number | null, at: number, body: EntryBody): number {
    return this.database.run(
      'INSERT INTO entries (chat_id, parent_id, created_at, kind, body) VALUES (?, ?, ?, ?, ?)',
      chatId,
      parent,
      at,
      body.kind,
      body,
    );
  }

  moveLeaf(chatId: string, leaf: number): void {
    this.database.run('UPDATE chats SET leaf_id = ? WHERE id = ?', leaf, chatId);
  }

  advanceDate(chatId: string, updatedAt: number): void {
    this.database.run('UPDATE chats SET updated_at = max(updated_at, ?) WHERE id = ?', updatedAt, chatId);
  }
}
