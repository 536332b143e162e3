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

const GLOB_OPTIONS = {
  gitignore: true,
  dot: true,
  followSymbolicLinks: false,
  suppressErrors: true,
  ignore: ['**/.git/**', '**/.git'],
} satisfies GlobOptions;

/** Lists the files in `folders`, less those that .gitignore names. */
export async function scan(folders: string[]): Promise<FileIndex> {
  const { globbyStream } = await import('globby');
  const files = new Map<string, FileSummary>();
  const notes: string[] = [];
  for (const folder of folders) {
    try {
      if (!(await stat(folder)).isDirectory()) throw new Error('it is not a folder');
      for await (const relative of globbyStream('**', { ...GLOB_OPTIONS, cwd: folder })) {
        const path = join(folder, relative);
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
  return { files: [...files.values()], notes };
}
