import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Options as GlobOptions } from 'globby';
import { messageOf } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { FileSummary } from '#shared/servers/servers';

export interface FileIndex {
  files: FileSummary[];
  notes: string[];
}

export interface Scan extends FileIndex {
  /** When each folder and .gitignore was last changed. Absent if that would not tell whether the list still holds. */
  changeTimes?: Map<string, number>;
}

/** Some disks keep times to the nearest two seconds, so a second change within that leaves no trace. */
const COARSEST_TIME_MS = 2_000;
const GLOB_OPTIONS = {
  gitignore: true,
  dot: true,
  onlyFiles: false,
  objectMode: true,
  followSymbolicLinks: false,
  suppressErrors: true,
  ignore: ['**/.git/**', '**/.git'],
} satisfies GlobOptions;

const changeTimeOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ ctimeMs, mtimeMs }) => Math.max(ctimeMs, mtimeMs),
    () => Infinity,
  );

/** Lists the files in `folders`, less those that .gitignore names. */
export async function scan(folders: string[]): Promise<Scan> {
  const { globbyStream } = await import('globby');
  const settledBefore = Date.now() - COARSEST_TIME_MS;
  const files = new Map<string, FileSummary>();
  const notes: string[] = [];
  const changeTimes = new Map<string, number>();
  for (const folder of folders) {
    try {
      if (!(await stat(folder)).isDirectory()) throw new Error('it is not a folder');
      changeTimes.set(folder, await changeTimeOf(folder));
      for await (const { name, path: relative, dirent } of globbyStream('**', {
        ...GLOB_OPTIONS,
        cwd: folder,
      })) {
        const path = join(folder, relative);
        if (dirent.isDirectory() || name === '.gitignore') changeTimes.set(path, await changeTimeOf(path));
        if (!dirent.isFile()) continue;
        if (files.size >= LIMITS.localFiles) {
          notes.push(
            `Only the first ${formatNumber(LIMITS.localFiles)} files are listed, which is the limit.`,
          );
          return { files: [...files.values()], notes };
        }
        files.set(path, {
          kind: 'file',
          path,
          name: folders.length > 1 ? `${basename(folder)}/${relative}` : relative,
        });
      }
    } catch (error) {
      notes.push(`${folder} could not be listed: ${messageOf(error).replace(/^\w+: |, stat .*/g, '')}.`);
    }
  }
  const isSettled = notes.length === 0 && changeTimes.values().every((time) => time < settledBefore);
  return { files: [...files.values()], notes, changeTimes: isSettled ? changeTimes : undefined };
}

/** Adding, removing or renaming a file changes its folder's time, and asking for those is far cheaper than a scan. */
export async function stillHolds({ changeTimes }: Scan): Promise<boolean> {
  for (const [path, time] of changeTimes ?? []) if ((await changeTimeOf(path)) !== time) return false;
  return changeTimes !== undefined;
}
