import { tryParseJson } from '#shared/json/json';
import { isSecretName } from '../config/variables';

/** Gives what should stand in a secret's place. `name` is the nearest label. */
type Replace = (name: string, secret: string) => string;

/** A path, a switch or a sentence is shown for review like any other setting. */
export const NOT_A_SECRET = /^[/~.-]|^[A-Z]:\\|^(true|false|\d{1,4})$|\s/;

/** What leads up to a value in JSON, YAML, a header, a query, a connection string or a command line. */
const LABEL =
  /(?<![\w.-])(?:(?:name|key)\\*["']: ?\\*["']([\w-]{1,80})\\*["'], ?\\*["']value\\*["']: ?|(--[\w-]{1,80}) +|([\w.-]{1,80})(?:\\*["'])? {0,8}[:=](?!\/\/) {0,8})/g;
/** In quotes, which JSON inside JSON escapes, or else up to the next separator. */
const VALUE = /^(?:(")((?:[^"\\]|\\.)*)"|(\\+"|')(.*?)\3|()((?:[\w-]+ (?=\w))?[^\s"'\\;,&{}[\]]+))/;
/** In a connection string, a value goes on to the next semicolon, or stands in braces. */
const CONNECTION_STRING = /^[\w ]+=[^\n]*; ?[\w ]+=/;
const CONNECTION_VALUE = /^(?:(\{)((?:[^}]|\}\})*)\}|(["'])(.*?)\3|()([^;]*[^;\s]))/;
/** These need no label. Each pattern matches the secret alone. */
const SHAPES: [name: string, shape: RegExp][] = [
  [
    'private-key',
    /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w\s+/=:,\\]|-(?!-))+-----END [A-Z ]*PRIVATE KEY-----/g,
  ],
  ['password', /(?<=:\/\/[^/:@\s"']{0,200}:)[^/\s"']+(?=@)/g],
  // Go's drivers write user:password@tcp(host).
  ['password', /(?<=^[\w.-]{1,80}:)\S+(?=@\w+\()/g],
  // Oracle's write user/password@host.
  ['password', /(?<=\bjdbc:oracle:\w{1,10}:[\w.$#-]{1,80}\/)\S+(?=@)/g],
  ['token', /(?<=\bBearer )(?=[\w.~+/-]*[\d_])[\w.~+/-]{6,}=*(?![\w*…])/gi],
  [
    'token',
    /(?<![\w.-])(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|ntn_|hf_|AIza|eyJ)(?=[\w.-]*\d)[\w.-]{20,}/g,
  ],
  // Some hosted servers take a key as a step of their address.
  ['key', /(?<=\/)(?<=https?:\/\/\S{1,300})(?=\w*\d)(?=\w*[a-z])(?=\w*[A-Z])[A-Za-z\d]{32,}=*(?![\w.-])/g],
];

export const isJson = (text: string): boolean =>
  /^\s*[[{][^]*"/.test(text) && tryParseJson(text) !== undefined;

/** What is filled in or run later must stay in sight. */
const isComputed = (value: string): boolean => /\$[{(]|`|^\$\w+$/.test(value);

/** A value without the word before it that says how it is sent, such as `Bearer`. */
export function splitScheme(name: string, value: string): [scheme: string, rest: string] {
  const word = /authorization/i.test(name) ? /^[a-z][a-z-]* /i : /^(Bearer|Basic|Token) /i;
  const [scheme = ''] = word.exec(value) ?? [];
  return [scheme, value.slice(scheme.length)];
}

function replaceLabelled(text: string, replace: Replace): string {
  const isConnection = CONNECTION_STRING.test(text);
  let done = '';
  let read = 0;
  for (const { 0: label, 1: listed, 2: flag, 3: key, index } of text.matchAll(LABEL)) {
    const name = listed ?? flag ?? key ?? '';
    if (index < read || !isSecretName(name)) continue;
    const start = index + label.length;
    const [, ...groups] = (isConnection ? CONNECTION_VALUE : VALUE).exec(text.slice(start)) ?? [];
    const [quote = '', value = ''] = groups.filter((group: string | undefined) => group !== undefined);
    const [scheme, rest] = splitScheme(name, value);
    // Where a value's end is marked, it is data however it reads. Elsewhere, words with spaces may be a script.
    const isWhole = quote !== '' || isConnection;
    const secret = isWhole ? rest : (rest.split(' ')[0] ?? '');
    const at = start + quote.length + scheme.length;
    const isSetting = NOT_A_SECRET.test(isWhole ? secret.replace(/\s/g, '') : secret);
    const isUnset = !quote && /^(null|Bearer|Basic|Token)$/i.test(secret);
    const isReference = text.startsWith('${', at + secret.length - 1);
    if (!secret || isSetting || isUnset || isReference || isComputed(secret) || secret.includes('://'))
      continue;
    done += text.slice(read, at) + replace(name, secret);
    read = at + secret.length;
  }
  return done + text.slice(read);
}

/** Keeps `change` from seeing inside any `${…}`, where a colon is no label and no other reference may stand. */
export function aroundReferences(text: string, change: (text: string) => string): string {
  const references: string[] = [];
  const masked = text.replace(/\$\{[^}]*\}/g, (reference) => `\${#${references.push(reference) - 1}}`);
  return change(masked).replace(
    /\$\{#(\d+)\}/g,
    (whole, index: string) => references[Number(index)] ?? whole,
  );
}

/** Replaces each secret that is only a part of a text. A secret is given as it is written, so putting it back restores the text. */
export function replaceEmbedded(text: string, replace: Replace): string {
  return SHAPES.reduce(
    (changed, [name, shape]) =>
      aroundReferences(changed, (masked) =>
        masked.replace(shape, (secret) => (isComputed(secret) ? secret : replace(name, secret))),
      ),
    aroundReferences(text, (masked) => replaceLabelled(masked, replace)),
  );
}
