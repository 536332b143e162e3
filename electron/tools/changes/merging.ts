// Undoes or redoes one edit of a text file, and keeps what has been changed in its other lines.
import type { Call } from '#shared/chat/calls';
import type { Direction } from '#shared/chat/changes';
import { merge } from '#shared/text/merge';
import { type Copies, hashOf } from './copies';
import type { Step } from './plan';
import { textOf } from './text';

/** The step that does so in place of a disputed one. Undefined unless that is possible, and differs from overwriting. */
export async function mergingStep(
  { path, current, wanted: overwritten, asked }: Step,
  direction: Direction,
  copiesOf: (call: Call) => Copies,
): Promise<Step | undefined> {
  if (!asked || current.kind !== 'file') return undefined;
  const { first, last } = asked;
  if (first.before.kind !== 'file' || last.after.kind !== 'file') return undefined;
  const [before, after, now] = await Promise.all([
    textOf(first.before, copiesOf(first.call)),
    textOf(last.after, copiesOf(last.call)),
    textOf(current, path),
  ]);
  if (before === undefined || after === undefined || now === undefined) return undefined;
  const { text, hasClash } = direction === 'undo' ? merge(after, before, now) : merge(before, after, now);
  const bytes = Buffer.from(text);
  const hash = await hashOf(bytes);
  if (hasClash || (overwritten.kind === 'file' && overwritten.hash === hash)) return undefined;
  await copiesOf(first.call).put(hash, bytes);
  return { path, history: asked, current, wanted: { ...current, hash }, source: first, keeper: first };
}
