import { diffArrays } from 'diff';
import type { DiffLine } from '../content/content';
import { count, truncate } from './format';

export const CONTEXT_LINES = 3;
const MOST_LINES = 2_000;
const LINE_CHARS = 5_000;
const TIME_LIMIT_MS = 300;

/** When comparing must stop. Texts that are shown together share one, so that their number does not matter. */
export const comparingDeadline = (): number => Date.now() + TIME_LIMIT_MS;

export interface Stretch {
  change: 'added' | 'removed' | 'same';
  items: string[];
}

/** Past the deadline, all between the common start and the common end counts as replaced. */
export function compare(before: string[], after: string[], deadline: number): Stretch[] {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const old = before.slice(start, before.length - end);
  const fresh = after.slice(start, after.length - end);
  const timeout = deadline - Date.now();
  const found = old.length > 0 && fresh.length > 0 && timeout > 0 && diffArrays(old, fresh, { timeout });
  const middle: Stretch[] = found
    ? found.map(({ added, removed, value }) => ({
        change: added ? 'added' : removed ? 'removed' : 'same',
        items: value,
      }))
    : [
        { change: 'removed', items: old },
        { change: 'added', items: fresh },
      ];
  const stretches: Stretch[] = [
    { change: 'same', items: before.slice(0, start) },
    ...middle,
    { change: 'same', items: before.slice(before.length - end) },
  ];
  return stretches.filter(({ items }) => items.length > 0);
}

/** Every line of both texts, whole. */
export function compareLines(before: string, after: string, deadline: number): DiffLine[] {
  // A last line break starts a line of its own only where it is a change.
  const bothEnded = [before, after].every((text) => text === '' || text.endsWith('\n'));
  const linesOf = (text: string): string[] =>
    text === '' ? [] : (bothEnded ? text.slice(0, -1) : text).split('\n');
  return compare(linesOf(before), linesOf(after), deadline).flatMap(({ change, items }) =>
    items.map((text) => ({ change, text })),
  );
}

/** The changed lines with a little around them, cut to a size that can be sent. Empty when the texts are the same. */
export function difference(before: string, after: string): DiffLine[] {
  if (before === after) return [];
  const stretches = compare(before.split('\n'), after.split('\n'), comparingDeadline());
  const lines = stretches.flatMap(({ change, items }, index): DiffLine[] => {
    const all = items.map((text): DiffLine => ({ change, text: truncate(text, LINE_CHARS) }));
    const head = index === 0 ? 0 : CONTEXT_LINES;
    const tail = index === stretches.length - 1 ? 0 : CONTEXT_LINES;
    const hidden = all.length - head - tail;
    if (change !== 'same' || hidden < 2) return all;
    return all.toSpliced(head, hidden, { change: 'gap', text: count(hidden, 'unchanged line') });
  });
  if (lines.length <= MOST_LINES) return lines;
  return [
    ...lines.slice(0, MOST_LINES),
    { change: 'gap', text: count(lines.length - MOST_LINES, 'more line') },
  ];
}
