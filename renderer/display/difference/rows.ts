import type { DiffLine } from '#shared/content/content';
import { compare, CONTEXT_LINES, type Stretch } from '#shared/text/difference';

export interface Piece {
  text: string;
  marked: boolean;
}

export interface Line extends DiffLine {
  /** The text again, split where its changed words begin and end. */
  pieces?: Piece[];
}

/** A line, or a run of unchanged lines that is folded. */
export type Row = Line | Line[];

/** A line break with its indent is one word, so that an indent is never matched with spaces between words. So is an operator. */
const WORD = /\n[ \t]*|[ \t]+|[\p{L}\p{M}\p{N}_]+|[-+*/%<>=!&|^?]+|[^]/gu;
const MOST_MARKED_CHARS = 500_000;
/** With less than this in common, lines were rewritten, and marks would only be noise. */
const LEAST_SHARED = 0.25;
const SHORTEST_FOLD = 3;

const inkOf = (text: string): number => text.replace(/\s/g, '').length;

function piecesByLine(stretches: Stretch[], side: 'added' | 'removed'): Piece[][] {
  const lines: Piece[][] = [];
  for (const { change, items } of stretches) {
    if (change !== side && change !== 'same') continue;
    for (const [index, text] of items.join('').split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ text, marked: change === side });
    }
  }
  return lines;
}

/** Marks the words by which neighbouring removed and added lines differ. */
function markWords(block: DiffLine[], deadline: number): Line[] {
  const [before, after] = (['removed', 'added'] as const).map((side) =>
    block.flatMap(({ change, text }) => (change === side ? [text] : [])).join('\n'),
  );
  if (!before || !after || before.length + after.length > MOST_MARKED_CHARS) return block;
  const wordsOf = (text: string): string[] => `\n${text}`.match(WORD) ?? [];
  const stretches = compare(wordsOf(before), wordsOf(after), deadline);
  const shared = stretches.flatMap(({ change, items }) => (change === 'same' ? items : [])).join('');
  if (block.length > 2 && inkOf(shared) < LEAST_SHARED * Math.min(inkOf(before), inkOf(after))) return block;
  const pieces = {
    removed: piecesByLine(stretches, 'removed').values(),
    added: piecesByLine(stretches, 'added').values(),
  };
  return block.map((line) =>
    line.change === 'added' || line.change === 'removed'
      ? { ...line, pieces: pieces[line.change].next().value }
      : line,
  );
}

function fold(run: DiffLine[], isFirst: boolean, isLast: boolean): Row[] {
  const from = isFirst && !isLast ? 0 : CONTEXT_LINES;
  const to = run.length - (isLast ? 0 : CONTEXT_LINES);
  if (to - from < SHORTEST_FOLD) return run;
  return [...run.slice(0, from), run.slice(from, to), ...run.slice(to)];
}

/** Lines as they are shown: changes marked by word, and long unchanged runs folded. */
export function rowsOf(lines: DiffLine[], deadline: number): Row[] {
  const runs: { kind: 'same' | 'gap' | 'changed'; run: DiffLine[] }[] = [];
  for (const line of lines) {
    const kind = line.change === 'same' || line.change === 'gap' ? line.change : 'changed';
    if (runs.at(-1)?.kind !== kind) runs.push({ kind, run: [] });
    runs.at(-1)?.run.push(line);
  }
  return runs.flatMap(({ kind, run }, index) =>
    kind === 'same' ? fold(run, index === 0, index === runs.length - 1) : markWords(run, deadline),
  );
}
