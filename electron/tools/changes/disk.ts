// Reads what is on the disk, without ever following a link.
import { constants, type Stats } from 'node:fs';
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { systemCodeOf } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import type { FileState } from '#shared/chat/changes';
import { type Copies, hashOf } from './copies';

export const ABSENT: FileState = { kind: 'absent' };
const NOTHING_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'];
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

const stampOf = ({ ino, mode, size, mtimeMs }: Stats): string => `${ino} ${mode} ${size} ${mtimeMs}`;

export function isSame(a: FileState, b: FileState): boolean {
  if (a.kind === 'unkept' || b.kind === 'unkept') return a.stamp === b.stamp;
  if (a.kind === 'file' && b.kind === 'file') return a.hash === b.hash && a.mode === b.mode;
  if (a.kind === 'folder' && b.kind === 'folder') return a.mode === b.mode;
  if (a.kind === 'link' && b.kind === 'link') return a.target === b.target;
  return a.kind === b.kind;
}

/** What is at a path. With `copies`, a file's content is kept there. */
export async function look(path: string, copies?: Copies): Promise<FileState> {
  let stamp = '';
  try {
    const stats = await lstat(path);
    const mode = stats.mode & 0o7777;
    stamp = stampOf(stats);
    if (stats.isDirectory()) return { kind: 'folder', stamp, mode };
    if (stats.isSymbolicLink()) return { kind: 'link', stamp, target: await readlink(path) };
    // A device or a pipe has no content to keep, and its time changes with every use.
    if (!stats.isFile()) return { kind: 'unkept', stamp: String(stats.ino), why: 'unreadable' };
    if (stats.size > LIMITS.undoFileBytes) return { kind: 'unkept', stamp, why: 'large-file' };
    const bytes = await readFile(path, { flag: READ_FLAGS });
    const hash = await hashOf(bytes);
    try {
      await copies?.put(hash, bytes);
    } catch {
      return { kind: 'unkept', stamp, why: 'not-saved' };
    }
    return { kind: 'file', stamp, mode, hash };
  } catch (error) {
    const isGone = NOTHING_THERE.includes(systemCodeOf(error) ?? '');
    return isGone ? ABSENT : { kind: 'unkept', stamp, why: 'unreadable' };
  }
}

/** Every path in a folder, at any depth. Undefined if that is more than is kept. It throws if some cannot be listed. */
export async function pathsUnder(
  root: string,
  isWatched: (path: string) => boolean,
): Promise<string[] | undefined> {
  const paths: string[] = [];
  const folders = [root];
  let bytes = 0;
  for (const folder of folders) {
    const names = await readdir(folder);
    if (paths.length + names.length > LIMITS.undoFiles) return undefined;
    const inside = names.map((name) => join(folder, name)).filter(isWatched);
    for (const [path, stats] of await Promise.all(
      inside.map(async (one) => [one, await lstat(one)] as const),
    )) {
      paths.push(path);
      if (stats.isDirectory()) folders.push(path);
      else if (stats.size <= LIMITS.undoFileBytes) bytes += stats.size;
    }
    if (bytes > LIMITS.undoFolderBytes) return undefined;
  }
  return paths;
}
