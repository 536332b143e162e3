import type { ChatSummary } from '#shared/chat/chat';
import type { Database } from './sqlite/database';

type Row = Omit<ChatSummary, 'pinned' | 'failed'> & { pinned: number; failed: number | null };

const LISTED = `
  SELECT id, title, updated_at AS updatedAt, pinned, options ->> 'project' AS project,
    options ->> 'failedUnseen' AS failed
  FROM chats WHERE leaf_id IS NOT NULL AND NOT deleted`;

function summaryOf({ id, title, updatedAt, project, pinned, failed }: Row): ChatSummary {
  return { id, title, updatedAt, project, pinned: pinned === 1, failed: failed === 1 };
}

/** The chats in the sidebar. Every message changes the list, so only the rows that were written are read again. */
export class ChatList {
  readonly #written = new Set<string>();
  readonly #byId: Map<string, ChatSummary>;

  constructor(private readonly database: Database) {
    this.#byId = new Map(database.all<Row>(LISTED).map((row) => [row.id, summaryOf(row)]));
    database.onWrite('chats', (id) => this.#written.add(id));
  }

  /** Pinned chats first, and then the latest. Do not read this in a transaction, which may yet be rolled back. */
  get all(): ChatSummary[] {
    if (this.#written.size > 0) this.#catchUp();
    return [...this.#byId.values()].sort(
      (a, b) => Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt,
    );
  }

  #catchUp(): void {
    const ids = JSON.stringify([...this.#written]);
    const rows = this.database.all<Row>(`${LISTED} AND id IN (SELECT value FROM json_each(?))`, ids);
    const gone = this.#written.difference(new Set(rows.map(({ id }) => id)));
    for (const id of gone) this.#byId.delete(id);
    for (const row of rows) this.#byId.set(row.id, summaryOf(row));
    this.#written.clear();
  }
}
