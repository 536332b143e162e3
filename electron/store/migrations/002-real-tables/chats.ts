import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { Call } from '#shared/chat/calls';
import type { Chip } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import { Blobs } from '../../blobs';
import type { EntryBody } from '../../entries/entry';
import { rowsOf } from './rows';
import { OldChat } from './shapes';

const CHIP_LISTS = `
  SELECT NULL AS outgoing, chips AS body FROM drafts WHERE chat_id = ?1
  UNION ALL SELECT id, chips FROM outgoing WHERE chat_id = ?1`;
const UNFINISHED_CALLS = "SELECT body FROM calls WHERE chat_id = ? AND state != 'done'";
const CHIP_ROWS = "SELECT value AS body FROM remembered WHERE topic = 'chips/' || ?";

function convertChips(sqlite: DatabaseSync, chatId: string, chat: OldChat): void {
  const insert = sqlite.prepare('INSERT OR IGNORE INTO chips VALUES (NULL, ?, ?, ?, ?)');
  const rows = new Map(rowsOf<{ body: Chip }>(sqlite, CHIP_ROWS, chatId).map(({ body }) => [body.id, body]));
  // A list held either whole chips, or the ids of rows. Where there are both, the row is newer.
  const whole = (listed: string | Chip): Chip | [] =>
    typeof listed === 'string' ? (rows.get(listed) ?? []) : (rows.get(listed.id) ?? listed);
  for (const { outgoing, body } of rowsOf<{ outgoing: number | null; body: (string | Chip)[] }>(
    sqlite,
    CHIP_LISTS,
    chatId,
  ))
    for (const chip of chat.chips(body.flatMap(whole)))
      insert.run(chatId, outgoing, chip.id, stringifyJson(chip));
}

/** Converts each chat's tables, entries, calls and chips. */
export function convertChats(sqlite: DatabaseSync, home: string): void {
  const blobs = new Blobs(join(home, 'blobs'));
  const addFile = sqlite.prepare('INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?, ?)');
  const update = sqlite.prepare('UPDATE entries SET body = ?1 WHERE id = ?2 AND body != ?1');
  const updateCall = sqlite.prepare('UPDATE calls SET body = ? WHERE id = ?');
  for (const { id: chatId } of sqlite.prepare('SELECT id FROM chats WHERE NOT deleted').all() as {
    id: string;
  }[]) {
    const chat = new OldChat(chatId, blobs);
    for (const { name, blob, format, outline = null } of chat.tables)
      addFile.run(chatId, name, blob, format, outline);
    const entries = [
      ...rowsOf<{ id: number; body: EntryBody }>(
        sqlite,
        'SELECT id, body FROM entries WHERE chat_id = ?',
        chatId,
      ),
    ];
    for (const { id, body } of entries) update.run(stringifyJson(chat.entry(body)), id);
    for (const { body } of [...rowsOf<{ body: Call }>(sqlite, UNFINISHED_CALLS, chatId)])
      updateCall.run(stringifyJson(chat.call(body)), body.id);
    convertChips(sqlite, chatId, chat);
  }
}
