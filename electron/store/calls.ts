import { CHILD_PAGE } from '#shared/scripts/script';
import { type Call, isOpen, isScripted } from '#shared/chat/calls';
import { RECALL_TOOL } from '#shared/chat/memory';
import type { BlobId, Part } from '#shared/content/content';
import { Emitter } from '#shared/base/emitter';
import { columnsOf } from './activity/columns';
import type { Database } from './sqlite/database';

/** The entry of a call from the Servers screen, which belongs to no message. */
export const NO_ENTRY = 0;

const SHOWN_VIEW_CALLS = 100;

// A call with no time of its own keeps the one at which it was first saved. If it arrives ended, it takes its entry's.
const SAVE = `
  INSERT OR REPLACE INTO calls (id, chat_id, entry_id, state, body, at, is_change, from_view, server, words, script_id)
  VALUES (?1, ?2, ?3, ?4, ?5, coalesce(
    ?6, (SELECT at FROM calls WHERE id = ?1), (SELECT created_at FROM entries WHERE id = ?3 AND NOT ?11), ?12
  ), ?7, ?8, ?9, ?10, ?13)`;

const SHOWN = `rowid IN (
  SELECT row FROM (
    SELECT rowid AS row, from_view, row_number() OVER (PARTITION BY entry_id, from_view ORDER BY rowid DESC) AS place
    FROM calls INDEXED BY calls_by_kind WHERE chat_id = ? AND script_id IS NULL AND entry_id BETWEEN ? AND ?
  ) WHERE NOT from_view OR place <= ${SHOWN_VIEW_CALLS})`;

export type Effect = Call & { answer: string | null };

/** Tool calls, which change as they run and so live beside the tree, and the links that Claude was handed. */
export class Calls {
  readonly saved = new Emitter<Call>();

  constructor(private readonly database: Database) {}

  save(call: Call): Call {
    this.database.run(
      SAVE,
      call.id,
      call.chatId,
      call.entryId,
      call.state,
      call,
      ...columnsOf(call),
      Number(isOpen(call)),
      Date.now(),
      (isScripted(call) && call.parent) || null,
    );
    this.database.afterCommit(() => this.saved.emit(call));
    return call;
  }

  /** Tells listeners of a change that is not worth a write, or that is still waiting for one. */
  announce(call: Call): void {
    this.saved.emit(call);
  }

  get(chatId: string, id: string): Call | undefined {
    return this.#select('id = ? AND chat_id = ?', id, chatId)[0];
  }

  /** The call that Claude knows by this id, if its result was cut. An import gives calls new ids. */
  cut(chatId: string, id: string): Call | undefined {
    const own = this.get(chatId, id);
    if (own?.outcome?.overflow && !own.formerId) return own;
    return this.#select("chat_id = ? AND body ->> 'formerId' = ?", chatId, id)[0];
  }

  between(chatId: string, firstEntryId: number, lastEntryId: number): Call[] {
    return this.#select(
      'chat_id = ? AND entry_id BETWEEN ? AND ? ORDER BY entry_id, rowid',
      chatId,
      firstEntryId,
      lastEntryId,
    );
  }

  /** As `between`, but without scripts' calls and with only the latest of views', of which there may be any number. */
  shownBetween(chatId: string, firstEntryId: number, lastEntryId: number): Call[] {
    return this.#select(SHOWN, chatId, firstEntryId, lastEntryId);
  }

  /** Some of a script's calls, in the order in which they began. */
  childPage(chatId: string, scriptId: string, from: number): Call[] {
    const page = `SELECT rowid FROM calls WHERE script_id = ?2 ORDER BY at, rowid LIMIT ${CHILD_PAGE} OFFSET ?3`;
    return this.#select(`rowid IN (${page}) AND +chat_id = ?1 ORDER BY at, rowid`, chatId, scriptId, from);
  }

  childrenOf({ chatId, id }: Call): Call[] {
    return this.#select('script_id = ? AND +chat_id = ? ORDER BY at, rowid', id, chatId);
  }

  /** A script's calls to servers, apart from reads that succeeded. Of a result, each has only the start. */
  effectsOf(chatId: string, scriptId: string): Effect[] {
    return this.database
      .all<{ body: Call; answer: string | null }>(
        `SELECT json_remove(body, '$.outcome', '$.changes') AS body, substr(body ->> '$.outcome.parts[0].text', 1, 150) AS answer FROM calls
         WHERE script_id = ? AND +chat_id = ? AND (is_change OR state != 'done') AND server IS NOT NULL ORDER BY at, rowid`,
        scriptId,
        chatId,
      )
      .map(({ body, answer }) => ({ ...body, answer }));
  }

  /** Where a script's results are stored. A row gets a higher number whenever it is saved, so `after` finds what is new. */
  resultsOf(scriptId: string, after?: number): { row: number; name: string; raw: BlobId }[] {
    return this.database.all(
      `SELECT rowid AS row, coalesce(body ->> 'title', body ->> 'tool') AS name, body ->> '$.outcome.raw' AS raw
       FROM calls WHERE ${after === undefined ? '' : '+'}script_id = ? AND rowid > ? AND raw IS NOT NULL ORDER BY rowid`,
      scriptId,
      after ?? 0,
    );
  }

  /** The calls that changed files, in any branch, apart from those of these entries. */
  changing(chatId: string, exceptEntries: number[] = []): Call[] {
    const candidates = `SELECT rowid FROM calls INDEXED BY calls_by_kind
      WHERE chat_id = ? AND is_change AND entry_id NOT IN (SELECT value FROM json_each(?))`;
    return this.#select(
      `rowid IN (${candidates}) AND body -> 'changes' IS NOT NULL ORDER BY at`,
      chatId,
      exceptEntries,
    );
  }

  /** The calls in one chat that kept this note. */
  keeping(chatId: string, noteId: string): Call[] {
    return this.#select(
      "chat_id = ? AND script_id IS NULL AND body ->> '$.outcome.note.id' = ? AND body ->> '$.outcome.note.action' = 'kept'",
      chatId,
      noteId,
    );
  }

  /** The calls, in any chat, that read from these chats. */
  recalling(chatIds: string[]): Call[] {
    return this.#select(
      `rowid IN (SELECT rowid FROM calls INDEXED BY calls_by_time WHERE words GLOB '${RECALL_TOOL} *') AND EXISTS (
         SELECT 1 FROM json_each(body, '$.outcome.recalled') WHERE value ->> 'chatId' IN (SELECT value FROM json_each(?)))`,
      chatIds,
    );
  }

  /** A view may poll for hours, so only the latest reads of an entry's views are kept. A change is never dropped. */
  trimViewReads({ chatId, entryId }: Call, kept: number): void {
    this.database.run(
      `DELETE FROM calls WHERE rowid IN (
         SELECT rowid FROM calls WHERE chat_id = ? AND script_id IS NULL AND entry_id = ? AND from_view = 1 AND is_change = 0
         ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
      chatId,
      entryId,
      kept,
    );
  }

  unfinished(): Call[] {
    return this.#select("state IN ('queued', 'asking', 'running')");
  }

  recordLinks(chatId: string, parts: Part[]): void {
    const links = parts.filter((part) => part.kind === 'link');
    if (links.length === 0) return;
    this.database.transaction(() => {
      for (const { uri, server } of links)
        this.database.run('INSERT OR IGNORE INTO links VALUES (?, ?, ?)', chatId, uri, server);
    });
  }

  linkIssuers(chatId: string, uri: string): string[] {
    return this.database
      .all<{ server: string }>('SELECT server FROM links WHERE chat_id = ? AND uri = ?', chatId, uri)
      .map(({ server }) => server);
  }

  #select(condition: string, ...values: (string | number | (string | number)[])[]): Call[] {
    return this.database
      .all<{ body: Call }>(`SELECT body FROM calls WHERE ${condition}`, ...values)
      .map(({ body }) => body);
  }
}
