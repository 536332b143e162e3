import { lstatSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { globbySync } from 'globby';
import { messageOf } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import type { Searched } from '#shared/chat/projects';
import { formatNumber } from '#shared/text/format';
import { expandHome } from '../../base/text';

export interface ListedFile {
  path: string;
  /** As the person and Claude know it. */
  name: string;
  /** It changes whenever the file does. */
  stamp: string;
}

export interface Listing {
  files: ListedFile[];
  problems: { name: string; reason: string }[];
}

/** Hidden files, those that .gitignore names, and links are left out. A link that stays inside leads to a file that is listed anyway. */
const GLOB = { gitignore: true, dot: false, followSymbolicLinks: false, suppressErrors: true };

const TOO_MANY = `With it there would be more than ${formatNumber(LIMITS.searchedFiles)} files, which is the limit, so it is not searched.`;

/** The files that a project's index should hold now. */
export function listDocuments({ folders, files: pinned }: Searched): Listing {
  const files = new Map<string, ListedFile>();
  const problems: Listing['problems'] = [];
  const add = (path: string, name: string, stat: typeof statSync): void => {
    const stats = stat(path);
    if (stats.isFile())
      files.set(path, { path, name, stamp: `${name} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` });
  };
  const attempt = (name: string, list: () => void): void => {
    try {
      list();
    } catch (error) {
      problems.push({
        name,
        reason: `It could not be read: ${messageOf(error).replace(/^\w+: |, l?stat .*/g, '')}.`,
      });
    }
  };
  for (const folder of folders.map((given) => resolve(expandHome(given))))
    attempt(folder, () => {
      if (!statSync(folder).isDirectory()) throw new Error('it is not a folder');
      const names = globbySync('**', { ...GLOB, cwd: folder });
      if (files.size + names.length > LIMITS.searchedFiles) problems.push({ name: folder, reason: TOO_MANY });
      else
        for (const name of names)
          attempt(name, () =>
            add(join(folder, name), folders.length > 1 ? `${basename(folder)}/${name}` : name, lstatSync),
          );
    });
  for (const path of pinned) attempt(basename(path), () => add(path, basename(path), statSync));
  return { files: [...files.values()], problems };
}
