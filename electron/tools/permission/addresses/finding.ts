import { domainToASCII } from 'node:url';
import type { Stranger } from '#shared/chat/addresses';
import { isObject, type JsonObject } from '#shared/json/json';
import { wordsOf } from '../arguments/named-paths';
import { plainly } from './decoding';

export type Address = Pick<Stranger, 'kind' | 'text' | 'argument'>;

const LABEL = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,62}`;
const NAME = String.raw`(?:${LABEL}\.){1,10}${LABEL}`;
/** Scripts without spaces put words right beside an address, so each end of one is Latin, or stands apart. */
const SPACELESS =
  /(?<=[a-z\d])(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])(?=[a-z\d])/gu;
const EMAIL = new RegExp(
  String.raw`(?<![\p{L}\p{N}_+-])([\p{L}\p{N}_][\p{L}\p{N}_.+'-]{0,63})@((?:${LABEL}\.){1,10}\p{L}[\p{L}\p{N}-]{1,62})`,
  'gu',
);
const WEB_ADDRESS = /(?:\b(?:https?|wss?|ftp):[/\\]{0,2}|^\/\/(?=[\w-]+\.))[^\s/\\?#"'`<>(),;*|]{1,2000}/g;
const ANY_NAME = new RegExp(String.raw`(?<![\p{L}\p{N}-])${NAME}`, 'gu');
/** Without a scheme, `cart.js` could be a host too. These are plainly hosts: with `www.`, a path, a port or a common ending. */
const PLAIN_HOST = new RegExp(
  String.raw`(?<![^\s"'(<=,])(?:www\.${NAME}|(?:${LABEL}\.){1,10}(?:\p{L}{2,63}(?=/)|(?:com|org|net)(?![\p{L}\p{N}(]|\.\w))|\d{1,3}(?:\.\d{1,3}){3}(?=[/:]))`,
  'gu',
);
const NAMES_A_HOST = /\b(hosts?|hostnames?|domains?|sites?|urls?|endpoints?|webhooks?)$/;

const NAMES_A_RECIPIENT = /\b(to|b?cc|recipients?|e ?mails?|address(es)?)$/;

/** As a browser would look it up, so that a look-alike letter does not pass for another. */
const hostOf = (name: string): string => (domainToASCII(name) || name).replace(/^www\.|\.$/g, '');

function read(written: string, names: RegExp): Pick<Address, 'kind' | 'text'>[] {
  const found: Pick<Address, 'kind' | 'text'>[] = [];
  const take = (kind: Address['kind'], text?: string): string => {
    if (text) found.push({ kind, text });
    return ' ';
  };
  plainly(written)
    // A mail program drops the quotes round a name, and a comment after it.
    .replace(/"([^"@\n]{1,64})"(?=@)|\([^()]{0,64}\)(?=@)/g, (_all, name?: string) => name ?? '')
    .replace(/(?<=@[\w.。-]{1,63})。(?=[a-z])/g, '.')
    .replace(SPACELESS, ' ')
    .replace(
      WEB_ADDRESS,
      (address) =>
        `${take('host', hostOf(URL.parse(address.replace(/[.:!\]]$/, '').replace(/^\/\//, 'https:'))?.hostname ?? ''))}/`,
    )
    .replace(EMAIL, (_all, name: string, host: string) =>
      take('address', `${name}@${domainToASCII(host) || host}`),
    )
    .replace(names, (name) => take('host', hostOf(name)));
  return found;
}

/** All that could be an address or a host in something that the chat has had. */
export const namesIn = (text: string): Set<string> =>
  new Set(read(text, ANY_NAME).map((found) => found.text));

/** Whatever stands round an `@` among recipients is an address, however oddly it is written. */
function recipientsIn(list: string): ReturnType<typeof read> {
  return list.split(/[,;<>\n]/).flatMap((part) => {
    const whole = plainly(part)
      .replace(/^\s*mailto:/, '')
      .trim();
    const found = read(whole, PLAIN_HOST);
    const isPlain =
      found.filter(({ kind }) => kind === 'address').length === whole.split('@').length - 1 &&
      !/[=!%/]\S*@/.test(whole);
    return isPlain || !/\S\s*@\s*\S/.test(whole) ? found : [{ kind: 'address' as const, text: whole }];
  });
}

/** Each e-mail address and web host in a call, at any depth. */
export function addressesIn(args: JsonObject): Address[] {
  const within = (value: unknown, name: string): ReturnType<typeof read> => {
    if (Array.isArray(value)) return value.flatMap((item) => within(item, name));
    if (isObject(value))
      return Object.entries(value).flatMap(([key, item]) => [...within(key, ''), ...within(item, key)]);
    if (typeof value !== 'string') return [];
    if (NAMES_A_RECIPIENT.test(wordsOf(name)) && !value.includes('://') && !/^[/~.]|^[a-z]:\\/i.test(value))
      return recipientsIn(value);
    return read(value, NAMES_A_HOST.test(wordsOf(name)) ? new RegExp(`^${NAME}`, 'gu') : PLAIN_HOST);
  };
  const all = Object.entries(args).flatMap(([argument, value]) =>
    within(value, argument).map((found) => ({ ...found, argument })),
  );
  return [...Map.groupBy(all, ({ text }) => text).values()].flatMap((same) => same.slice(0, 1));
}
