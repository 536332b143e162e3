import { statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Dispose } from '#shared/base/emitter';
import { expandHome } from '../base/text';
import type { LocalLaunch } from './config/server-config';

const CHECK_MS = 500;
/** Source and skills, and not data, or a server that saves its work beside itself would restart without end. */
const SOURCE = [
  '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,py,rb,go,rs,java,kt,cs,php,swift,sh,jar,dll}',
  '**/SKILL.md',
  '**/skills/**',
];
const NOT_ITS_OWN = ['**/node_modules', '**/__pycache__', '**/site-packages', '**/target'];
const DEPTH = 6;

/** The file that the server runs: the first among its arguments, or else its command if it has none. */
function programOf({ command, args, cwd = '' }: LocalLaunch): string | undefined {
  const base = expandHome(cwd);
  return (args.length > 0 ? args : [command])
    .map(expandHome)
    .filter((path) => isAbsolute(path) || isAbsolute(base))
    .map((path) => resolve(base, path))
    .find((path) => isKind(path, 'isFile'));
}

function isKind(path: string, kind: 'isFile' | 'isDirectory'): boolean {
  try {
    return statSync(path)[kind]();
  } catch {
    return false;
  }
}

/** Its working folder, or the folder of the file that it runs, or one that follows --directory as with uv. */
export function sourceFolderOf(launch: LocalLaunch): string | undefined {
  const { cwd = '', args } = launch;
  const named = args.find((_, at) => /^--(directory|project)$/.test(args[at - 1] ?? ''));
  const given = [cwd, named ?? '']
    .map(expandHome)
    .find((path) => isAbsolute(path) && isKind(path, 'isDirectory'));
  const program = given ? undefined : programOf(launch);
  return given ?? (program && dirname(program));
}

async function stampOf(launch: LocalLaunch, cwd: string): Promise<string> {
  const { globby } = await import('globby');
  const files = await globby(SOURCE, {
    cwd,
    stats: true,
    deep: DEPTH,
    ignore: NOT_ITS_OWN,
    followSymbolicLinks: false,
    suppressErrors: true,
  });
  const program = programOf(launch);
  const stamps = files.map(({ path, stats }) => [path, stats?.size, stats?.mtimeMs].join());
  return [program && statSync(program, { throwIfNoEntry: false })?.mtimeMs, ...stamps.sort()].join('\n');
}

/** Calls `onChange` once the files have changed and then come to rest. It polls, since a watcher would walk all of node_modules. */
export function watchSource(launch: LocalLaunch, onChange: () => void): Dispose {
  const stop = new AbortController();
  const poll = async (folder: string): Promise<void> => {
    let running = await stampOf(launch, folder);
    for (let [seen, took] = [running, 0]; ;) {
      await delay(CHECK_MS + 10 * took, undefined, { signal: stop.signal, ref: false });
      const startedAt = performance.now();
      const now = await stampOf(launch, folder);
      took = performance.now() - startedAt;
      stop.signal.throwIfAborted();
      if (now === seen && now !== running) onChange();
      if (now === seen) running = now;
      seen = now;
    }
  };
  const folder = sourceFolderOf(launch);
  if (folder) poll(folder).catch(() => undefined);
  return () => stop.abort();
}
