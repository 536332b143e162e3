import type { Call } from '#shared/chat/calls';
import { type Direction, type FileChange, isUndone } from '#shared/chat/changes';
import { isSame } from './disk';
import { hasExpired } from './obstacles';
import { isInside } from './places';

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

/** Oldest first. With `paths`, only those at these or inside them. */
export function changesOf(calls: Call[], paths?: string[]): Recorded[] {
  return inOrder(calls)
    .flatMap((call) => (call.changes ?? []).map((change) => ({ ...change, call })))
    .filter(({ path }) => paths?.some((one) => path === one || isInside(path, one)) ?? true);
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

/** The copy from before a change still holds the changes just before it. If those are undone, an overwrite goes back past them. */
export function pastUndone(change: Recorded, atPath: Recorded[]): Recorded {
  const earlier = atPath[atPath.findIndex(({ call }) => call.id === change.call.id) - 1];
  const isHeld =
    earlier && isUndone(earlier) && isSame(earlier.after, change.before) && !hasExpired(earlier.call);
  return isHeld ? pastUndone(earlier, atPath) : change;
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
