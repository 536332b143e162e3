import { stringifyJson } from '#shared/json/exact-json';
import type { ActivityCursor, ActivityFilter, ActivityPage, ActivityRow } from '#shared/chat/activity';
import type { Call } from '#shared/chat/calls';
import { isUndone } from '#shared/chat/changes';
import { NO_ENTRY } from '../calls';
import type { Database } from '../sqlite/database';
import { folded, gistOf, SEARCHED_CHARS } from './columns';

const PAGE_ROWS = 50;

/** The Servers screen's calls are held by chats that are marked as deleted, so that nothing lists them. */
const IN_SIGHT = `(entry_id = ${NO_ENTRY} OR chat_id NOT IN (SELECT id FROM chats WHERE deleted))`;

// Steps through the index from one name to the next, where DISTINCT would read all of it.
const SERVERS = `
  WITH RECURSIVE names (name) AS (
    SELECT min(server) FROM calls
    UNION ALL SELECT (SELECT min(server) FROM calls WHERE server > name) FROM names WHERE name IS NOT NULL
  )
  SELECT name FROM names WHERE EXISTS (SELECT 1 FROM calls WHERE server = name AND ${IN_SIGHT})`;

// Which of these entries are on the chat's path. A parent's id is below its child's, so the walk can stop early.
const ON_PATH = `
  WITH RECURSIVE path (id) AS (
    SELECT leaf_id FROM chats WHERE id = ?1
    UNION ALL SELECT parent_id FROM path JOIN entries USING (id) WHERE parent_id >= ?2
  )
  SELECT id FROM path WHERE id IN (SELECT value FROM json_each(?3))`;

interface Stored {
  at: number;
  chatTitle: string;
  body: Call;
}

export interface Recorded {
  row: ActivityRow;
  call: Call;
}

type Condition = [sql: string, ...values: (string | number | undefined)[]];

/** SQLite's GLOB finds a word several times faster than its `instr`. */
function holding(word: string): Condition {
  const literal = (text: string): string => text.replace(/[*?[]/g, '[$&]');
  // SQLite knows the case of only ASCII letters.
  const inJson = literal(stringifyJson(word).slice(1, -1)).replace(
    /[^\p{ASCII}]/gu,
    (letter) => `[${letter}${letter.toUpperCase()}]`,
  );
  return [
    `(words GLOB ? OR (octet_length(words) >= ${SEARCHED_CHARS - 1} AND lower(body -> 'arguments') GLOB ?))`,
    `*${literal(word)}*`,
    `*${inJson}*`,
  ];
}

function conditionsOf(filter: ActivityFilter, after?: ActivityCursor): Condition[] {
  const words = folded(filter.words ?? '').match(/[^\s\p{Cc}]+/gu) ?? [];
  const all: Condition[] = [
    ['(at, id) < (?, ?)', after?.at, after?.callId],
    ['at >= ?', filter.since],
    ['at < ?', filter.until],
    ['is_change >= ?', Number(filter.changesOnly)],
    ['server = ?', filter.server],
    ...words.map(holding),
    ['chat_id IN (SELECT id FROM chats WHERE project_id = ?)', filter.project],
    [IN_SIGHT],
  ];
  return all.filter((condition) => !condition.includes(undefined));
}

function toRow({ at, chatTitle, body: call }: Stored, onPath: Set<number>): ActivityRow {
  const { id, chatId, entryId, origin, parent, server, tool, title, state, approver, changes = [] } = call;
  const undone = changes.filter(isUndone).length;
  return {
    ...{ at, callId: id, chatId, entryId, origin, parent, server, tool, title, state, approver },
    gist: gistOf(call),
    asked: call.asked ?? [],
    // Trefoil's own tools send nothing anywhere.
    strangers: (server && call.strangers) || [],
    hasChanges: changes.length > 0,
    undone: undone === 0 ? undefined : undone === changes.length ? 'all' : 'some',
    chat: entryId === NO_ENTRY ? undefined : { title: chatTitle, inOtherBranch: !onPath.has(entryId) },
  };
}

/** Reads the calls of every chat and branch as one list, the latest first. It keeps nothing of its own. */
export class ActivityLog {
  constructor(private readonly database: Database) {}

  page(filter: ActivityFilter, after?: ActivityCursor): ActivityPage {
    const found = this.find(filter, PAGE_ROWS + 1, after);
    return {
      rows: found.slice(0, PAGE_ROWS).map(({ row }) => row),
      hasOlder: found.length > PAGE_ROWS,
      servers: this.database.all<{ name: string }>(SERVERS).map(({ name }) => name),
    };
  }

  find(filter: ActivityFilter, most: number, after?: ActivityCursor): Recorded[] {
    const conditions = conditionsOf(filter, after);
    const stored = this.database.all<Stored>(
      `SELECT at, (SELECT title FROM chats WHERE chats.id = chat_id) AS chatTitle, body
       FROM calls INDEXED BY calls_by_time WHERE ${conditions.map(([sql]) => sql).join(' AND ')}
       ORDER BY at DESC, id DESC LIMIT ?`,
      ...conditions.flatMap(([, ...values]) => values.map((value) => value ?? null)),
      most,
    );
    const onPath = this.#entriesOnPath(stored.map(({ body }) => body));
    return stored.map((one) => ({ row: toRow(one, onPath), call: one.body }));
  }

  #entriesOnPath(calls: Call[]): Set<number> {
    const found = [...Map.groupBy(calls, ({ chatId }) => chatId)].flatMap(([chatId, own]) => {
      const ids = own.map(({ entryId }) => entryId);
      return this.database.all<{ id: number }>(ON_PATH, chatId, Math.min(...ids), ids);
    });
    return new Set(found.map(({ id }) => id));
  }
}
