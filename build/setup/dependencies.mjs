import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, root, run } from './shell.mjs';

/** @typedef {Record<string, {version?: string, optional?: boolean}>} Packages */

/**
 * @param {string} lockfile
 * @returns {Packages}
 */
function packagesIn(lockfile) {
  if (!existsSync(lockfile)) return {};
  /** @type {unknown} */
  const parsed = JSON.parse(readFileSync(lockfile, 'utf8'));
  return /** @type {{packages: Packages}} */ (parsed).packages;
}

/** @returns {void} */
export function ensureDependencies() {
  const present = packagesIn(installed('.package-lock.json'));
  const upToDate = Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, wanted]) => path === '' || wanted.optional === true || present[path]?.version === wanted.version,
  );
  if (upToDate) return;
  // npm names its own script, which spares Windows a shell for npm.cmd.
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  run('Installing dependencies from the lockfile', [
    ...npm,
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--loglevel=error',
  ]);
}
