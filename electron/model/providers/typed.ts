import { Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { ANTHROPIC_ADDRESS } from '#shared/model/providers';
import { isWebAddress } from '#shared/network/urls';

const OLLAMA_PORT = '11434';

/** A value without what gets copied along with it: `export SOME_NAME=`, quotes, brackets, invisible marks. */
export function unwrap(pasted: string): string {
  return pasted
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^(export |set |\$env:)?[A-Z]+(_[A-Z]+)+ ?= ?(?=[^=])/, '')
    .replace(/^["'`“‘<](.*)["'`”’>][,;]?$/, '$1');
}

/** The address as the SDK wants it, from what people paste: with no scheme, or with the path of an endpoint. */
export function cleanAddress(typed: string): string {
  const text = unwrap(typed);
  if (typed.trim() === '') return ANTHROPIC_ADDRESS;
  const isLocal = /^(localhost|[\d.]+|\[[\da-f:]+\])(:|\/|$)/i.test(text);
  const address = text.includes('://') ? text : `${isLocal ? 'http' : 'https'}://${text}`;
  if (!isWebAddress(address)) throw new Problem(`“${text}” is not an http or https address.`, 'settings');
  const url = new URL(address);
  if (url.username || url.password)
    throw new Problem('An address cannot hold a name or a password.', 'settings');
  return `${url.origin}${url.pathname}`.replace(/(\/v1(\/(messages|models|chat\/completions))?)?\/*$/, '');
}

export function cleanKey(typed: string): string | undefined {
  const key = unwrap(unwrap(typed).replace(/^((authorization: *)?bearer +|x-api-key: *)/i, ''));
  if (/[^\x21-\x7e]/.test(key)) {
    throw new Problem('The API key has a space or an invalid character in it. Copy it again.', 'settings');
  }
  return key || undefined;
}

/** From a list with commas, or as JSON. A gateway's alias may hold spaces, so they part only words that all look like ids. */
export function parseModelIds(typed: string, known: string[]): string[] {
  const items = typed.replace(/^\s*\[(.*)\]\s*$/s, '$1').split(/[,;\n]/);
  return items.flatMap((item) => {
    const words = item.split(/\s+/).filter(Boolean);
    const isSeveral = !known.includes(item.trim()) && words.every((word) => /\w[-./:]\w/.test(word));
    return (isSeveral ? words : [item]).map(unwrap).filter(Boolean);
  });
}

/** Ollama's own reading of OLLAMA_HOST: the host and the port are each optional, and 0.0.0.0 is only for listening. */
export function ollamaAddress(variable = ''): string {
  const host = variable.trim().replace(/^(?=:|$)|(?<=^|\/\/)0\.0\.0\.0/, '127.0.0.1');
  if (host.includes('://')) return cleanAddress(host);
  return cleanAddress(`http://${host}${/:\d+\/?$/.test(host) ? '' : `:${OLLAMA_PORT}`}`);
}

/** No error repeats a value, which may be a secret. */
export function checkHeader(name: string, value: string): void {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name))
    throw new Problem(`“${truncate(name, 40)}” cannot be the name of a header.`, 'settings');
  if (/[^\t\x20-\x7e]/.test(value))
    throw new Problem(`The header ${name} holds a character that a header cannot carry.`, 'settings');
}

/** One `Name: value` on each line, also as copied from JSON or from a curl command. */
export function parseHeaders(typed: string): Record<string, string> {
  const lines = typed.replace(/\p{Cf}/gu, '').split(/\r?\n/);
  const pairs = lines.flatMap((line, index) => {
    const bare = line.trim().replace(/^(-H|--header)\s+|\s*\\$/g, '');
    if (/^[{}]?$/.test(bare)) return [];
    const [, name, value] =
      /^"([^":]+)"\s*:\s*"(.*)",?$/.exec(bare) ??
      /^([^:=]+?)\s*[:=]\s*(.*)$/.exec(bare.replace(/^(["'])(.*)\1$/, '$2')) ??
      [];
    if (!name || !value) throw new Problem(`Line ${index + 1} of the headers is not “Name: value”.`);
    checkHeader(name, value);
    return [[name, value] as const];
  });
  return Object.fromEntries(pairs);
}
