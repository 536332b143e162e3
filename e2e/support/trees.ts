import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** All that a folder holds, by relative path: kinds, modes, bytes and the targets of links. */
export function treeOf(root, inside = '') {
  const entries = readdirSync(join(root, inside)).flatMap((name) => {
    const relative = join(inside, name);
    const path = join(root, relative);
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) return [[relative, `link ${readlinkSync(path)}`]];
    if (stats.isFile()) return [[relative, `file ${mode} ${readFileSync(path, 'latin1')}`]];
    return [[relative, `folder ${mode}`], ...Object.entries(treeOf(root, relative))];
  });
  return Object.fromEntries(entries);
}
