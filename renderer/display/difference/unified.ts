import type { DiffLine } from '#shared/content/content';

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/m;
const CHANGES: Record<string, DiffLine['change']> = {
  '+': 'added',
  '-': 'removed',
  ' ': 'same',
  // Some tools trim the space from an empty line.
  '': 'same',
};

function withoutFence(lines: string[]): string[] {
  const fence = /^(`{3,}|~{3,})\w*\s*$/.exec(lines[0] ?? '')?.[1];
  return fence && lines.at(-1)?.trim() === fence ? lines.slice(1, -1) : lines;
}

/** The lines of a text that holds a unified diff, or else undefined. What lies outside its hunks is kept as notes. */
export function readUnified(text: string): DiffLine[] | undefined {
  if (!HUNK.test(text)) return undefined;
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  // Only a hunk's counts tell a file's "--- name" from a removed line that starts with two dashes.
  let oldLeft = 0;
  let newLeft = 0;
  return withoutFence(text.slice(0, end).split('\n')).map((line): DiffLine => {
    const change = oldLeft > 0 || newLeft > 0 ? CHANGES[line.charAt(0)] : undefined;
    if (change) {
      if (change !== 'added') oldLeft--;
      if (change !== 'removed') newLeft--;
      return { change, text: line.slice(1) };
    }
    const hunk = HUNK.exec(line);
    if (!hunk) return { change: 'note', text: line };
    oldLeft = Number(hunk[1] ?? 1);
    newLeft = Number(hunk[2] ?? 1);
    return { change: 'gap', text: line };
  });
}
