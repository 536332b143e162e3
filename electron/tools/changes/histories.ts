import type { Call } from '#shared/chat/calls';
import type { Direction, FileChange } from '#shared/chat/changes';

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

/** The changes that can go in this direction, by path. A folder comes before what is in it. */
export function historiesOf(calls: Call[], direction: Direction): History[] {
  const changes = inOrder(calls)
    .flatMap((call) => (call.changes ?? []).map((change) => ({ ...change, call })))
    .filter(({ undone = false }) => undone === (direction === 'redo'));
  return [...Map.groupBy(changes, ({ path }) => path)]
    .flatMap(([path, all]) => {
      const [first, last] = [all[0], all.at(-1)];
      return first && last ? [{ path, all, first, last }] : [];
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
