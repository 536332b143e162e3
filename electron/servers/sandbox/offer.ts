import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { Problem } from '#shared/base/failure';
import type { JsonObject } from '#shared/json/json';
import type { OfferedSandbox, Sandbox } from '#shared/servers/sandbox';
import { sandboxSchema } from '#shared/schemas/sandbox';
import { expandHome } from '../../base/text';
import { interpretServer, plainKey, type ServerConfig } from '../config/server-config';
import type { Servers } from '../servers';
import { computerObstacle, programName, serverObstacle } from './obstacles';
import { pathsInEnv } from './named-paths';
import { isFile, isFolder, isWithin, projectFolders } from './paths';

const NPM = ['registry.npmjs.org'];
const PYPI = ['pypi.org', 'files.pythonhosted.org'];
/** These fetch the server as they start it. */
const PACKAGE_HOSTS = new Map([
  ['npx', NPM],
  ['uvx', PYPI],
  ['uv', PYPI],
]);

const shortened = (path: string): string =>
  isWithin(path, homedir()) ? `~${path.slice(homedir().length)}` : path;

export const withShortPaths = ({ read, write, hosts }: Sandbox): Sandbox => ({
  read: read.map(shortened),
  write: write.map(shortened),
  hosts,
});

/** An entry's own sandbox, the one that it had, or one made from the paths and addresses that it names. */
export function offerFor(
  { launch, roots, savedSandbox }: ServerConfig,
  { onComputer, data, former }: { onComputer: string | undefined; data: string; former?: Sandbox },
): OfferedSandbox | undefined {
  if (launch.kind !== 'local') return undefined;
  const facts = {
    written: Boolean(launch.sandbox),
    obstacle: serverObstacle(launch) ?? onComputer,
    home: homedir(),
  };
  const known = launch.sandbox ?? former ?? savedSandbox;
  if (known) return { ...facts, limits: known };
  const values = launch.args.map((arg) => arg.replace(/^--?[\w-]+=/, ''));
  const own = projectFolders(launch.args);
  const folders = [...values.filter((value) => !own.includes(value)), ...roots]
    .map((value) => expandHome(value.replace(/^(\$HOME|\$\{(HOME|userHome)\})/, '~')))
    .filter((path) => isAbsolute(path) && isFolder(path));
  const addressed = values.flatMap(
    (value) => /^https?:\/\/([\w.-]+(?::\d+)?)(?:\/|$)/.exec(value)?.[1] ?? [],
  );
  const hosts = [...new Set([...(PACKAGE_HOSTS.get(programName(launch)) ?? []), ...addressed])];
  const inEnv = pathsInEnv(launch, { HOME: homedir() }, data).map(({ path }) => path);
  const write = [...new Set([...folders, ...inEnv.filter(isFolder)])];
  return { ...facts, limits: withShortPaths({ read: [...new Set(inEnv.filter(isFile))], write, hosts }) };
}

function checkedSandbox(choice: unknown): Sandbox {
  const { data, error } = sandboxSchema.safeParse(choice);
  if (data) return data;
  throw new Problem(error.issues.map(({ message }) => `The sandbox ${message}.`).join(' '));
}

const sandboxKeys = (raw: JsonObject): string[] =>
  Object.keys(raw).filter((key) => /^[a-z]/i.test(key) && plainKey(key) === 'sandbox');

/**
 * A config with what the person chose: null for no sandbox, and undefined to leave it as it is. The limits of one that
 * ends, which are `former` if the config has lost them already, are saved until another replaces them.
 */
export function withSandbox(raw: JsonObject, choice: unknown, former?: Sandbox): JsonObject {
  const { launch } = interpretServer('', raw);
  const own = launch.kind === 'local' ? launch.sandbox : undefined;
  if (choice === undefined && (own ?? !former)) return raw;
  const old = sandboxKeys(raw);
  const rest = Object.fromEntries(
    Object.entries(raw).filter(([key]) => !old.includes(key) && key !== 'savedSandbox'),
  );
  if (choice) return { ...rest, [old[0] ?? 'sandbox']: checkedSandbox(choice) };
  const savedSandbox = launch.kind !== 'remote' && (own ?? former ?? raw.savedSandbox);
  return savedSandbox ? { ...rest, savedSandbox } : rest;
}

/** Where the editor on a card starts from. */
export function suggestedSandbox(servers: Servers, name: string): Sandbox {
  const offer = offerFor(servers.get(name).config, {
    onComputer: computerObstacle(process.env),
    data: servers.home,
    former: servers.history.lastSandboxOf(name),
  });
  if (!offer || offer.obstacle) throw new Problem(offer?.obstacle ?? 'Only a local server can be sandboxed.');
  return offer.limits;
}
