import * as fs from 'node:fs';
import * as promises from 'node:fs/promises';
import * as os from 'node:os';
import { posix, win32 } from 'node:path';
import * as url from 'node:url';
import { vi } from 'vitest';

const DRIVE = /^(\\\\\?\\)?c:/i;
const onWindows = (path) => win32.resolve('C:\\', path);

/** Windows' paths over this computer's real files: drive C is `/`, and no other has anything on it. */
const WINDOWS = {
  name: 'Windows',
  path: { ...win32, resolve: (...paths) => win32.resolve('C:\\', ...paths) },
  spell: (path) => path.replace(/^\//, 'C:/').replaceAll('/', '\\'),
  address: (path) => `file:///C:${path}`,
  /** As Windows does, it removes `..` before it follows any link. */
  onDisk: (path) =>
    DRIVE.test(onWindows(path)) ? onWindows(path).replace(DRIVE, '').replaceAll('\\', '/') : '/no/such/drive',
};
const POSIX = {
  name: 'POSIX',
  path: posix,
  spell: String,
  address: (path) => `file://${path}`,
  onDisk: String,
};

/** Both need a POSIX disk beneath them. */
export const PATH_STYLES = [POSIX, WINDOWS];

/** Runs `load`, whose imports then see this style's paths, and `home` as the home folder. */
export async function loadIn({ name, path, spell, onDisk }, home, load) {
  const mapped = (module, names) =>
    Object.fromEntries(names.map((one) => [one, (first, ...rest) => module[one](onDisk(first), ...rest)]));
  const doubles = {
    'node:path': path,
    'node:os': { ...os, homedir: () => spell(home) },
    'node:url': { ...url, fileURLToPath: (text) => url.fileURLToPath(text, { windows: name === 'Windows' }) },
    'node:fs/promises': { ...promises, ...mapped(promises, ['open', 'stat']) },
    'node:fs': {
      ...fs,
      ...mapped(fs, ['existsSync', 'statSync', 'lstatSync']),
      readlinkSync: (link) => spell(fs.readlinkSync(onDisk(link))),
    },
  };
  vi.resetModules();
  for (const [module, double] of Object.entries(doubles)) vi.doMock(module, () => double);
  try {
    return await load();
  } finally {
    for (const module of Object.keys(doubles)) vi.doUnmock(module);
  }
}
