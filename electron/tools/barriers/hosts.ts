import { isNested } from '#shared/json/exact-number';
import { LIMITS } from '#shared/base/limits';
import { isHost } from '#shared/schemas/sandbox';
import type { Evidence } from './evidence';

const WEB_PORTS = ['80', '443'];
const HOST_NAME = /(host(_?name)?|domain)s?$/i;
const NOT_LOOKED_UP = /\b(?:ENOTFOUND|EAI_AGAIN|resolve host:?) ['"]?([\w.-]+\w)/g;

function textsIn(value: unknown, name = '', levels: number = LIMITS.valueDepth): [string, string][] {
  if (typeof value === 'string') return [[name, value.trim()]];
  if (!isNested(value) || levels === 0) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    textsIn(item, Array.isArray(value) ? name : key, levels - 1),
  );
}

/** As the sandbox's list would name it, and with the port that the address means. */
function hostAt(address: string): { host: string; name: string; port: string }[] {
  const url = /^(https?|wss?):\/\/\S+$/i.test(address) && URL.parse(address);
  if (!url) return [];
  const name = url.hostname.replace(/\.$/, '');
  const port = url.port || (url.protocol.endsWith('s:') && url.protocol !== 'ws:' ? '443' : '80');
  const host = WEB_PORTS.includes(port) ? name : `${name}:${port}`;
  return isHost(host) && !host.includes('*') ? [{ host, name, port }] : [];
}

function covers(entry: string, { name, port }: { name: string; port: string }): boolean {
  const [, pattern = '', only = port] = /^(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  return only === port && (pattern.startsWith('*.') ? name.endsWith(pattern.slice(1)) : name === pattern);
}

/**
 * The closed hosts that a failed call met or named. An error often links to a manual, so a host in it counts only
 * if the sandbox has refused that host, or its name could not be looked up.
 */
export function closedHosts(
  { args, error }: Evidence,
  allowed: string[],
  refused: { before: string[]; now: string[] },
): string[] {
  const texts = textsIn(args);
  const addresses = [
    ...texts.map(([name, text]) => (HOST_NAME.test(name) && !text.includes('/') ? `https://${text}` : text)),
    ...Array.from(error.matchAll(NOT_LOOKED_UP), ([, name = '']) => `https://${name}`),
  ];
  const named = addresses.flatMap(hostAt).filter((one) => !allowed.some((entry) => covers(entry, one)));
  const said = [error, ...texts.map(([, text]) => text)].join(' ').toLowerCase();
  const words = new Set(said.match(/(?:\[[a-f\d:]+\]|[\w-]+(?:\.[\w-]+)*)(?::\d+)?/g));
  const isMentioned = (host: string): boolean =>
    words.has(host) || WEB_PORTS.some((port) => words.has(`${host}:${port}`));
  const met = refused.now.filter((host) => !refused.before.includes(host) || isMentioned(host));
  return [...new Set([...named.map(({ host }) => host), ...met])];
}
