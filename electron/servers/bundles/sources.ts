import { existsSync } from 'node:fs';
import { cp, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { z } from 'zod';
import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { parseJsonObject } from '#shared/json/jsonc';
import { LIMITS } from '#shared/base/limits';
import type { SetupValues } from '#shared/servers/setup';
import { decodeText } from '../../base/text';
import { Archive } from './archive';
import { type Manifest, readManifest, settingValue } from './manifest';
import type { Sums } from './saved-files';

/** A bundle that could be installed: a file, or an extension that Claude Desktop has unpacked. */
export interface Source {
  manifest: Manifest;
  signature: 'none' | 'unchecked' | 'unknown';
  has: (path: string) => boolean;
  copyTo: (folder: string) => Promise<void>;
  /** Absent for an extension, whose folder may hold data beside what was shipped. */
  sums?: Sums;
  settings?: SetupValues;
  disabled?: boolean;
}

async function readWithin(path: string, limit: number): Promise<Buffer> {
  const found = await stat(path).catch((error: unknown) => {
    throw systemCodeOf(error) === 'ENOENT' ? new Problem(`There is no file at ${path}.`) : error;
  });
  if (!found.isFile()) throw new Problem(`${path} is not a file.`);
  if (found.size > limit) throw new Problem(`It is larger than ${formatBytes(limit)}, which is the limit.`);
  return readFile(path);
}

/** `file` is a path, or what was dropped. */
export async function fromFile(file: string | Uint8Array): Promise<Source> {
  const archive = await Archive.open(
    typeof file === 'string'
      ? await readWithin(file, LIMITS.bundleBytes)
      : Buffer.from(file.buffer, file.byteOffset, file.length),
  );
  return {
    manifest: readManifest(await archive.manifest()),
    signature: archive.hasSignature ? 'unchecked' : 'none',
    has: (path) => archive.has(path),
    copyTo: (folder) => archive.unpack(folder),
    sums: archive.sums,
  };
}

export const manifestIn = async (folder: string): Promise<Manifest> =>
  readManifest(await readWithin(join(folder, 'manifest.json'), LIMITS.configFileBytes));

export const holds = (folder: string, path: string): boolean =>
  !path.startsWith('..') && existsSync(join(folder, path));

const savedSettings = z.object({
  isEnabled: z.boolean().default(true),
  userConfig: z.record(z.string(), settingValue.catch([])).default({}),
});

async function fromExtension(folder: string, settingsFile: string): Promise<Source> {
  const root = await realpath(folder);
  const { isEnabled, userConfig } = savedSettings.parse(
    existsSync(settingsFile)
      ? parseJsonObject(decodeText(await readWithin(settingsFile, LIMITS.configFileBytes)))
      : {},
  );
  // Only Claude Desktop can read what it has encrypted, so the review asks for that again.
  const readable = Object.entries(userConfig).filter(
    ([, values]) => !values.some((value) => value.startsWith('__encrypted__')),
  );
  // uv makes its environment again, and the old one is full of links and of its own path.
  const isWanted = async (path: string): Promise<boolean> => {
    if (relative(root, path) === '.venv') return false;
    if (`${await realpath(path)}${sep}`.startsWith(root + sep)) return true;
    throw new Problem(`It holds a link, “${relative(root, path)}”, which leads out of its folder.`);
  };
  return {
    manifest: await manifestIn(root),
    signature: 'unknown',
    has: (path) => holds(root, path),
    copyTo: (target) => cp(root, target, { recursive: true, dereference: true, filter: isWanted }),
    settings: Object.fromEntries(readable),
    disabled: !isEnabled,
  };
}

/** The extensions in one of Claude Desktop's data folders. One that cannot be read says why, and costs no other. */
export async function extensionsIn(data: string): Promise<(Source | { name: string; problem: string })[]> {
  const parent = join(data, 'Claude Extensions');
  const names = existsSync(parent) ? await readdir(parent) : [];
  return Promise.all(
    names
      .filter((name) => existsSync(join(parent, name, 'manifest.json')))
      .map((name) =>
        fromExtension(join(parent, name), join(data, 'Claude Extensions Settings', `${name}.json`)).catch(
          (error: unknown) => ({
            name,
            problem: messageOf(error),
          }),
        ),
      ),
  );
}
