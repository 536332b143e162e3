// Undoes or redoes one edit of a text file, and keeps what has been changed in its other lines.
import type { Call } from '#shared/chat/calls';
import type { Direction } from '#shared/chat/changes';
import { merge } from '#shared/text/merge';
import { type Copies, hashOf } from './copies';
import type { Step } from './plan';
import { textOf } from './text';

/** The step that does so in place of a disputed one. Undefined unless that is possible. */
export async function mergingStep(
  step: Step,
  direction: Direction,
  copiesOf: (call: Call) => Copies,
): Promise<Step | undefined> {
  const { path, history, atPath, current } = step;
  const { first, last } = history;
  if (current.kind !== 'file' || first.before.kind !== 'file' || last.after.kind !== 'file') return undefined;
  const [before, after, now] = await Promise.all([
    textOf(first.before, copiesOf(first.call)),
    textOf(last.after, copiesOf(last.call)),
    textOf(current, path),
  ]);
  if (before === undefined || after === undefined || now === undefined) return undefined;
  const { text, hasClash } = direction === 'undo' ? merge(after, before, now) : merge(before, after, now);
  if (hasClash) return undefined;
  const bytes = Buffer.from(text);
  const hash = await hashOf(bytes);
  const wanted = { ...current, hash };
  await copiesOf(first.call).put(hash, bytes);
  return { path, history, atPath, current, wanted, source: first, keeper: first };
}
