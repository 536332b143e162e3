// The files that stand beside trefoil.db. Each holds chats, so each must be renewed, removed or shown when one is deleted.
import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { DamagedCopy } from '#shared/settings/settings';

export const dailyCopyOf = (path: string): string => `${path}.daily`;

/** A file that is being written, or is needed only until some work has been checked. */
export const scratchOf = (path: string, work: 'copying' | 'repairing' | 'backup'): string =>
  `${path}.${work}`;

export function newDamagedCopyOf(path: string): string {
  return `${path}.damaged-${new Date().toISOString().replace(/[:.Z]/g, '')}`;
}

/**
 * Moving the database away is how to start over, but it may also have been lost. So its copy is kept, where the next daily
 * one cannot overwrite it. Gives the words that tell the person.
 */
export function keepCopyIfMissing(path: string): string | undefined {
  if (existsSync(path) || !existsSync(dailyCopyOf(path))) return undefined;
  const kept = newDamagedCopyOf(path);
  renameSync(dailyCopyOf(path), kept);
  const made = statSync(kept).mtime.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return `${path} was missing, so Trefoil has started with no chats. A copy of ${made} has been kept, which lacks anything later. To go back to it, quit, and rename ${basename(kept)} in that folder to ${basename(path)}.`;
}

/** With the files in which SQLite keeps its latest writes. */
export function removeDatabase(path: string): void {
  for (const suffix of ['-wal', '-shm', '-journal', ''])
    rmSync(path + suffix, { force: true, maxRetries: 5 });
}

/** Removes what an exit in the middle of some work left. */
export function removeScratch(path: string): void {
  for (const work of ['copying', 'repairing', 'backup'] as const) removeDatabase(scratchOf(path, work));
}

/** The damaged files that repairs have set aside. Only the person deletes these. */
export function damagedCopiesOf(path: string): DamagedCopy[] {
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(`${basename(path)}.damaged-`) && !/-(wal|shm)$/.test(name))
    .map((name) => {
      const { size, mtimeMs } = statSync(join(dirname(path), name));
      return { path: join(dirname(path), name), bytes: size, at: mtimeMs };
    });
}
