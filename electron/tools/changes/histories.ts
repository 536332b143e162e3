import type { Call } from '#shared/chat/calls';
import { type Direction, type FileChange, isUndone } from '#shared/chat/changes';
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
 * The calls whose changes a file holds once it is overwritten with a copy. A copy is of the whole file, so it has
 * the changes that led up to it, and none that came later. `atPath` is every change that the chat made there.
 */
export function standingAfter(
  { all, first, last }: History,
  direction: Direction,
  atPath: Recorded[],
): string[] {
  const edge = direction === 'undo' ? first : last;
  const standing = direction === 'redo' ? all.map(({ call }) => call.id) : [];
  let { before } = edge;
  const place = atPath.findIndex(({ call }) => call.id === edge.call.id);
  for (const earlier of atPath.slice(0, place).toReversed()) {
    const ledUp = isSame(earlier.after, before);
    if (ledUp) before = earlier.before;
    if (ledUp || !isUndone(earlier)) standing.push(earlier.call.id);
  }
  return standing;
}
