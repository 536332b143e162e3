import type { DatabaseSync } from 'node:sqlite';
import type { Notice } from '#shared/chat/chat';
import { stringifyJson } from '#shared/json/exact-json';
import { NO_ENTRY } from '../calls';

const GAP: Notice = {
  kind: 'notice',
  tone: 'error',
  text: 'One or more messages were lost here, when Trefoil’s database was damaged.',
  remedies: [],
  isGap: true,
};

const ADOPT_ORPHANS = `
  INSERT OR IGNORE INTO chats (id, title, updated_at, leaf_id)
  SELECT chat_id, 'Recovered chat', max(created_at), max(id) FROM entries GROUP BY chat_id`;

// The Servers screen's calls have no entry, and their chat is never listed.
const MEND_CALLS = `
  INSERT OR IGNORE INTO chats (id, updated_at, deleted) SELECT chat_id, 0, 1 FROM calls WHERE entry_id = ${NO_ENTRY};
  DELETE FROM calls WHERE entry_id != ${NO_ENTRY} AND entry_id NOT IN (SELECT id FROM entries)`;

// A notice takes the id of each lost entry that something points to. It follows the chat's last entry before it.
const FILL_GAPS = `
  INSERT OR IGNORE INTO entries
  SELECT lost.id, lost.chat_id, (SELECT max(id) FROM entries WHERE chat_id = lost.chat_id AND id < lost.id), at, 'notice', ?
  FROM (
    SELECT parent_id AS id, chat_id, created_at AS at FROM entries UNION ALL SELECT leaf_id, id, updated_at FROM chats
  ) AS lost
  WHERE lost.id IS NOT NULL AND lost.id NOT IN (SELECT id FROM entries)
  RETURNING (SELECT title FROM chats WHERE chats.id = chat_id AND NOT deleted) AS title, chat_id`;

// A chat's row that came from the daily copy does not know of the messages since.
const ADVANCE_LEAVES = `
  UPDATE chats SET leaf_id = (SELECT max(id) FROM entries WHERE chat_id = chats.id)
  WHERE EXISTS (SELECT 1 FROM entries WHERE chat_id = chats.id AND parent_id IS chats.leaf_id)`;

/** Deals with each row whose owner was lost as its foreign key would have. */
function releaseOrphans(sqlite: DatabaseSync): void {
  const orphans = sqlite.prepare(`
    SELECT fault."table", fault.rowid AS row, key."from", key.on_delete AS action
    FROM pragma_foreign_key_check AS fault JOIN pragma_foreign_key_list(fault."table") AS key ON key.id = fault.fkid`);
  for (const { table, row = null, from, action } of orphans.all()) {
    const change =
      action === 'SET NULL'
        ? `UPDATE ${String(table)} SET ${String(from)} = NULL`
        : `DELETE FROM ${String(table)}`;
    sqlite.prepare(`${change} WHERE rowid = ?`).run(row);
  }
}

/** Makes every chat open and go on, whatever rows were lost. Gives the titles of those that lack messages. */
export function mendChats(sqlite: DatabaseSync): string[] {
  sqlite.exec(`${ADOPT_ORPHANS}; ${MEND_CALLS}`);
  releaseOrphans(sqlite);
  const gaps = sqlite.prepare(FILL_GAPS).all(stringifyJson(GAP));
  sqlite.exec(ADVANCE_LEAVES);
  return [...new Map(gaps.map((gap) => [gap.chat_id, gap.title])).values()].filter(
    (title) => typeof title === 'string',
  );
}
