import type { DatabaseSync } from 'node:sqlite';
import type { Call } from '#shared/chat/calls';
import { columnsOf } from '../../activity/columns';
import { rowsOf } from './rows';

const COLUMNS = `
ALTER TABLE calls ADD at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calls ADD is_change INTEGER NOT NULL DEFAULT 1;
ALTER TABLE calls ADD from_view INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calls ADD server TEXT;
ALTER TABLE calls ADD words TEXT NOT NULL DEFAULT '';`;

// calls_by_time holds all that Activity filters by, so that only the rows of one page are ever read.
const INDEXES = `
CREATE INDEX calls_by_time ON calls (at, id, is_change, server, entry_id, chat_id, words);
CREATE INDEX calls_by_server ON calls (server, entry_id, chat_id);
CREATE INDEX calls_by_kind ON calls (chat_id, entry_id, from_view, is_change);`;

// Earlier versions promised to erase the Servers screen's calls, so these are left to go with their scratch chat.
const DISOWN_SCRATCH = 'UPDATE calls SET entry_id = -1 WHERE entry_id = 0';

const FILL = `
  UPDATE calls SET is_change = ?2, from_view = ?3, server = ?4, words = ?5, at = coalesce(
    ?1, (SELECT created_at FROM entries WHERE id = entry_id), (SELECT updated_at FROM chats WHERE id = chat_id), 0)
  WHERE rowid = ?6`;

/** Gives each call the columns that Activity reads. One that has no time takes its entry's. */
export function indexCalls(sqlite: DatabaseSync): void {
  sqlite.exec(COLUMNS + DISOWN_SCRATCH);
  const fill = sqlite.prepare(FILL);
  const filled = Array.from(
    rowsOf<{ row: number; body: Call }>(sqlite, 'SELECT rowid AS row, body FROM calls'),
    ({ row, body }) => [...columnsOf(body), row],
  );
  for (const values of filled) fill.run(...values);
  sqlite.exec(INDEXES);
}
