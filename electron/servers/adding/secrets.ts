import { isObject, type JsonObject } from '#shared/json/json';
import { isSecretName, referencesIn } from '../config/variables';
import { aroundReferences, isJson, NOT_A_SECRET, replaceEmbedded, splitScheme } from './embedded-secrets';

/** What a README puts where the reader's own secret belongs. */
const PLACEHOLDER = /^$|^[<[{].*[>\]}]$|your[-_ ]|[-_ ]here$|^x{3,}$|\.\.\.|…/i;
const COOKIES = /^[\w.-]+=[^\s;]*(; [\w.-]+=[^\s;]*)+;?$/;

/** A config with `${input:name}` in place of each secret, and the secrets by those names. */
export interface Extracted {
  config: JsonObject;
  secrets: Map<string, string>;
}

/** Gives the reference that stands for a secret. A placeholder has no value. */
type Keep = (name: string, secret?: string) => string;

/** Calls `change` for each text, with the name of its variable, header or flag. */
function extract(config: JsonObject, change: (text: string, name: string, keep: Keep) => string): Extracted {
  const secrets = new Map<string, string>();
  const used = new Set<string>();
  const written = new Set(referencesIn(config).flatMap(({ name, isInput }) => (isInput ? [name] : [])));
  const keep: Keep = (name, secret) => {
    const stem = name.replace(/^-+|[^\w.-]/g, '');
    let id = stem;
    for (let number = used.size + 1; used.has(id) || written.has(id); number++) id = `${stem}-${number}`;
    used.add(id);
    if (secret !== undefined) secrets.set(id, secret);
    return `\${input:${id}}`;
  };
  const visit = (value: unknown, name = ''): unknown => {
    if (typeof value === 'string') return change(value, name, keep);
    if (Array.isArray(value))
      return value.map((item, index) => visit(item, /^--[\w-]+$/.exec(String(value[index - 1]))?.[0]));
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, key)]))
      : value;
  };
  return { config: visit(config) as JsonObject, secrets };
}

function hideNamed(text: string, name: string, keep: Keep): string {
  const hide = (label: string, value: string): string => {
    if (value.includes('${') || isJson(value)) return value;
    if (PLACEHOLDER.test(value)) return keep(label);
    return NOT_A_SECRET.test(value) ? value : keep(label, value);
  };
  const [, scheme = '', value = ''] = /^((?:Bearer|Basic|Token) )?([^]*)$/i.exec(text) ?? [];
  if (isSecretName(name) && !value.includes('://')) return scheme + hide(name, value);
  const [, label = '', inner = '', rest = ''] = /^(([\w.-]+)(?:=|: ?))(?!\/\/)([^]*)$/.exec(text) ?? [];
  if (isSecretName(inner)) return label + hideNamed(rest, inner, keep);
  return text
    .replace(/(?<=:\/\/[^/:@\s]*:)[^/@\s]+(?:@[^/@\s?,"]+)*(?=@)/, (password) => hide('password', password))
    .replace(/(?<=[?&]([\w-]+)=)[^&#\s]+/g, (found, key: string) =>
      isSecretName(key) ? hide(key, found) : found,
    );
}

function hideEmbedded(text: string, name: string, keep: Keep): string {
  // Nothing fills a reference in again in a description.
  if (name === 'description') return text;
  if (isSecretName(name) && !text.includes('${')) {
    if (isJson(text) || COOKIES.test(text)) return keep(name, text);
    const [scheme, rest] = splitScheme(name, text);
    if (scheme && rest && !NOT_A_SECRET.test(rest)) return scheme + keep(name, rest);
  }
  return replaceEmbedded(text, keep);
}

/** Only the values of variables, headers, flags and parts of an address whose names say that they are secret. */
export const extractNamedSecrets = (config: JsonObject): Extracted =>
  extract(config, (text, name, keep) => aroundReferences(text, (masked) => hideNamed(masked, name, keep)));

/** Only those inside a longer value, such as JSON, a connection string or a script. */
export const extractEmbeddedSecrets = (config: JsonObject): Extracted => extract(config, hideEmbedded);

/** In a list of `name=value` pairs, a secret ends where the next pair begins. */
const extractListedSecrets = (config: JsonObject): Extracted =>
  extract(config, (text, name, keep) =>
    !isSecretName(name) && /^[\w.-]+=.*[,;] ?[\w .-]+=/.test(text) ? hideEmbedded(text, name, keep) : text,
  );

export function extractSecrets(written: JsonObject): Extracted {
  return [extractListedSecrets, extractNamedSecrets, extractEmbeddedSecrets].reduce<Extracted>(
    (before, step) => {
      const { config, secrets } = step(before.config);
      return { config, secrets: new Map([...before.secrets, ...secrets]) };
    },
    { config: written, secrets: new Map() },
  );
}
