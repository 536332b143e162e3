import { messageOf, Problem } from '#shared/base/failure';
import { count, formatNumber, isBlank } from '#shared/text/format';
import { asString, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Block } from '#shared/content/content';
import { outlinedIn, QUERY_TOOL, type Tables } from '../../content/tables/tables';
import { headWithin, textTokens } from '../../content/tokens';
import type { ToolDefinition } from '../../servers/catalog';
import type { Blobs } from '../../store/blobs';
import type { ApiTool, Entry } from '../../store/entries/entry';
import type { Store } from '../../store/store';
import type { ScopeOf } from '../scope';
import type { Target } from '../target';

export const QUERY: ApiTool = {
  name: QUERY_TOOL,
  description:
    'Runs one SQLite SELECT over the tables that were outlined in this conversation. Never estimate from a sample. ' +
    'sum() is exact to 15 digits, and decimal_sum() to any length. If a caution bears on the answer, tell the user; ' +
    'if a column is ambiguous, ask. Without sql, it gives the outlines again.',
  input_schema: { type: 'object', properties: { sql: { type: 'string', maxLength: 20_000 } } },
};

export const QUERY_TITLE = 'Query tables';

const DEFINITION: ToolDefinition = {
  name: QUERY.name,
  title: QUERY_TITLE,
  inputSchema: QUERY.input_schema,
  labels: { readOnly: true },
  meta: {},
};

const RESULT_TOKENS = 8_000;
/** The rest of the output limit is left for cautions. */
const ROWS_SHARE = 0.7;

function blocksOf(entry: Entry): Block[] {
  if (entry.kind === 'user') return entry.attachments.flatMap(({ blocks }) => blocks);
  if (entry.kind === 'prompt') return entry.messages.flatMap(({ blocks }) => blocks);
  return entry.kind === 'results' ? entry.results.flatMap(({ blocks }) => blocks) : [];
}

/** For the path that ends at an entry. Entries never change, and this is asked several times for every request. */
const outlinedUpTo = new WeakMap<Entry, string[]>();

/** The tables that Claude has been told of, even before a summary. */
export function tablesOn(path: readonly Entry[], blobs: Blobs): string[] {
  const textOf = (block: Block): string => {
    if (block.type === 'text') return block.text;
    return block.type === 'stored-text' && blobs.has(block.blob) ? blobs.text(block.blob) : '';
  };
  const namesIn = (entry: Entry): string[] => blocksOf(entry).map(textOf).flatMap(outlinedIn);
  const lastKnown = path.findLastIndex((entry) => outlinedUpTo.has(entry));
  let names: string[] = [];
  for (const entry of path.slice(Math.max(0, lastKnown))) {
    names = outlinedUpTo.get(entry) ?? [...new Set([...names, ...namesIn(entry)])];
    outlinedUpTo.set(entry, names);
  }
  return names;
}

/** The built-in tool that runs SQL over a chat's large tables. */
export class TableQueries {
  constructor(
    private readonly store: Store,
    private readonly tables: Tables,
    private readonly scopeOf: ScopeOf,
  ) {}

  target(chatId: string): Target {
    return {
      definition: DEFINITION,
      run: async (args, { signal }): Promise<JsonObject> => {
        const sql = asString(args.sql) ?? '';
        // If the SQL came under a wrong argument name, answering with outlines would look like its result.
        if (isBlank(sql) && Object.keys(args).some((name) => name !== 'sql'))
          throw new Problem('Put the query in "sql", which is the only argument.');
        const texts = isBlank(sql) ? this.#outlines(chatId) : await this.#answer(chatId, sql, signal);
        return { content: texts.map((text) => ({ type: 'text', text })) };
      },
    };
  }

  #names(chatId: string): string[] {
    return tablesOn(this.store.entries.path(chatId), this.store.blobs);
  }

  #outlines(chatId: string): string[] {
    const outlines = this.tables.outlines(chatId, this.#names(chatId));
    return outlines.length > 0 ? outlines : ['This conversation has no tables.'];
  }

  async #answer(chatId: string, sql: string, signal?: AbortSignal): Promise<string[]> {
    const { lines, rows, name, cautions } = await this.tables
      .query({ chatId, signal }, sql)
      .catch((error: unknown) => {
        if (!messageOf(error).includes('no such table')) throw error;
        throw new Problem(
          `${messageOf(error)}. The tables are: ${this.#names(chatId).join(', ') || 'none'}.`,
        );
      });
    const tokens = Math.min(RESULT_TOKENS, this.scopeOf(chatId).outputTokens * ROWS_SHARE);
    let room = tokens;
    const fitting = lines.filter((line) => (room -= textTokens(`${line}\n`)) >= 0).length;
    // A first row that is too long by itself is cut, rather than left out.
    const text = headWithin(lines.slice(0, Math.max(2, fitting)).join('\n'), tokens);
    const size = name
      ? `${count(rows.length, 'row')}, kept as ${name}.`
      : `The result is over the limit of ${formatNumber(LIMITS.queryRows)} rows or ${formatNumber(LIMITS.queryChars)} characters.`;
    const cut =
      fitting < lines.length || !name
        ? ` Shown in full: ${count(Math.max(0, fitting - 1), 'row')}. Aggregate, or use LIMIT, OFFSET or substr().`
        : '';
    return [[text, '', size + cut, ...cautions.map((caution) => `Caution: ${caution}`)].join('\n')];
  }
}
