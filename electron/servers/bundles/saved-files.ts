// Many servers save their data beside their own code, so an upgrade has to tell the two apart.
import { createReadStream, existsSync, type Stats } from 'node:fs';
import { cp, lstat, mkdir, readdir, readFile, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';

/** The CRC-32 of each file in a bundle, by its path with `/` between the parts. */
export type Sums = Map<string, number>;

const SHIPPED = '.trefoil/shipped.json';
const SET_ASIDE = '.trefoil/earlier';
const CODE =
  /\.([cm]?[jt]s|py[cd]?|node|wasm|so|dylib|dll|exe|sh)$|(^|\/)(manifest\.json|package\.json|pyproject\.toml|uv\.lock)$/;
const shippedList = z.array(z.tuple([z.string(), z.number()]));

/** With no sums, the folder is a copy of one that was in use, and may hold data already. */
export async function recordShipped(folder: string, sums?: Sums): Promise<void> {
  const list = join(folder, SHIPPED);
  await rm(list, { force: true });
  if (!sums) return;
  await mkdir(dirname(list), { recursive: true });
  await writeFile(list, JSON.stringify([...sums]));
}

const shippedIn = (folder: string): Promise<Sums | undefined> =>
  readFile(join(folder, SHIPPED), 'utf8')
    .then((text) => new Map(shippedList.parse(JSON.parse(text))))
    .catch(() => undefined);

async function sumOf(file: string): Promise<number> {
  let sum = 0;
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) sum = crc32(chunk, sum);
  return sum;
}

/** Files, links and empty folders. No link is followed. */
async function* walk(root: string, folder = ''): AsyncGenerator<[path: string, found: Stats]> {
  const names = await readdir(join(root, folder));
  if (names.length === 0) yield [folder, await lstat(join(root, folder))];
  for (const name of names) {
    const path = folder ? `${folder}/${name}` : name;
    const found = await lstat(join(root, path));
    // uv makes its environment again, and the old one is full of its own path.
    if (path === SHIPPED || (path === '.venv' && existsSync(join(root, path, 'pyvenv.cfg')))) continue;
    if (found.isDirectory()) yield* walk(root, path);
    else if (found.isFile() || found.isSymbolicLink()) yield [path, found];
  }
}

export interface Upgrade {
  from: string;
  to: string;
  /** The version in `from`, and when it was installed. */
  earlier: { version: string; installedAt: number };
  incoming: Sums;
  /** The path of the new version's program. */
  program: string;
}

/**
 * Copies all that the server saved or changed in its folder to the new version's. A file is left behind only if its sum
 * proves that a bundle shipped it. One that has to give way to the new version is set aside, and never deleted.
 */
export async function carrySavedFiles({ from, to, earlier, incoming, program }: Upgrade): Promise<void> {
  const shipped = await shippedIn(from);
  const aside = freeFolder(join(to, SET_ASIDE, earlier.version.replace(/[^\w.-]|^\.|^$/g, '_')), from, to);
  // What is left of a package that the new version dropped would hide another copy of it from Node.
  const isInDroppedPackage = (path: string): boolean => {
    const [folder] = /^(.*\/)?node_modules\/(@[^/]+\/)?[^/.@][^/]*\//.exec(path) ?? [];
    return folder !== undefined && !incoming.has(`${folder}package.json`);
  };
  const givesWay = (path: string, { mtimeMs }: Stats): boolean => {
    if (path.startsWith(`${SET_ASIDE}/`)) return false;
    const isCode = CODE.test(path) || join(to, path) === program;
    // With no list of what was shipped, only a file's time hints at whether the server wrote it.
    const mayBeShipped = !shipped && mtimeMs <= earlier.installedAt;
    return incoming.has(path) ? isCode || mayBeShipped : mayBeShipped && (isCode || isInDroppedPackage(path));
  };
  const copy = async (path: string, found: Stats, folder: string): Promise<void> => {
    const [source, target] = [join(from, path), join(folder, path)];
    await mkdir(found.isDirectory() ? target : dirname(target), { recursive: true });
    if (found.isFile()) await cp(source, target, { preserveTimestamps: true });
    else if (found.isSymbolicLink())
      await symlink(
        (await readlink(source)).replace(from, () => to),
        target,
      );
  };
  for await (const [path, found] of walk(from)) {
    const known = [shipped?.get(path), incoming.get(path)].filter((sum) => sum !== undefined);
    if (found.isFile() && known.length > 0 && known.includes(await sumOf(join(from, path)))) continue;
    if (givesWay(path, found)) await copy(path, found, aside);
    // The new version may have a folder where this is a file, or the other way round.
    else await copy(path, found, to).catch(() => copy(path, found, aside));
  }
}

/** The same version may have been set aside before, and that is still to be copied over. */
function freeFolder(wanted: string, from: string, to: string): string {
  let folder = wanted;
  for (let number = 2; existsSync(from + folder.slice(to.length)); number++) folder = `${wanted}-${number}`;
  return folder;
}
