import { messageOf, Problem } from '#shared/base/failure';
import { count, formatNumber, isBlank } from '#shared/text/format';
import { asString } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { tablesOn } from '../../store/entries/entry';
import { shownCell } from '../../content/tables/table';
import { outlineOf, QUERY_TOOL, type Tables } from '../../content/tables/tables';
import { headWithin, textTokens } from '../../content/tokens';
import type { ToolDefinition } from '../../servers/catalog';
import {
  type Capability,
  type ChatFacts,
  textResult,
  type Tool,
  type ToolResult,
} from '../../tools/capability';

export const QUERY: ToolDefinition = {
  name: QUERY_TOOL,
  title: 'Query tables',
  description:
    'Runs one SQLite SELECT over the tables that were named in this conversation. Never estimate from a sample. ' +
    'sum() is exact to 15 digits, and decimal_sum() to any length. It also has median(x), percentile(x, 0 to 100), stddev(x) and stddev_pop(x). ' +
    'If a caution bears on the answer, tell the user; ' +
    'if a column is ambiguous, ask. Without sql, it gives the outlines again.',
  inputSchema: { type: 'object', properties: { sql: { type: 'string', maxLength: 20_000 } } },
  labels: { readOnly: true },
  meta: {},
};

const RESULT_TOKENS = 8_000;
/** The rest of the output limit is left for cautions. */
const ROWS_SHARE = 0.7;

/** For `catch`: a query that names no known table is told which there are. */
export const namingTables =
  (names: string[]) =>
  (error: unknown): never => {
    if (!messageOf(error).includes('no such table')) throw error;
    throw new Problem(`${messageOf(error)}. The tables are: ${names.join(', ') || 'none'}.`);
  };

async function answer(
  engine: Tables,
  chat: ChatFacts,
  sql: string,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { lines, columns, rows, name, cautions } = await engine
    .query({ chatId: chat.id, signal }, sql)
    .catch(namingTables(tablesOn(chat.path)));
  const tokens = Math.min(RESULT_TOKENS, chat.scope.outputTokens * ROWS_SHARE);
  let room = tokens;
  const fitting = lines.filter((line) => (room -= textTokens(`${line}\n`)) >= 0).length;
  const whole = Math.max(0, fitting - 1);
  // A first row that is too long by itself is cut, rather than left out.
  const text = headWithin(lines.slice(0, Math.max(2, fitting)).join('\n'), tokens);
  const size = name
    ? `${count(rows.length, 'row')}, kept as ${name}.`
    : `The result is over the limit of ${formatNumber(LIMITS.queryRows)} rows or ${formatNumber(LIMITS.queryChars)} characters.`;
  const isCut = fitting < lines.length || !name;
  const advice = isCut
    ? ` Shown in full: ${count(whole, 'row')}. Aggregate, or use LIMIT, OFFSET or substr().`
    : '';
  const warnings = cautions.map((caution) => `Caution: ${caution}`);
  const extent = `The first ${formatNumber(whole)} of ${name ? '' : 'more than '}${count(rows.length, 'row')}. Copy and Save take them all.`;
  return {
    ...textResult([text, '', size + advice, ...warnings].join('\n')),
    grid: {
      header: columns,
      rows: rows.slice(0, whole).map((row) => row.map(shownCell)),
      everyRow: isCut ? (name ? `SELECT * FROM ${name}` : sql) : undefined,
      typedRows: isCut ? undefined : `SELECT * FROM ${name}`,
      note: [...(isCut ? [extent] : []), ...warnings].join('\n'),
    },
  };
}

/** SQL over a chat's tables. */
export function tables({ tables: engine }: { tables: Tables }): Capability {
  const query = (chat: ChatFacts): Tool => ({
    definition: QUERY,
    consent: 'unless-a-rule-objects',
    run(args, { signal, files }) {
      const sql = asString(args.sql) ?? '';
      if (!isBlank(sql)) return answer(engine, chat, sql, signal);
      // If the SQL came under a wrong argument name, answering with outlines would look like its result.
      if (Object.keys(args).some((name) => name !== 'sql'))
        throw new Problem('Put the query in "sql", which is the only argument.');
      return textResult(...files.tables(tablesOn(chat.path)).map(outlineOf));
    },
  });
  return {
    name: 'Tables',
    definitions: [QUERY],
    tools: (chat) => (tablesOn(chat.path).length > 0 ? [query(chat)] : []),
    guidance: () =>
      'To chart a table or a query’s result, name it rather than copy its rows: "data": {"name": "…"}.',
  };
}
