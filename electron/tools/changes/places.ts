import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { LIMITS } from '#shared/base/limits';
import type { JsonObject } from '#shared/json/json';
import { mapInSlices } from '../../base/pacing';
import { pathsIn } from '../permission/arguments/named-paths';
import { followLinks, placesOf, spelledOut, unwrapped } from '../permission/arguments/paths';

export const isInside = (path: string, folder: string): boolean =>
  path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** Whether one of the path's folders is a link, so that it no longer means the place that was recorded. */
export const leadsElsewhere = (path: string): boolean => followLinks(dirname(path)) !== dirname(path);

/** A tool that writes a/b/c may make a and b too, so the first of them that is missing is watched whole. */
function firstMissing(path: string): string {
  const parent = dirname(path);
  return parent === path || existsSync(parent) ? path : firstMissing(parent);
}

/** A tool may act on a link itself or on what it leads to, and may find a name by another of its Unicode forms. */
function meaningsOf(path: string): string[] {
  const forms = existsSync(path) ? [] : [path.normalize('NFC'), path.normalize('NFD')].filter(existsSync);
  return [path, ...forms].flatMap((form) => {
    const folder = followLinks(dirname(resolve(form)));
    return [...(folder ? [join(folder, basename(resolve(form)))] : []), ...(placesOf(form) ?? [])];
  });
}

/** Every place that a call's arguments could mean. A relative path is tried in each of the server's folders. */
export async function placesNamedIn(args: JsonObject, folders: string[]): Promise<string[]> {
  const bases = folders.filter((folder) => existsSync(`${folder}${sep}.`));
  const texts = new Set(pathsIn(args).flatMap(({ path }) => [path, unwrapped(path)]));
  const places = await mapInSlices([...texts].slice(0, LIMITS.undoFiles), (text) => {
    const path = spelledOut(text);
    if (!path) return [];
    const full = isAbsolute(path) ? [path] : bases.map((base) => `${base}${sep}${path}`);
    return full.flatMap(meaningsOf).map(firstMissing);
  });
  return [...new Set(places.flat())];
}
