import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { LIMITS } from '#shared/base/limits';
import type { FileState, LineCounts } from '#shared/chat/changes';
import { compareLines } from '#shared/text/difference';
import type { Copies } from './copies';

/** Counting holds up main, so past this the lines between the first and last change all count. */
const COUNTING_MS = 25;

/** A version as text that can be compared, read from its copy or from a path. Nothing at all is the empty text. */
export async function textOf(state: FileState, source: Copies | string): Promise<string | undefined> {
  if (state.kind === 'absent') return '';
  if (state.kind === 'link') return `A link to ${state.target}`;
  if (state.kind !== 'file') return undefined;
  const bytes = await (typeof source === 'string' ? readFile(source) : source.read(state.hash));
  const isText = bytes && bytes.length <= LIMITS.comparedFileBytes && !bytes.includes(0) && isUtf8(bytes);
  return isText ? bytes.toString('utf8') : undefined;
}

export function countLines(before?: string, after?: string): LineCounts | undefined {
  if (before === undefined || after === undefined) return undefined;
  const lines = compareLines(before, after, Date.now() + COUNTING_MS);
  const { added = [], removed = [] } = Object.groupBy(lines, ({ change }) => change);
  return { added: added.length, removed: removed.length };
}
