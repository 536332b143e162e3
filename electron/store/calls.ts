import type { Call } from '#shared/chat/calls';
import type { Part } from '#shared/content/content';
import { Emitter } from '#shared/base/emitter';
import type { Database } from './sqlite/database';

/** Tool calls, which change as they run and so live beside the tree, and the links that Claude was handed. */
export class Calls {
  readonly saved = new Emitter<Call>();

  constructor(private readonly database: Database) {}

  save(call: Call): Call {
    this.database.run(
      'INSERT OR REPLACE INTO calls (id, chat_id, entry_id, state, body) VALUES (?, ?, ?, ?, ?)',
      call.id,
      call.chatId,
      call.entryId,
      call.state,
      call,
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
    return this.#select('chat_id = ? AND entry_id BETWEEN ? AND ?', chatId, firstEntryId, lastEntryId);
  }

  /** A view may poll for hours, so only its latest calls are kept. */
  trimViewCalls({ chatId, entryId, id }: Call, kept: number): void {
    this.database.run(
      `DELETE FROM calls WHERE rowid IN (
         SELECT rowid FROM calls WHERE chat_id = ? AND entry_id = ? AND body ->> 'parent' = ?
         ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
      chatId,
      entryId,
      id,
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

  #select(condition: string, ...values: (string | number)[]): Call[] {
    return this.database
      .all<{ body: Call }>(`SELECT body FROM calls WHERE ${condition}`, ...values)
      .map(({ body }) => body);
  }
}
