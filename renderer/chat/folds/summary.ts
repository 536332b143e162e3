import type { Call } from '#shared/chat/calls';
import type { WebTool } from '#shared/chat/web';
import { count, formatNumber, truncate } from '#shared/text/format';

const NAME_CHARS = 40;

/** As MCP has it, a tool may change anything unless it is labelled read-only. */
export const isRead = ({ labels }: Call): boolean => labels?.readOnly === true;

const times = (amount: number): string =>
  amount === 1 ? '' : amount === 2 ? ' twice' : ` ${formatNumber(amount)} times`;

const nameOf = ({ title, tool }: Call): string => truncate(title || tool, NAME_CHARS);

/** Calls of one tool go by its title, and several kinds of read by their server. */
function phraseOf(calls: Call[]): string[] {
  const [first] = calls;
  if (!first) return [];
  const failed = calls.filter(({ state }) => state === 'failed').length;
  const words = calls.every(({ tool }) => tool === first.tool)
    ? nameOf(first) + times(calls.length)
    : `${count(calls.length, 'read')} from ${truncate(first.server ?? 'Trefoil', NAME_CHARS)}`;
  return [failed > 0 ? `${words} (${formatNumber(failed)} failed)` : words];
}

/** One line for finished calls, such as "Edit File 4 times · 12 reads from files". It names every tool that may have changed anything. */
export function summarise(calls: Call[], webUses: WebTool[] = []): string {
  const changes = Map.groupBy(
    calls.filter((call) => !isRead(call)),
    ({ server = '', tool }) => `${server} ${tool}`,
  );
  const reads = Map.groupBy(calls.filter(isRead), ({ server }) => server);
  const searches = webUses.filter((tool) => tool === 'web_search').length;
  return [
    ...[...changes.values(), ...reads.values()].flatMap(phraseOf),
    ...(searches > 0 ? [`Searched the web${times(searches)}`] : []),
    ...(webUses.length > searches ? [`Fetched ${count(webUses.length - searches, 'page')}`] : []),
  ].join(' · ');
}
