import type { Found } from '#shared/chat/chat';
import { Problem } from '#shared/base/failure';
import { fold } from '#shared/text/fold';
import { LIMITS } from '#shared/base/limits';
import { mapInSlices, pause } from '../../base/pacing';
import type { Database } from '../sqlite/database';
import type { Entry, EntryBody } from '../entries/entry';
import { unlessDamaged } from '../sqlite/faults';
import { handlingOf, SEARCHED_TOOL_CHARS } from '../entries/reply-blocks';
import { snippetOf } from './search-text';
import { TextIndex } from './text-index';

const MOST_HITS = 500;
const FIRST_PER_CHAT = 3;
const QUERY_CHARS = 200;

const HIT = `SELECT entries.id, chat_id AS chatId, entries.created_at AS at FROM entries JOIN chats ON chats.id = chat_id
             WHERE entries.id = ? AND NOT deleted`;

interface Hit {
  id: number;
  chatId: string;
  at: number;
}

/** The searchable text of an entry. A tool's input and result are cut short, and an attachment gives only its name. */
function wordsOf(entry: EntryBody): string[] {
  if (entry.kind === 'user') return [entry.text, ...entry.attachments.map(({ name }) => name)];
  if (entry.kind === 'assistant') return entry.blocks.flatMap((block) => handlingOf(block).searched ?? []);
  if (entry.kind === 'results')
    return entry.results.flatMap(({ blocks: [first] }) =>
      first?.type === 'text' ? [first.text.slice(0, SEARCHED_TOOL_CHARS)] : [],
    );
  if (entry.kind !== 'prompt') return [];
  return [
    entry.name,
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
  readonly #index: TextIndex;
  #searches = 0;

  constructor(private readonly database: Database) {
    this.#index = new TextIndex(database);
  }

  add(entries: Entry[]): void {
    const rows = entries.map((entry) => ({ id: entry.id, text: fold(wordsOf(entry).join('\n')) }));
    this.#index.add(rows.filter(({ text }) => text !== ''));
  }

  /**
   * The newest messages that hold the whole query, then those that hold its every word. Nothing in it is an operator.
   * Each key that is typed starts a search, so one that is still under way when the next starts is stopped, and rejects.
   */
  async find(query: string): Promise<Found[]> {
    const number = ++this.#searches;
    const words = fold(query.slice(0, QUERY_CHARS).toWellFormed()).split(' ').filter(Boolean);
    if (!words.some((word) => /^.{2}/u.test(word))) return [];
    const terms = words.toSorted((a, b) => b.length - a.length);
    const phrase = words.join(' ');
    const checkWanted = (): void => {
      if (number !== this.#searches || !this.database.isOpen) throw new Problem('The search was stopped.');
    };
    const sample = this.#index.sample();
    const whole = new Set(words.length > 1 ? ranked(await this.#hits([phrase], sample, checkWanted)) : []);
    const scattered =
      whole.size < LIMITS.searchResults ? ranked(await this.#hits(terms, sample, checkWanted)) : [];
    const best = [...new Set([...whole, ...scattered])].slice(0, LIMITS.searchResults);
    const found = await mapInSlices(best, (id) => {
      checkWanted();
      return unlessDamaged(() => this.#describe(id, whole.has(id) ? [phrase] : terms)) ?? [];
    });
    return found.flat();
  }

  /** The last stored first. Each is looked up by itself, because one damaged entry would fail a whole join. */
  async #hits(terms: string[], sample: string[], checkWanted: () => void): Promise<Hit[]> {
    const hits: Hit[] = [];
    const take = (id: number): boolean => {
      hits.push(...(unlessDamaged(() => this.database.all<Hit>(HIT, id)) ?? []));
      return hits.length < MOST_HITS;
    };
    const slices = this.#index.scan(terms, sample, take);
    do {
      await pause();
      checkWanted();
    } while (!slices.next().done);
    return hits;
  }

  /** A hit in a tool's result leads to the reply before it, because the call's card there shows the result. */
  #describe(id: number, terms: string[]): Found[] {
    const rows = this.database.all<Omit<Found, 'snippet' | 'matches'> & { body: string }>(
      `SELECT chat_id AS chatId, title, iif(kind = 'results', parent_id, entries.id) AS entryId, body
       FROM entries JOIN chats ON chats.id = chat_id WHERE entries.id = ? AND NOT deleted`,
      id,
    );
    return rows.map(({ body, ...row }) => ({
      ...row,
      ...snippetOf(wordsOf(this.database.parse(body) as EntryBody).join('\n'), terms),
    }));
  }
}
