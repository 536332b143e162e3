import { diffLines } from 'diff';
import type { DiffLine } from './content';
import { count, truncate } from './format';

const CONTEXT_LINES = 3;
const MOST_LINES = 2_000;
const LINE_CHARS = 5_000;
const TIME_LIMIT_MS = 300;

/** The changed lines with a little around them. Empty when the texts are the same. */
export function difference(before: string, after: string): DiffLine[] {
  if (before === after) return [];
  const changes = diffLines(`${before}\n`, `${after}\n`, { timeout: TIME_LIMIT_MS }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  const lines = changes.flatMap(({ value, added, removed }, index): DiffLine[] => {
    const change = added ? 'added' : removed ? 'removed' : 'same';
    const all = value
      .replace(/\n$/, '')
      .split('\n')
      .map((text): DiffLine => ({ change, text: truncate(text, LINE_CHARS) }));
    const head = index === 0 ? 0 : CONTEXT_LINES;
    const tail = index === changes.length - 1 ? 0 : CONTEXT_LINES;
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
