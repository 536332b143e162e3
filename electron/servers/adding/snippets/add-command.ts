import { parseArgs } from 'node:util';
import { Problem } from '#shared/base/failure';
import { asArray, tryParseJson } from '#shared/json/json';
import type { Found } from '../found';
import { fromJson } from './documents';
import { ASSIGNMENT, headersOf, launchOf } from './launch';

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  transport: { ...text, short: 't' },
  type: text,
  scope: { ...text, short: 's' },
  env: { ...text, short: 'e' },
  header: { ...text, short: 'H' },
  url: text,
  name: text,
  command: text,
  args: text,
  timeout: text,
  description: text,
  'bearer-token-env-var': text,
  'client-id': text,
  'oauth-client-id': text,
  'callback-port': text,
  'client-secret': flag,
  trust: flag,
  force: flag,
  global: { ...flag, short: 'g' },
} as const;

const isAddress = (word: string): boolean => /^https?:\/\//i.test(word);

/** Whether an option after the server's program is the client's all the same, as in `npx pkg --scope user`. */
function isClients(program: string, option: string, value = ''): boolean {
  if (option === 'scope') return /^(user|project|local)$/.test(value);
  return option === 'env' && ASSIGNMENT.test(value) && !/docker|podman/.test(program);
}

/** The words after `mcp add`, which Claude Code, Codex, Gemini, Amp and others spell much alike. */
function fromAdd(words: string[]): Found {
  const { tokens } = parseArgs({ args: words, options: OPTIONS, strict: false, tokens: true });
  const terminator = tokens.find(({ kind }) => kind === 'option-terminator')?.index ?? -1;
  const positionals = tokens.filter((token) => token.kind === 'positional');
  // `-e` may be followed by several NAME=value words, and `-H` by several headers.
  const isHeader = (word: string): boolean => /^[\w-]+: /.test(word);
  const [name, target] = positionals.filter(({ value }) => !ASSIGNMENT.test(value) && !isHeader(value));
  const start = target && !isAddress(target.value) ? target.index : words.length;
  const own = tokens
    .filter((token) => token.kind === 'option')
    .filter(
      ({ index, name: option, value }) =>
        index < Math.max(start, terminator) ||
        (terminator < 0 && isClients(words[start] ?? '', option, value)),
    )
    .filter(({ index, name: option }) => index < start || Object.hasOwn(OPTIONS, option));
  const unknown = own.find((option) => !Object.hasOwn(OPTIONS, option.name));
  if (unknown)
    throw new Problem(
      `Trefoil does not support ${unknown.rawName}. Take it out, or put it after the server’s command.`,
    );
  const given = (...options: string[]): string[] =>
    own.filter((option) => options.includes(option.name)).map(({ value = '' }) => value);
  const loose = positionals.filter(({ index }) => index < start).map(({ value }) => value);
  const taken = own.flatMap(({ index, inlineValue }) =>
    inlineValue === false ? [index, index + 1] : [index],
  );
  const line = [
    ...given('command'),
    ...given('args').flatMap((list) =>
      list.startsWith('[') ? asArray(tryParseJson(list)).map(String) : list.split(','),
    ),
    ...words.filter((_word, index) => index >= start && index !== terminator && !taken.includes(index)),
  ];
  const [url = loose.find(isAddress)] = given('url');
  if (url === undefined && line.length === 0)
    throw new Problem('That line needs a name, and then a command or a URL.');
  if (name && terminator >= 0 && name.index > terminator && given('name').length === 0)
    throw new Problem('That line needs a name before the two dashes.');
  const [called = name?.value === url ? undefined : name?.value] = given('name');
  const [timeout] = given('timeout').map(Number);
  if (url === undefined) {
    const assignments = [...given('env'), ...loose.filter((word) => ASSIGNMENT.test(word))];
    return { name: called, config: { ...launchOf(line, assignments), timeout } };
  }
  const [clientId] = given('client-id', 'oauth-client-id');
  const [callbackPort] = given('callback-port').map(Number);
  const clientSecret = given('client-secret').length > 0 ? '${input:client-secret}' : undefined;
  const bearer = given('bearer-token-env-var').map((variable) => `Authorization: Bearer \${${variable}}`);
  return {
    name: called,
    config: {
      type: given('transport', 'type')[0] ?? 'http',
      url,
      headers: headersOf([...bearer, ...given('header'), ...loose.filter(isHeader)]),
      oauth: (clientId ?? callbackPort) ? { clientId, clientSecret, callbackPort } : undefined,
      timeout,
    },
  };
}

/** The servers that another client's command would add. There are none if it is some other command. */
export function fromAddCommand(words: string[]): Found[] {
  const json = words.indexOf('--add-mcp');
  if (json > 0) return fromJson(words[json + 1] ?? '');
  const group = words.findIndex((word, at) => word === 'mcp' && /^add(-json)?$/.test(words[at + 1] ?? ''));
  if (group < 1) return [];
  const rest = words.slice(group + 2);
  if (words[group + 1] === 'add') return [fromAdd(rest)];
  const [name, entry = ''] = parseArgs({ args: rest, options: OPTIONS, strict: false }).positionals;
  return fromJson(entry).map((found) => ({ ...found, name }));
}
