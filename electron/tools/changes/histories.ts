import type { Call } from '#shared/chat/calls';
import type { Direction, FileChange } from '#shared/chat/changes';
import { isSame } from './disk';

export interface Recorded extends FileChange {
  call: Call;
}

/** The changes that some calls made at one path, oldest first. */
export interface History {
  path: string;
  all: Recorded[];
  first: Recorded;
  last: Recorded;
}

export const inOrder = (calls: Call[]): Call[] =>
  calls.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));

export const isUndone = ({ undoneAt }: FileChange): boolean => undoneAt !== undefined;

/** Oldest first. With `paths`, only those at these. */
export function changesOf(calls: Call[], paths?: string[]): Recorded[] {
  const chosen = paths && new Set(paths);
  return inOrder(calls)
    .flatMap((call) => (call.changes ?? []).map((change) => ({ ...change, call })))
    .filter(({ path }) => chosen?.has(path) ?? true);
}

/** The changes that can go in this direction, by path. A folder comes before what is in it. */
export function historiesOf(changes: Recorded[], direction: Direction): History[] {
  const movable = changes.filter((change) => isUndone(change) === (direction === 'redo'));
  return [...Map.groupBy(movable, ({ path }) => path)]
    .flatMap(([path, all]) => {
      const [first, last] = [all[0], all.at(-1)];
      return first && last ? [{ path, all, first, last }] : [];
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A redo takes back only the latest undo, so that an edit which was undone by itself stays undone. */
export function lastUndone(changes: Recorded[]): Recorded[] {
  const latest = changes.reduce((most, { undoneAt = 0 }) => Math.max(most, undoneAt), 0);
  return changes.filter(({ undoneAt }) => undoneAt === latest);
}

/**
 * Copies are of whole files, so overwriting one also settles the undone changes that led up to these, and the
 * standing ones that followed from them. `atPath` is every change that the chat made at that path.
 */
export function withNeighbours(history: History, atPath: Recorded[]): History {
  const placeOf = ({ call }: Recorded): number => atPath.findIndex((other) => other.call.id === call.id);
  let { first, last } = history;
  const all = [...history.all];
  for (const earlier of atPath.slice(0, placeOf(first)).toReversed())
    if (isUndone(earlier) && isSame(earlier.after, first.before)) all.unshift((first = earlier));
  for (const later of atPath.slice(placeOf(last) + 1))
    if (!isUndone(later) && isSame(last.after, later.before)) all.push((last = later));
  return { path: history.path, all, first, last };
}
