import { LIMITS } from '#shared/base/limits';
import type { Call } from '#shared/chat/calls';
import type { FileState, Unkept } from '#shared/chat/changes';
import { formatBytes } from '#shared/text/format';

const DAY_MS = 86_400_000;

const UNKEPT: Record<Unkept, string> = {
  'large-file': `It is over ${formatBytes(LIMITS.undoFileBytes)}, so no copy is kept.`,
  'large-folder': 'This folder holds too much, so no copy is kept.',
  unreadable: 'It could not be read, so no copy is kept.',
  'not-saved': 'Its copy could not be saved.',
};

export const EXPIRED = `Copies are erased after ${LIMITS.undoDays} days.`;

export const hasExpired = ({ startedAt = 0 }: Pick<Call, 'startedAt'>): boolean =>
  Date.now() - startedAt > LIMITS.undoDays * DAY_MS;

export const whyUnkept = (state: FileState): string | undefined =>
  state.kind === 'unkept' ? UNKEPT[state.why] : undefined;
