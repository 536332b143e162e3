// The paths that an entry names outside its sandbox, which the person is offered to open.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, resolve } from 'node:path';
import type { ClosedPath } from '#shared/servers/sandbox';
import type { LocalLaunch, ServerConfig } from '../config/server-config';
import { expandVariables } from '../config/variables';
import { isFile, isFolder, isWithin } from './paths';

/** These say where programs are, or the sandbox sets them itself. */
const NOT_ITS_FILES = /^(PATH|SHELL|TMPDIR|XDG_CACHE_HOME)$/;

/** Undefined unless it is a full path once its variables are filled in. No secret is filled in. */
function fullPath(written: string, env: NodeJS.ProcessEnv): string | undefined {
  try {
    const { expanded, secrets } = expandVariables(written, { env, input: () => undefined });
    return secrets.length === 0 && isAbsolute(expanded) ? resolve(expanded) : undefined;
  } catch {
    return undefined;
  }
}

/** A sandbox can only name what exists, so a file that is yet to be made stands for its folder. */
export function pathsInEnv(
  launch: LocalLaunch,
  env: NodeJS.ProcessEnv,
  data: string,
): { path: string; variable: string }[] {
  return Object.entries(launch.env).flatMap(([variable, value]) => {
    const named = NOT_ITS_FILES.test(variable) ? undefined : fullPath(value, env);
    if (named === undefined) return [];
    const path = existsSync(named) ? named : dirname(named);
    const isTooWide = isWithin(homedir(), path) || isWithin(data, path) || dirname(path) === path;
    return (isFolder(path) || isFile(named)) && !isTooWide && !isWithin(path, data)
      ? [{ path, variable }]
      : [];
  });
}

/** The shared folders, and the paths in its `env`, that a server's sandbox keeps from it. */
export function closedPaths(
  { launch, roots }: ServerConfig,
  env: NodeJS.ProcessEnv,
  data: string,
): ClosedPath[] {
  if (launch.kind !== 'local' || !launch.sandbox) return [];
  const { read, write } = launch.sandbox;
  const open = [...read, ...write].flatMap(
    (written) =>
      fullPath(written, env) ?? (launch.cwd ? resolve(fullPath(launch.cwd, env) ?? '', written) : []),
  );
  const shared = roots
    .flatMap((root) => fullPath(root, env) ?? [])
    .filter((path) => isFolder(path) && !isWithin(path, data));
  const named = [...shared.map((path) => ({ path })), ...pathsInEnv(launch, env, data)];
  return named
    .filter(({ path }, index) => named.findIndex((other) => other.path === path) === index)
    .filter(({ path }) => !open.some((folder) => isWithin(path, folder)))
    .map((one) => ({ ...one, isReadable: !isWithin(one.path, env.HOME ?? homedir()) }))
    .filter(({ path, isReadable }) => !isReadable || isFolder(path));
}
