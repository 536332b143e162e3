import type { Usage } from '#shared/chat/chat';
import { addUse, type ModelUse } from '#shared/model/spending';
import type { Database } from './sqlite/database';

export interface Charge {
  /** Absent for a server's sampling outside any chat. */
  chatId?: string;
  at: number;
  use: ModelUse;
}

/** A reply that was stored before tallies were kept. */
export interface EarlierReply {
  chatId: string;
  at: number;
  provider: string | null;
  model: string;
  usage: Usage;
}

const TOPIC = 'tallies';
const UNREAD = 'newest-unread-entry';

// A reply with `turnUses` was tallied when it came.
const EARLIER_REPLIES = `
  SELECT chat_id AS chatId, created_at AS at, body ->> 'provider' AS provider, body ->> 'model' AS model,
    body -> 'usage' AS usage
  FROM entries WHERE id > ? AND id <= ? AND kind = 'assistant'
    AND iif(json_valid(body), body ->> 'usage' IS NOT NULL AND body ->> 'turnUses' IS NULL, 0)`;

/** By the local calendar. */
export function monthOf(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${date.getMonth() + 1}`;
}

/** Tokens used, by provider and model. A chat's tally is in its own row, and is erased with it. A month's names no chat. */
export class Tallies {
  constructor(private readonly database: Database) {}

  ofChat(chatId: string): ModelUse[] {
    return this.#uses(
      "SELECT options -> 'uses' AS uses FROM chats WHERE id = ? AND json_valid(options)",
      chatId,
    );
  }

  ofMonth(month: string): ModelUse[] {
    return this.#uses('SELECT value AS uses FROM remembered WHERE topic = ? AND key = ?', TOPIC, month);
  }

  add(charges: Charge[]): void {
    const sum = (before: ModelUse[], added: Charge[]): string =>
      JSON.stringify(added.map(({ use }) => use).reduce(addUse, before));
    this.database.transaction(() => {
      for (const [month, added] of Map.groupBy(charges, ({ at }) => monthOf(at)))
        this.#remember(month, sum(this.ofMonth(month), added));
      for (const [chatId, added] of Map.groupBy(charges, (charge) => charge.chatId))
        if (chatId)
          this.database.run(
            "UPDATE chats SET options = json_set(options, '$.uses', json(?)) WHERE id = ? AND json_valid(options)",
            sum(this.ofChat(chatId), added),
            chatId,
          );
    });
  }

  /** Entries are searched for earlier replies once, from the newest down. This is 0 when all have been. */
  newestUnread(): number {
    const row = this.database.get<{ id: string | number | null }>(
      'SELECT coalesce((SELECT value FROM remembered WHERE topic = ? AND key = ?), (SELECT max(id) FROM entries)) AS id',
      TOPIC,
      UNREAD,
    );
    return Number(row?.id ?? 0);
  }

  markReadAbove(entryId: number): void {
    this.#remember(UNREAD, String(entryId));
  }

  earlierReplies(above: number, upTo: number): EarlierReply[] {
    return this.database
      .all<Omit<EarlierReply, 'usage'> & { usage: string }>(EARLIER_REPLIES, above, upTo)
      .map((row) => ({ ...row, usage: JSON.parse(row.usage) as Usage }));
  }

  #uses(sql: string, ...values: string[]): ModelUse[] {
    const uses = this.database.get<{ uses: string | null }>(sql, ...values)?.uses;
    return uses ? (this.database.parse(uses) as ModelUse[]) : [];
  }

  #remember(key: string, value: string): void {
    this.database.run('INSERT OR REPLACE INTO remembered VALUES (?, ?, ?)', TOPIC, key, value);
  }
}
