import type { Found } from '#shared/chat/chat';
import { LIMITS } from '#shared/base/limits';
import { fold } from '#shared/text/fold';
import { mapInSlices } from '../../base/pacing';
import type { Blobs } from '../blobs';
import { proseOf } from '../entries/prose';
import type { EntryBody } from '../entries/entry';
import { handlingOf, SEARCHED_TOOL_CHARS } from '../entries/reply-blocks';
import type { Database } from '../sqlite/database';
import { snippetOf } from './search-text';
import type { Indexed, TextIndex } from './text-index';

/** Texts that are added together make one segment of the index, which is far quicker than one each. */
const INDEXED_AT_ONCE = { entries: 500, chars: 60_000 };
/** After a message, its reply comes first. */
const INDEX_DELAY_MS = 1_000;
const MOST_HITS = 500;
const FIRST_PER_CHAT = 3;
const QUERY_CHARS = 200;

const NEXT_ENTRY = 'SELECT id, created_at AS at, body FROM entries WHERE id > ? ORDER BY id LIMIT 1';
/** Files are in the index for Claude's sake. The person finds a document by the reply that wrote it, and not once for each version. */
const HITS = `
  SELECT entries.id, chat_id AS chatId, entries.created_at AS at
  FROM json_each(?) CROSS JOIN entries ON entries.id = value CROSS JOIN chats ON chats.id = chat_id
  WHERE NOT deleted AND kind != 'file' LIMIT ?`;

interface Hit {
  id: number;
  chatId: string;
  at: number;
}

/**
 * The searchable text of an entry. A tool's input and result are cut short, and an attachment gives only its name. What
 * memory or a skill brought in is left out, since it is a copy.
 */
export function wordsOf(entry: EntryBody): string[] {
  if (entry.kind === 'user') return [entry.text, ...entry.attachments.map(({ name }) => name)];
  if (entry.kind === 'assistant') return entry.blocks.flatMap((block) => handlingOf(block).searched ?? []);
  if (entry.kind === 'results')
    return entry.results.flatMap(({ blocks: [first], borrowings, skill }) =>
      first?.type === 'text' && !borrowings && !skill ? [first.text.slice(0, SEARCHED_TOOL_CHARS)] : [],
    );
  if (entry.kind !== 'prompt') return [];
  return [
    entry.name,
    ...Object.values(entry.arguments),
    ...entry.messages.flatMap(({ parts }) =>
      parts.flatMap((part) => (part.kind === 'text' ? [part.text] : [])),
    ),
  ];
}

/** A few from each chat come first. Hits are found in the order of storing, which for an import is not that of their dates. */
function ranked(hits: Hit[]): number[] {
  const byChat = [
    ...Map.groupBy(
      hits.toSorted((a, b) => b.at - a.at),
      ({ chatId }) => chatId,
    ).values(),
  ];
  return [
    ...byChat.flatMap((all) => all.slice(0, FIRST_PER_CHAT)),
    ...byChat.flatMap((all) => all.slice(FIRST_PER_CHAT)),
  ].map(({ id }) => id);
}

/** Full-text search over every chat. It matches anywhere in a word, so that it works for code and for any script. */
export class Search {
  #indexing?: Promise<unknown>;
  #later?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly index: TextIndex,
    private readonly blobs: Blobs,
  ) {
    database.repaired.on(() => index.database.repair());
    index.database.repaired.on(() => this.indexSoon());
  }

  indexSoon(): void {
    clearTimeout(this.#later);
    // A failure is met again, and reported, by the next search.
    this.#later = setTimeout(() => void this.catchUp().catch(() => undefined), INDEX_DELAY_MS).unref();
  }

  /** Indexes the entries that are new. Their ids only ever rise, so the newest in the index says where to go on. */
  async catchUp(): Promise<void> {
    clearTimeout(this.#later);
    await (this.#indexing ??= mapInSlices(this.#unindexed(), ({ after, texts }) =>
      this.index.add(after, texts),
    ).finally(() => (this.#indexing = undefined)));
  }

  /** The newest messages that hold the whole query, then those that hold its every word. Nothing in it is an operator. */
  async find(query: string): Promise<Found[]> {
    const words = fold(query.slice(0, QUERY_CHARS).toWellFormed()).split(' ').filter(Boolean);
    if (!words.some((word) => /^.{2}/u.test(word))) return [];
    const terms = words.toSorted((a, b) => b.length - a.length);
    const phrase = words.join(' ');
    const whole = new Set(words.length > 1 ? ranked(await this.#hits([phrase])) : []);
    const scattered = whole.size < LIMITS.searchResults ? ranked(await this.#hits(terms)) : [];
    const best = [...new Set([...whole, ...scattered])].slice(0, LIMITS.searchResults);
    const { unmarkedAround } = await import('./unmarked');
    return (
      await mapInSlices(best, (id) => this.#describe(id, whole.has(id) ? [phrase] : terms, unmarkedAround))
    ).flat();
  }

  *#unindexed(): Generator<{ after: number; texts: Indexed[] }> {
    const { database, index } = this;
    const { newest } = index;
    // The index is of another database if that was restored from a backup, or moved away.
    if (
      newest &&
      !database.get('SELECT 1 FROM entries WHERE id = ? AND created_at = ?', newest.id, newest.at)
    )
      index.database.repair();
    for (;;) {
      const after = index.newest?.id ?? 0;
      const texts: Indexed[] = [];
      for (let chars = 0; chars < INDEXED_AT_ONCE.chars && texts.length < INDEXED_AT_ONCE.entries;) {
        const next = database.get<{ id: number; at: number; body: EntryBody }>(
          NEXT_ENTRY,
          texts.at(-1)?.id ?? after,
        );
        if (!next) break;
        const text = fold(
          next.body.kind === 'file' ? proseOf(next.body, this.blobs) : wordsOf(next.body).join('\n'),
        );
        texts.push({ id: next.id, at: next.at, text });
        chars += text.length;
      }
      if (texts.length === 0) return;
      yield { after, texts };
    }
  }

  /** The last stored first. */
  async #hits(terms: string[]): Promise<Hit[]> {
    await this.catchUp();
    const { newest } = this.index;
    const hits: Hit[] = [];
    const batches = this.index.holding(terms);
    await mapInSlices(batches, (ids) => {
      hits.push(...this.database.all<Hit>(HITS, ids, MOST_HITS - hits.length));
      if (hits.length === MOST_HITS) batches.return(undefined);
    });
    // If the search itself met damage, the index has been emptied under it.
    return newest && !this.index.newest ? this.#hits(terms) : hits;
  }

  /** A hit in a tool's result leads to the reply before it, because the call's card there shows the result. */
  #describe(id: number, terms: string[], unmarked: (markdown: string, term: string) => string): Found[] {
    const rows = this.database.all<Omit<Found, 'snippet' | 'matches'> & { body: EntryBody }>(
      `SELECT chat_id AS chatId, title, iif(kind = 'results', parent_id, entries.id) AS entryId, entries.created_at AS at, body
       FROM entries JOIN chats ON chats.id = chat_id WHERE entries.id = ? AND NOT deleted`,
      id,
    );
    const [first = ''] = terms;
    return rows.map(({ body, ...row }) => {
      const prose = body.kind === 'assistant' ? unmarked(proseOf(body, this.blobs), first) : '';
      // The hit may be in a call, or in the marks themselves, such as a link's address.
      return { ...row, ...snippetOf(fold(prose).includes(first) ? prose : wordsOf(body).join('\n'), terms) };
    });
  }
}
