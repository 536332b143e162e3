import { setTimeout as delay } from 'node:timers/promises';
import { DISK_FULL, messageOf, Problem } from '#shared/base/failure';

/** A write failed for a reason that can pass, such as a full disk or a folder's permissions. */
export class CannotSave extends Problem {
  constructor(place: string, cause: unknown) {
    const reason = messageOf(cause);
    super(reason === DISK_FULL ? reason : `Trefoil cannot save to ${place} (${reason}).`);
  }
}

/** Something stored can no longer be read. */
export class Damaged extends Problem {}

export const DAMAGED_CHAT = 'This chat is damaged on the disk, and some or all of it cannot be read.';

/** Undefined if the work meets damage. For work that spans chats, where one damaged chat must not stop it. */
export function unlessDamaged<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Damaged) return undefined;
    throw error;
  }
}

/** Saves something that must not be lost, waiting for as long as the storage refuses it. */
export type Keep = <Saved>(save: () => Saved | Promise<Saved>) => Promise<Saved>;

const RETRY_MS = { first: 20, longest: 1_000 };

/** `save` must write all or nothing, since it is repeated. Once `giveUp` aborts, it gets one last try. */
export async function untilSaved<Saved>(
  save: () => Saved | Promise<Saved>,
  giveUp: AbortSignal,
  onWaiting?: (reason: string) => void,
): Promise<Saved> {
  for (let wait = RETRY_MS.first; ; wait = Math.min(2 * wait, RETRY_MS.longest)) {
    try {
      return await save();
    } catch (error) {
      if (!(error instanceof CannotSave) || giveUp.aborted) throw error;
      onWaiting?.(error.message);
      await delay(wait, undefined, { signal: giveUp }).catch(() => undefined);
    }
  }
}

/** For a write that work can go on without, such as a progress figure. */
export function saveIfPossible(save: () => unknown): void {
  try {
    save();
  } catch (error) {
    if (!(error instanceof CannotSave)) throw error;
  }
}
