import { accessSync, constants, existsSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { app } from 'electron';
import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import { expandHome } from '../base/text';

const DATABASE_FILES = ['trefoil.db', 'trefoil.db-wal', 'trefoil.db-shm'];
/** What Chromium keeps in the profile while an app holds the single-instance lock. */
const LOCK_FILE = process.platform === 'win32' ? 'lockfile' : 'SingletonLock';
const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'its disk is read-only',
  ENOSPC: 'its disk is full',
  EEXIST: 'it is a file, not a folder',
  ENOTDIR: 'a part of that path is a file, not a folder',
  ENOENT: 'no folder can be made there',
};
const ADVICE = 'Fix that, or set TREFOIL_HOME to another folder.';

const profileIn = (home: string): string => join(home, 'profile');

/** Puts everything, Electron's own profile too, in one folder, so that two folders are two independent apps. */
export function useDataFolder(): string {
  const chosen = process.env.TREFOIL_HOME?.trim();
  const home = chosen ? resolve(expandHome(chosen)) : app.getPath('userData');
  const profile = profileIn(home);
  app.setPath('userData', profile);
  app.setPath('sessionData', profile);
  app.setPath('crashDumps', join(profile, 'crashes'));
  app.setAppLogsPath(join(home, 'logs'));
  return home;
}

/** Makes a folder and its parents. Node's own `recursive` never returns where a parent refuses with ENOENT, as /proc does. */
export function makeFolder(path: string): void {
  const parent = dirname(path);
  if (parent !== path && !existsSync(parent)) makeFolder(parent);
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    if (!existsSync(path) || !statSync(path).isDirectory()) throw error;
  }
}

function explained(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const cause = CAUSES[systemCodeOf(error) ?? ''] ?? messageOf(error);
    throw new Problem(`Trefoil cannot save to ${path}: ${cause}. ${ADVICE}`);
  }
}

function assertWritable(path: string): void {
  explained(path, () => accessSync(path, constants.R_OK | constants.W_OK));
}

/**
 * Makes the data folder this app's own. False if a running app has it, in which case that app has been told to
 * come forward. Throws a `Problem` if the folder cannot be used.
 */
export function claimDataFolder(home: string): boolean {
  const profile = profileIn(home);
  for (const folder of [home, profile]) explained(folder, () => makeFolder(folder));
  if (app.requestSingleInstanceLock()) {
    // SQLite opens a read-only file without complaint, and would fail only at the first write.
    const files = DATABASE_FILES.map((name) => join(home, name)).filter((path) => existsSync(path));
    for (const path of [home, profile, ...files]) assertWritable(path);
    return true;
  }
  // Electron gives the same answer when another app holds the lock as when the lock could not be made.
  assertWritable(profile);
  if (lstatSync(join(profile, LOCK_FILE), { throwIfNoEntry: false })) return false;
  throw new Problem(
    `Trefoil cannot make its lock in ${profile}. That disk may be full or unable to hold links, or the folder for temporary files may be read-only. ${ADVICE}`,
  );
}
