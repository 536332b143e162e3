import { carriersOf, type Entry, type Path } from './entry';

/** Gives a function that sums up a path. A path only ever grows, so of one that it has seen it reads just the new end. */
export function runningTotal<Total>(
  start: () => Total,
  add: (total: Total, entry: Entry, path: Path) => Total,
): (path: Path) => Total {
  const known = new WeakMap<Path, { length: number; total: Total }>();
  return (path) => {
    const before = known.get(path) ?? { length: 0, total: start() };
    const total = path.slice(before.length).reduce((soFar, entry) => add(soFar, entry, path), before.total);
    known.set(path, { length: path.length, total });
    return total;
  };
}

/** The names of the tables that Claude has been told of, even before a summary. */
export const tablesOn: (path: Path) => ReadonlySet<string> = runningTotal(
  () => new Set<string>(),
  (names, entry) => {
    for (const { tables = [] } of carriersOf(entry)) for (const name of tables) names.add(name);
    return names;
  },
);
