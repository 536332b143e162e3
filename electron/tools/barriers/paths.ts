import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import type { Barrier } from '#shared/chat/calls';
import { isFolder, isWithin, upwards } from '../../servers/sandbox/paths';
import { pathsIn } from '../permission/arguments/named-paths';
import { followLinks, spelledOut, unwrapped } from '../permission/arguments/paths';
import type { Evidence } from './evidence';

type PathBarrier = Extract<Barrier, { kind: 'path' }>;

export interface Walls {
  home: string;
  data: string;
  cwd?: string;
  denyRead: string[];
  allowRead: string[];
  allowWrite: string[];
}

const MOST_TRIED = 50;
const QUOTED = /(['"`‘“])((?:file:\/\/|~)?\/[^'"`’”\n]*)['"`’”]/g;
const BARE = /(?<=^|[\s(=])(?:file:\/\/|~)?\/[^\s'"`,;()]+/g;
/** A line of a stack trace names code, and not what the code wanted. */
const STACK_LINE = /^\s+(at |File ").*/gm;
/** How a sandbox refuses a write: on Linux, and on macOS. */
const WRITE_REFUSED = /EROFS|read-?only (file ?system|database)|EPERM|operation not permitted/i;
/** A sandbox cannot list a path that holds these. */
const UNLISTABLE = /[*?[\]]|\$\{/;

function pathsNamed({ args, error }: Evidence, cwd?: string): string[] {
  const placed = (texts: string[]): string[] =>
    texts.slice(0, MOST_TRIED).flatMap((text) => {
      const path = spelledOut(unwrapped(text));
      if (path === undefined || /^\w+:\/\//.test(path)) return [];
      // A relative path is known to start from `cwd` only if it is there.
      return isAbsolute(path) || (cwd && existsSync(resolve(cwd, path))) ? [resolve(cwd ?? '', path)] : [];
    });
  const words = error.replace(STACK_LINE, '');
  const quoted = Array.from(words.matchAll(QUOTED), ([, , path = '']) => path);
  const bare = (words.replace(QUOTED, '').match(BARE) ?? []).map((path) => path.replace(/[.:]+$/, ''));
  return [
    ...placed(pathsIn(args).map(({ path }) => path)),
    ...placed(quoted),
    // Without quotes, a path with a space in it is cut short.
    ...placed(bare).filter((path) => existsSync(path)),
  ];
}

/** The least that can be opened. A file is often written by renaming another beside it, which takes its folder. */
function narrowestFor(path: string, access: 'read' | 'write', { home, data }: Walls): string | undefined {
  if (isWithin(path, data)) return undefined;
  const own = existsSync(path) ? [path] : [];
  const around = upwards(dirname(path)).filter(isFolder).slice(0, 1);
  const choices = access === 'write' && !isFolder(path) ? [...around, ...own] : [...own, ...around];
  return choices.find((one) => !isWithin(home, one) && !isWithin(data, one) && !UNLISTABLE.test(one));
}

/** The paths that a failed call names, in its arguments or its error, and that its sandbox closes. */
export function pathBarriers(evidence: Evidence, walls: Walls): PathBarrier[] {
  const { labels, error } = evidence;
  const isIn = (folders: string[], path: string): boolean => folders.some((one) => isWithin(path, one));
  // The innermost rule holds, as when the data is closed inside a folder that is open.
  const isHidden = (path: string): boolean =>
    walls.denyRead.some(
      (closed) =>
        isWithin(path, closed) &&
        !walls.allowRead.some((open) => isWithin(path, open) && isWithin(open, closed)),
    );
  return pathsNamed(evidence, walls.cwd).flatMap((named): PathBarrier[] => {
    const path = followLinks(named) ?? named;
    const isRefused = !labels.readOnly && WRITE_REFUSED.test(error);
    if (!isHidden(path) && !(isRefused && !isIn(walls.allowWrite, path))) return [];
    // On macOS a read is refused in the same words as a write. Reading is offered first, since it opens less.
    const writes =
      !isHidden(path) || labels.readOnly === false || (isRefused && /EROFS|read-?only/i.test(error));
    const access = writes ? 'write' : 'read';
    return [{ kind: 'path', path, access, opens: narrowestFor(path, access, walls) }];
  });
}
