import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, root, run } from './shell.mjs';

const CONFIG = 'build/electron.vite.config.ts';
const stampFile = join(root, 'out/source-hash');

/**
 * @param {string} command
 * @returns {string[]}
 */
export function electronVite(command) {
  return [process.execPath, installed('electron-vite/bin/electron-vite.js'), command, '--config', CONFIG];
}

/** @returns {string} */
function sourceHash() {
  const sources = ['electron', 'renderer', 'shared'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...sources, CONFIG, 'build/usage.txt', 'package.json', 'package-lock.json'].sort()) {
    const path = join(root, file);
    if (statSync(path).isFile() && !file.endsWith('.test.ts')) hash.update(file).update(readFileSync(path));
  }
  return hash.digest('hex');
}

/** @returns {void} */
export function build() {
  const hash = sourceHash();
  run('Building', [...electronVite('build'), '--logLevel', 'warn']);
  writeFileSync(stampFile, hash);
}

/** @returns {void} */
export function ensureBuild() {
  if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== sourceHash()) build();
}
