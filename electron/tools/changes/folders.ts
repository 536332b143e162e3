import { isAbsolute, resolve } from 'node:path';
import { expandHome } from '../../base/text';
import type { ServerConfig } from '../../servers/config/server-config';

/** The full paths that a server was given: its roots, its arguments and its working folder. Some may be files. */
export function foldersOf({ launch, roots }: Pick<ServerConfig, 'launch' | 'roots'>): string[] {
  const { args = [], cwd = '' } = launch.kind === 'local' ? launch : {};
  const base = expandHome(cwd);
  const given = args.map((arg) =>
    isAbsolute(base) && /^\.\.?([\\/]|$)/.test(arg) ? resolve(base, arg) : arg,
  );
  return [...new Set([...roots, ...given, base].map(expandHome).filter((path) => isAbsolute(path)))];
}
