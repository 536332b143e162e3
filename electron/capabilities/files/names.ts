import { extensionOf } from '#shared/chat/files';
import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { stringifyJson } from '#shared/json/exact-json';
import type { Path } from '../../store/entries/entry';
import type { StoredVersion, Versions } from '../../store/versions';

const LISTED_FILES = 50;

export const isBinaryName = (name: string): boolean =>
  /^(docx?|xlsx?|pptx?|od[tsp]|pdf|png|jpe?g|gif|webp|zip)$/.test(extensionOf(name));

export const tidyName = (name: string): string => name.trim().toWellFormed();

/** Oldest first. */
export function versionsOf(versions: Versions, name: string): [StoredVersion, ...StoredVersion[]] {
  const { all } = versions;
  const [first, ...later] = all.get(name) ?? [];
  if (first) return [first, ...later];
  throw new Problem(
    `There is no file ${stringifyJson(name)}. The files are: ${stringifyJson([...all.keys()].slice(-LISTED_FILES))}.`,
  );
}

export function refuseIfBadName(versions: Versions, name: string): void {
  if (name === '' || /\p{C}/u.test(name) || (name.length > LIMITS.fileNameChars && !versions.latest(name)))
    throw new Problem(`A file’s name needs 1 to ${LIMITS.fileNameChars} visible characters.`);
}

/** Claude may not overwrite an edit that it has not been told of. */
export function refuseIfJustEdited(path: Path, latest?: StoredVersion): void {
  if (latest?.by !== 'person') return;
  if (path.some((entry) => entry.id > latest.entryId && entry.kind === 'instructions' && entry.tellsOfFiles))
    return;
  throw new Problem(
    `${latest.name} has just been edited in the panel, so it was not overwritten. The next change must start from that version.`,
  );
}
