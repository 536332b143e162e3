import { describeSandbox } from '#shared/servers/sandbox';
import { stringifyJson } from '#shared/json/exact-json';
import type { Connection } from '../../servers/connection';
import type { Situation } from '../../store/entries/entry';

/** Claude is told the time again once it is out by this much. */
const STALE_MS = 120_000;
const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'macOS',
  win32: 'Windows',
  linux: 'Linux',
};

/** In Trefoil's own words, since a server's error is its own text and may hold a secret. */
function whyDown({ status, authorization }: Connection): string | undefined {
  if (status.state === 'ready') return undefined;
  if (status.state === 'off') return 'is switched off';
  if (authorization?.state?.state === 'needed') return 'needs the user to sign in';
  if (status.state === 'starting') return 'is still starting';
  return status.state === 'waiting' ? 'needs a value from the user' : 'has failed';
}

export function situationNow(servers: Connection[], locale: string): Situation {
  return {
    at: Date.now(),
    zone: Temporal.Now.timeZoneId(),
    // Linux may add a modifier, as in `de-DE@euro`, which is no part of a language tag.
    locale: locale.replace(/@.*/, ''),
    system: SYSTEMS[process.platform] ?? process.platform,
    down: servers.flatMap((server) => {
      const why = whyDown(server);
      return why ? [`${stringifyJson(server.name)} ${why}`] : [];
    }),
    sandboxes: servers.flatMap(({ name, config: { launch } }) =>
      'sandbox' in launch && launch.sandbox
        ? [`${stringifyJson(name)}: ${describeSandbox(launch.sandbox, Infinity)}`]
        : [],
    ),
  };
}

/** A format is slow to make, and is needed several times for each request. */
const formats = new Map<string, Intl.DateTimeFormat>();

function timeOf({ at, zone }: Situation): { day: string; text: string } {
  const format = (options: Intl.DateTimeFormatOptions): string => {
    const key = stringifyJson([zone, options]);
    const made = formats.get(key) ?? new Intl.DateTimeFormat('en-GB', { ...options, timeZone: zone });
    formats.set(key, made);
    return made.format(at);
  };
  const day = format({ dateStyle: 'full' });
  const time = format({ hour: '2-digit', minute: '2-digit', timeZoneName: 'longOffset' });
  return { day, text: `It is now ${day}, ${time}, in the time zone ${zone}.` };
}

/** A new setup has today's date, yet stands before messages that may be years old. */
export function aboutOlderMessages(now: Situation, began = now.at): string {
  const { day } = timeOf({ ...now, at: began });
  return day === timeOf(now).day
    ? ''
    : `This chat began on ${day}, so "today" or "tomorrow" in an earlier message may count from another day.`;
}

/** What has changed since Claude was last told, which is nothing if it still knows enough. */
export function news(now: Situation, before?: Situation): string {
  const { day, text } = timeOf(now);
  const isStale =
    !before ||
    Math.abs(now.at - before.at) >= STALE_MS ||
    now.zone !== before.zone ||
    day !== timeOf(before).day;
  const servers =
    now.down.length > 0
      ? `These MCP servers cannot be used at present: ${now.down.join('; ')}. The user can see why on the Servers screen.`
      : 'No MCP server is down now.';
  const sandboxes = now.sandboxes?.length
    ? `These MCP servers run in a sandbox, where other files and hosts seem not to exist until the user allows them: ${now.sandboxes.join('; ')}.`
    : 'No MCP server runs in a sandbox now.';
  const facts = [
    (now.locale !== before?.locale || now.system !== before.system) &&
      `The user’s locale is ${now.locale}, and their computer runs ${now.system}.`,
    now.down.join() !== (before?.down.join() ?? '') && servers,
    (now.sandboxes?.join() ?? '') !== (before?.sandboxes?.join() ?? '') && sandboxes,
  ].filter(Boolean);
  return isStale || facts.length > 0 ? [text, ...facts].join(' ') : '';
}
