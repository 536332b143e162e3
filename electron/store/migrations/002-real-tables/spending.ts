import type { DatabaseSync } from 'node:sqlite';
import type { ModelUse } from '#shared/model/spending';
import type { AssistantMessage } from '../../entries/entry';
import { type Charge, columnsOf, monthOf } from '../../spending';
import { rowsOf } from './rows';

// Replies that were stored before tallies were kept, and that no launch has counted since.
const UNCOUNTED = `
  SELECT chat_id AS chatId, created_at AS at, body FROM entries
  WHERE kind = 'assistant' AND id <= coalesce(
    (SELECT CAST(value AS INTEGER) FROM remembered WHERE topic = 'tallies' AND key = 'newest-unread-entry'), id)`;
const MONTHS =
  "SELECT key, value AS body FROM remembered WHERE topic = 'tallies' AND key != 'newest-unread-entry'";

/** A chat's tally and a month's were kept apart, so each becomes rows that count towards only the one. */
export function convertSpending(sqlite: DatabaseSync): void {
  const insert = sqlite.prepare('INSERT INTO spending VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const add = (charge: Charge): unknown => insert.run(...columnsOf(charge));
  const chats = rowsOf<{ id: string; body: { uses?: ModelUse[] } }>(
    sqlite,
    'SELECT id, options AS body FROM chats',
  );
  // An imported tally may lack the cache's counts.
  const uncached = { cacheRead: 0, cacheWrite: 0 };
  for (const { id, body } of chats)
    for (const use of body.uses ?? []) add({ chatId: id, use: { ...uncached, ...use } });
  for (const { key, body } of rowsOf<{ key: string; body: ModelUse[] }>(sqlite, MONTHS))
    for (const use of body) add({ month: key, use });
  for (const { chatId, at, body } of rowsOf<{ chatId: string; at: number; body: AssistantMessage }>(
    sqlite,
    UNCOUNTED,
  )) {
    const { provider = 'default', model, usage, turnUses } = body;
    if (usage && !turnUses)
      add({ chatId, month: monthOf(at), use: { provider, model, claude: model, requests: 1, ...usage } });
  }
}
