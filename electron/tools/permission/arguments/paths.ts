import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandHome } from '../../../base/text';

const LONGEST_PATH = 4_096;
const MOST_LINKS = 40;
export const isWindowsStyle = sep === '\\';

/** On Windows, `C:\a`, `c:/a` and `\\?\C:\a` have the same steps. */
export function stepsOf(path: string): string[] {
  if (!isWindowsStyle) return path.split('/').filter(Boolean);
  return path
    .replace(/^[\\/]{2}[?.][\\/](UNC[\\/])?/i, '')
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .split(/[\\/]/)
    .filter(Boolean);
}

/** Windows may read a name as another: it drops a last dot or space, and `a:b` is a stream of `a`. */
const isAmbiguous = (path: string): boolean =>
  isWindowsStyle && stepsOf(path).some((step) => /[. ]$|:/.test(step) && !/^(\.\.?|[A-Z]:)$/.test(step));

/** Whether Windows could reach a file this way that is known by another path: by a short name, or a drive's share. */
export const mayBeAlias = (path: string): boolean =>
  isWindowsStyle && stepsOf(path).some((step) => /^[^~]{1,6}~\d+(\.[^.]{0,3})?$|^[a-z]\$$/i.test(step));

/** Where a name in a folder leads if it is a link. Some servers also find a file by another Unicode form of its name. */
function linkAt(folder: string, name: string): string | undefined {
  for (const spelling of new Set([name, name.normalize('NFC'), name.normalize('NFD')])) {
    const path = join(folder, spelling);
    try {
      return lstatSync(path).isSymbolicLink() ? readlinkSync(path) : undefined;
    } catch {
      // It does not exist under this spelling.
    }
  }
  return undefined;
}

/**
 * An absolute path with every link followed, as the system would. Unlike `realpath`, it works for a file that is yet to
 * be made, and for a link that leads to one. Undefined if the links go round in a circle.
 */
export function followLinks(path: string): string | undefined {
  let here = parse(path).root;
  const ahead = stepsOf(path.slice(here.length)).reverse();
  let links = 0;
  for (let step = ahead.pop(); step !== undefined; step = ahead.pop()) {
    const target = step === '.' || step === '..' ? undefined : linkAt(here, step);
    if (target === undefined) here = step === '..' ? dirname(here) : join(here, step);
    else if (++links > MOST_LINKS) return undefined;
    else {
      const { root } = parse(target);
      here = root || here;
      ahead.push(...stepsOf(target.slice(root.length)).reverse());
    }
  }
  return here;
}

/** As a path, with `~` and `file:` spelled out. Undefined for text that cannot be one. */
export function spelledOut(text: string): string | undefined {
  if (text.length > LONGEST_PATH || text.includes('\0')) return undefined;
  try {
    return /^file:/i.test(text) ? fileURLToPath(text) : expandHome(text);
  } catch {
    return undefined;
  }
}

/**
 * Every place that a server could take an absolute path to mean. They differ in whether `..` is removed before or after
 * links are followed, and in whether quotes and spaces round it are. Undefined if it is relative, or cannot be followed.
 */
export function placesOf(text: string): string[] | undefined {
  const spellings = [...new Set([text, unwrapped(text)])].map(spelledOut);
  const places = spellings.flatMap((path) =>
    path !== undefined && isAbsolute(path) && !isAmbiguous(path)
      ? [followLinks(path), followLinks(resolve(path))]
      : [undefined],
  );
  return places.every((place) => place !== undefined) ? [...new Set(places)] : undefined;
}

export const unwrapped = (text: string): string => text.trim().replace(/^["']|["']$/g, '');
