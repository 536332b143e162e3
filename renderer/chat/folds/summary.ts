import type { Call, Tally } from '#shared/chat/calls';
import type { WebTool } from '#shared/chat/web';
import { count, formatNumber, truncate } from '#shared/text/format';

const NAME_CHARS = 40;

/** As MCP has it, a tool may change anything unless it is labelled read-only. */
export const isRead = ({ labels }: Pick<Call, 'labels'>): boolean => labels?.readOnly === true;

const times = (amount: number): string =>
  amount === 1 ? '' : amount === 2 ? ' twice' : ` ${formatNumber(amount)} times`;

const nameOf = ({ title, tool }: Tally): string => truncate(title || tool, NAME_CHARS);

const UNUSUAL = {
  asking: 'waiting for you',
  failed: 'failed',
  denied: 'denied',
  cancelled: 'cancelled',
  unknown: 'unknown',
  'never-ran': 'never ran',
};

const total = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);

/** Calls of one tool go by its title, and several kinds of read by their server. */
function phraseOf(tallies: Tally[]): string[] {
  const [first] = tallies;
  if (!first) return [];
  const ended = tallies.flatMap((tally) => Object.entries(tally.ended));
  const amount = total(ended.map(([, some]) => some));
  const unusual = Object.entries(UNUSUAL).flatMap(([state, word]) => {
    const some = total(ended.map(([own, those]) => (own === state ? those : 0)));
    return some > 0 ? `${formatNumber(some)} ${word}` : [];
  });
  const words = tallies.every(({ tool }) => tool === first.tool)
    ? nameOf(first) + times(amount)
    : `${count(amount, 'read')} from ${truncate(first.server ?? 'Trefoil', NAME_CHARS)}`;
  return [unusual.length > 0 ? `${words} (${unusual.join(', ')})` : words];
}

/** Such as "Edit File 4 times · 12 reads from files". It names every tool that may have changed anything. */
export function summariseTallies(tallies: Tally[]): string {
  const changes = Map.groupBy(
    tallies.filter((tally) => !isRead(tally)),
    ({ server = '', tool }) => `${server} ${tool}`,
  );
  const reads = Map.groupBy(tallies.filter(isRead), ({ server }) => server);
  return [...changes.values(), ...reads.values()].flatMap(phraseOf).join(' · ');
}

/** One line for finished calls, and uses of the web. */
export function summarise(calls: Call[], webUses: WebTool[] = []): string {
  const searches = webUses.filter((tool) => tool === 'web_search').length;
  return [
    ...(calls.length > 0
      ? [summariseTallies(calls.map((call) => ({ ...call, ended: { [call.state]: 1 } })))]
      : []),
    ...(searches > 0 ? [`Searched the web${times(searches)}`] : []),
    ...(webUses.length > searches ? [`Fetched ${count(webUses.length - searches, 'page')}`] : []),
  ].join(' · ');
}
