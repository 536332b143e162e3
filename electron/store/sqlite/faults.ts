import { setTimeout as delay } from 'node:timers/promises';
import { DISK_FULL, messageOf, Problem } from '#shared/base/failure';
import { asNumber, asObject } from '#shared/json/json';

/** A write failed for a reason that can pass, such as a full disk or a folder's permissions. */
export class CannotSave extends Problem {
  constructor(place: string, cause: unknown) {
    const reason = messageOf(cause);
    super(reason === DISK_FULL ? reason : `Trefoil cannot save to ${place} (${reason}).`);
  }
}

/** Damage that SQLite itself cannot see, such as a row whose JSON no longer parses. */
export class Damaged extends Error {}

/** Corrupt, and not a database. */
const SQLITE_DAMAGED = [11, 26];

/** SQLite's primary result code, which is the low byte of the extended one. */
export const sqliteCodeOf = (error: unknown): number => (asNumber(asObject(error).errcode) ?? 0) & 0xff;

export const isDamage = (error: unknown): boolean =>
  error instanceof Damaged || SQLITE_DAMAGED.includes(sqliteCodeOf(error));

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
