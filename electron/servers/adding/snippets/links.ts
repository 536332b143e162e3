import { existsSync } from 'node:fs';
import { unescape } from 'node:querystring';
import { Problem } from '#shared/base/failure';
import { asObject, type JsonObject, tryParseJson } from '#shared/json/json';
import type { Found } from '../found';
import { pageCaution, withNotes } from './cautions';
import { serversIn } from './dialects';

/** Links hold their JSON as it is, escaped once more, or in base64. */
function jsonIn(text: string): JsonObject {
  const decoded = Buffer.from(text.replaceAll(' ', '+'), 'base64').toString();
  const json = [text, unescape(text), decoded, unescape(decoded)].map(tryParseJson).find(Boolean);
  if (!json) throw new Problem('That install link is damaged or cut short. Copy it again.');
  return asObject(json);
}

function fromGoose(query: URLSearchParams): Found[] {
  // Each of these is a name and a description of the value that belongs there.
  const asked = (key: string): string[][] => query.getAll(key).map((item) => item.split(/=(.*)/));
  const inputs = (key: string): JsonObject | undefined =>
    query.has(key) ? Object.fromEntries(asked(key).map(([id = '']) => [id, `\${input:${id}}`])) : undefined;
  const entry = query.has('url')
    ? { url: query.get('url'), headers: inputs('header') }
    : { command: query.get('cmd'), args: query.getAll('arg'), env: inputs('env') };
  return serversIn({
    ...entry,
    name: query.get('id') ?? query.get('name'),
    inputs: [...asked('env'), ...asked('header')].map(([id, description]) => ({ id, description })),
  });
}

/** The server in another client's install link, or in the web address that leads to one. */
function fromInstallLink(address: string): Found[] | undefined {
  const url = URL.parse(address.replaceAll('&amp;', '&'));
  if (!url) return undefined;
  const { searchParams: query, search, protocol } = url;
  const place = url.host + url.pathname;
  const target = query.get('url');
  if (place.endsWith('/redirect') && target) return fromInstallLink(target);
  if (protocol === 'goose:' || /goose.*\/extension$/.test(place)) return fromGoose(query);
  if (!/mcp[/_-](install|add)|(install|add)[_-]mcp/.test(place)) return undefined;
  const config = query.get('config');
  const entry = jsonIn(config ?? unescape(search.slice(1)));
  const inputs = tryParseJson(query.get('inputs') ?? '') ?? entry.inputs;
  return serversIn({ ...entry, inputs }).map((found) => ({
    ...found,
    name: query.get('name') ?? found.name,
  }));
}

/** Undefined if the word is not an address. */
export function fromAddress(word: string): Found[] | undefined {
  const address = word.replace(/^<(.*)>$|^["'](.*)["']$/, '$1$2');
  if (/^(localhost|[\d.]+):\d+\S*$/.test(address)) return fromAddress(`http://${address}`);
  if (/^[\w-]+(\.[\w-]+)+\/\S*$/.test(address) && !existsSync(address))
    return fromAddress(`https://${address}`);
  const [, scheme] = /^([a-z][\w+-]+):\S+$/i.exec(address) ?? [];
  if (!scheme) return undefined;
  const linked = fromInstallLink(address);
  if (linked) return linked;
  if (!/^https?$/i.test(scheme))
    throw new Problem(`That ${scheme}: link does not say how a server starts, and is not an http address.`);
  return [withNotes({ config: { type: 'http', url: address } }, pageCaution(address))];
}

/** The servers behind Markdown's or HTML's links, such as a README's row of "Install" badges. */
export function fromBadges(text: string): Found[] | undefined {
  if (!/^(\[.*\]\(|<a\s)/.test(text)) return undefined;
  // A badge's picture is not a link, though its address may read like one: `mcp-install-dark.svg`.
  const links = text.replace(/!\[[^[\]]*\]\((?:[^()]|\([^()]*\))*\)/g, '');
  const targets = Array.from(
    links.matchAll(/\]\(((?:[^()\s]|\([^()\s]*\))+)|href=["']([^"']+)/g),
    ([, markdown, html]) => markdown ?? html ?? '',
  );
  const found = targets.flatMap((target) => fromInstallLink(target) ?? []);
  return found.length > 0 ? found : fromAddress(targets.at(-1) ?? '');
}
