import type { Found } from '#shared/chat';
import type { Database } from './database';
import type { Entry, EntryBody } from './entry';
import { fold, snippetOf } from './search-text';

const RESULTS = 20;
const QUERY_CHARS = 200;

/** What was said in an entry. Tool results and the content of attachments are not searched. */
function wordsOf(entry: EntryBody): string[] {
  if (entry.kind === 'user') return [entry.text, ...entry.attachments.map(({ name }) => name)];
  if (entry.kind === 'assistant')
    return entry.blocks.flatMap((block) => (block.type === 'text' ? [block.text] : []));
  if (entry.kind !== 'prompt') return [];
  return [
    entry.name,
    ...entry.messages.flatMap(({ parts }) =>
      parts.flatMap((part) => (part.kind === 'text' ? [part.text] : [])),
    ),
  ];
}

const isIndexable = (term: string): boolean => /^.{3}/u.test(term);
const quoted = (term: string): string => `"${term.replaceAll('"', '""')}"`;

/** The index knows runs of three characters, so a pair is looked for with whatever may follow it. */
function pairQuery(pair: string): string {
  const followers = Array.from({ length: 95 }, (_, index) => fold(String.fromCharCode(32 + index)));
  return `(${[...new Set([...followers, '\u0001'])].map((next) => quoted(pair + next)).join(' OR ')})`;
}

/** Full-text search over every chat. It matches anywhere in a word, so that it works for code and for any script. */
export class Search {
  constructor(private readonly database: Database) {}

  add(entry: Entry): void {
    const text = wordsOf(entry).join('\n');
    if (text !== '')
      this.database.run('INSERT INTO search (rowid, text) VALUES (?, ?)', entry.id, `${fold(text)} `);
  }

  removeChat(chatId: string): void {
    this.database.run('DELETE FROM search WHERE rowid IN (SELECT id FROM entries WHERE chat_id = ?)', chatId);
  }

  /** The newest messages that hold every word of the query. Nothing in it is an operator. */
  find(query: string): Found[] {
    const terms = fold(query.slice(0, QUERY_CHARS).toWellFormed())
      .split(' ')
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
    const [longest = ''] = terms;
    if (!/^.{2}/u.test(longest)) return [];
    const indexed = terms.filter(isIndexable);
    const rows = this.database.all<Omit<Found, 'snippet' | 'matches'> & { body: string }>(
      `SELECT chats.id AS chatId, title, entries.id AS entryId, body
       FROM search CROSS JOIN entries ON entries.id = search.rowid CROSS JOIN chats ON chats.id = chat_id
       WHERE search MATCH ? AND NOT deleted AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(text, value) = 0)
       ORDER BY search.rowid DESC LIMIT ?`,
      indexed.length > 0 ? indexed.map(quoted).join(' ') : pairQuery(longest),
      JSON.stringify(terms.filter((term) => !isIndexable(term))),
      RESULTS,
    );
    return rows.map(({ body, ...row }) => ({
      ...row,
      ...snippetOf(wordsOf(JSON.parse(body) as EntryBody).join('\n'), terms),
    }));
  }
}
