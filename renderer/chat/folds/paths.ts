import type { JsonObject } from '#shared/json/json';

const PATH_KEY = /^(?:(?:file|dir|directory|folder|relative|absolute)?(?:path)?|filename|source)s?$/;

/** The paths that a call acts on, by the usual names of such arguments. A move's destination is not one. */
export function pathsIn(args: JsonObject): string[] {
  return Object.entries(args)
    .filter(([key]) => PATH_KEY.test(key.toLowerCase().replace(/[_-]/g, '')))
    .flatMap(([, value]): unknown => value)
    .filter((value): value is string => typeof value === 'string' && value !== '' && !value.includes('\n'));
}

/** The end of a path, which is what tells it from its neighbours. */
export function shortPath(path: string): string {
  const steps = path.split(/[/\\]/).filter(Boolean);
  return steps.length > 2 ? `…/${steps.slice(-2).join('/')}` : path;
}
