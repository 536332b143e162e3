import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { Problem } from '#shared/base/failure';
import type { JsonObject } from '#shared/json/json';
import type { OfferedSandbox, Sandbox } from '#shared/servers/sandbox';
import { sandboxSchema } from '#shared/schemas/sandbox';
import { expandHome } from '../../base/text';
import { plainKey, type ServerConfig } from '../config/server-config';
import { computerObstacle, programName, serverObstacle } from './obstacles';
import { isFolder, isWithin, projectFolders } from './paths';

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

/** An entry's own sandbox, or one made from the folders and addresses that it names. */
export function offerFor(
  { launch, roots }: ServerConfig,
  onComputer: string | undefined,
): OfferedSandbox | undefined {
  if (launch.kind !== 'local') return undefined;
  const obstacle = serverObstacle(launch) ?? onComputer;
  if (launch.sandbox) return { limits: launch.sandbox, written: true, obstacle };
  const values = launch.args.map((arg) => arg.replace(/^--?[\w-]+=/, ''));
  const own = projectFolders(launch.args);
  const folders = [...values.filter((value) => !own.includes(value)), ...roots]
    .map((value) => expandHome(value.replace(/^(\$HOME|\$\{(HOME|userHome)\})/, '~')))
    .filter((path) => isAbsolute(path) && isFolder(path));
  const addressed = values.flatMap(
    (value) => /^https?:\/\/([\w.-]+(?::\d+)?)(?:\/|$)/.exec(value)?.[1] ?? [],
  );
  const hosts = [...new Set([...(PACKAGE_HOSTS.get(programName(launch)) ?? []), ...addressed])];
  return {
    limits: withShortPaths({ read: [], write: [...new Set(folders)], hosts }),
    written: false,
    obstacle,
  };
}

export function checkedSandbox(choice: unknown): Sandbox {
  const { data, error } = sandboxSchema.safeParse(choice);
  if (data) return data;
  throw new Problem(error.issues.map(({ message }) => `The sandbox ${message}.`).join(' '));
}

export const sandboxKeys = (raw: JsonObject): string[] =>
  Object.keys(raw).filter((key) => /^[a-z]/i.test(key) && plainKey(key) === 'sandbox');

/** A config with what the person chose in the review: null for no sandbox, and undefined to leave it as it is. */
export function withSandbox(raw: JsonObject, choice: unknown): JsonObject {
  if (choice === undefined) return raw;
  const old = sandboxKeys(raw);
  const rest = Object.fromEntries(Object.entries(raw).filter(([key]) => !old.includes(key)));
  return choice === null ? rest : { ...rest, sandbox: checkedSandbox(choice) };
}

/** Where the editor on a card starts from. */
export function suggestedSandbox(config: ServerConfig): Sandbox {
  const offer = offerFor(config, computerObstacle(process.env));
  if (!offer || offer.obstacle) throw new Problem(offer?.obstacle ?? 'Only a local server can be sandboxed.');
  return offer.limits;
}
