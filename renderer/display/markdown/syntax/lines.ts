import type { StateBlock } from 'markdown-it';

/** Where a line's text starts, after its indent and the marks of any quote or list round it. */
const startOf = (state: StateBlock, line: number): number =>
  (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);

export const lineAt = (state: StateBlock, line: number): string =>
  state.src.slice(startOf(state, line), state.eMarks[line]).trimEnd();

/** Negative for a line that has left the list item that it would belong to. From 4 on, it is code. */
export const indentAt = (state: StateBlock, line: number): number =>
  (state.sCount[line] ?? 0) - state.blkIndent;

/** Adds a block that runs from line `start` to just before `end`, and moves past it. */
export function addBlock(
  state: StateBlock,
  start: number,
  end: number,
  block: Record<string, unknown>,
): true {
  Object.assign(state.push('own', '', 0), { map: [start, end], meta: block });
  state.line = end;
  return true;
}
