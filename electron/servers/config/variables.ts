import { homedir } from 'node:os';
import { sep } from 'node:path';
import { Problem } from '#shared/base/failure';
import { asObject, asString } from '#shared/json/json';
import { fingerprint } from '../../base/hash';
import type { Launch } from './server-config';

const REFERENCE = /\$\{(?:(env|input):)?([^}:]+)(?::-([^}]*))?\}/g;
const SECRET_WORD =
  /(^| )(\w*(token|secret|password|apikey)|key|pass|passwd|pwd|pat|auth|authorization|credentials?|cookie)( |$)/;
const NOT_THE_SECRET = / (path|file|dir|url|uri|id|mode|type|method|name|sock|limit)$/;

/** The server cannot start until the person supplies something. */
export class Waiting extends Problem {
  constructor(
    message: string,
    readonly inputs: string[] = [],
  ) {
    super(message, 'servers');
  }
}

export interface Scope {
  env: NodeJS.ProcessEnv;
  input: (id: string) => string | undefined;
}

export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
  return SECRET_WORD.test(words) && !NOT_THE_SECRET.test(words);
}

/** Where a server's secrets are in the vault. Another command or URL gives another place, and so gets none of them. */
export function vaultPrefix(name: string, launch: Launch): string {
  const owner =
    launch.kind === 'local' ? [launch.command, launch.args] : launch.kind === 'remote' && launch.url;
  return `${fingerprint([name, owner])} `;
}

export function mapTexts(value: unknown, change: (text: string) => string): unknown {
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item === 'string' ? change(item) : item,
  );
}

export function referencesIn(value: unknown): { name: string; isInput: boolean }[] {
  const found = new Map<string, boolean>();
  mapTexts(value, (text) => {
    for (const [, kind, name = ''] of text.matchAll(REFERENCE)) found.set(name, kind === 'input');
    return text;
  });
  return [...found].map(([name, isInput]) => ({ name, isInput }));
}

/**
 * One expander for every field. A variable that is set nowhere else comes from the launch's own `env`. It throws
 * `Waiting`, naming all that is unset, and lists the secrets that it put in.
 */
export function expandVariables<Value>(
  value: Value,
  { env, input }: Scope,
): { expanded: Value; secrets: string[] } {
  const builtIn = new Map([
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  const unset = { variables: new Set<string>(), inputs: new Set<string>() };
  const secrets: string[] = [];
  const fill = (_whole: string, kind: string | undefined, name: string, fallback?: string): string => {
    const own =
      kind === 'input'
        ? input(name)
        : (builtIn.get(name) ?? (Object.hasOwn(env, name) ? env[name] : undefined));
    if ((own ?? fallback) === undefined) unset[kind === 'input' ? 'inputs' : 'variables'].add(name);
    if (own && (kind === 'input' || isSecretName(name))) secrets.push(own);
    return own ?? fallback ?? '';
  };
  const entryEnv = asObject(asObject(value).env);
  const fillOrBorrow: typeof fill = (whole, kind, name, fallback) => {
    const isSet = kind === 'input' || fallback !== undefined || builtIn.has(name) || Object.hasOwn(env, name);
    const borrowed = isSet ? undefined : asString(entryEnv[name])?.replace(REFERENCE, fill);
    if (borrowed && isSecretName(name)) secrets.push(borrowed);
    return borrowed ?? fill(whole, kind, name, fallback);
  };
  const expanded = mapTexts(value, (text) =>
    text
      .replace(/(?<=^|^--?[\w-]+=)(~|\$HOME|%USERPROFILE%)(?=$|[/\\])/, () => homedir())
      .replace(REFERENCE, fillOrBorrow),
  ) as Value;
  const list = (names: Set<string>): string => new Intl.ListFormat('en').format(names);
  if (unset.variables.size > 0) {
    throw new Waiting(
      `It needs ${list(unset.variables)}, which ${unset.variables.size > 1 ? 'are' : 'is'} not set. Set that in your shell’s profile and restart Trefoil, or write the value in its entry.`,
    );
  }
  if (unset.inputs.size > 0)
    throw new Waiting(`It needs a value for ${list(unset.inputs)}.`, [...unset.inputs]);
  return { expanded, secrets };
}
