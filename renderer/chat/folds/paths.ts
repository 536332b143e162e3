import type { JsonObject } from '#shared/json/json';

const PATH_KEY = /^(?:(?:file|dir|directory|folder|relative|absolute)?(?:path)?|filename|source)s?$/;

/** The paths that a call acts on, by the usual names of such arguments. A move's destination is not one. */
export function pathsIn(args: JsonObject): string[] {
  return Object.entries(args)
    .filter(([key]) => PATH_KEY.test(key.toLowerCase().replace(/[_-]/g, '')))
    .flatMap(([, value]): unknown => value)
    .filter((value): value is string => typeof value === 'string' && value !== '' && !value.includes('\n'));
}

function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.normalize().split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (!['', '.', '~'].includes(step)) steps.push(step);
  }
  return steps;
}

const isAbsolute = (path: string): boolean => /^(?:[a-z]:)?[/\\]/i.test(path);

type Endings = Map<string, Endings>;

/** Where a relative path starts is not known, so one that ends an absolute path is taken for the same file. */
export function countDistinct(paths: string[]): number {
  const endings: Endings = new Map();
  const absolute = paths.filter(isAbsolute).map(stepsOf);
  for (const steps of absolute) {
    steps.reduceRight(
      (node, step) => node.get(step) ?? (node.set(step, new Map()).get(step) as Endings),
      endings,
    );
  }
  const others = paths
    .filter((path) => !isAbsolute(path))
    .map(stepsOf)
    .filter(
      (steps) =>
        absolute.length === 0 ||
        !steps.reduceRight<Endings | undefined>((node, step) => node?.get(step), endings),
    );
  return new Set([...absolute, ...others].map((steps) => steps.join('/'))).size;
}

/** The end of a path, which is what tells it from its neighbours. */
export function shortPath(path: string): string {
  const steps = path.split(/[/\\]/).filter(Boolean);
  return steps.length > 2 ? `…/${steps.slice(-2).join('/')}` : path;
}
