import { isAbsolute, join, resolve, sep } from 'node:path';
import { isNumeric } from '#shared/json/exact-number';
import type { JsonObject } from '#shared/json/json';
import { expandHome } from '../../../base/text';
import { escapeGlob, matchesGlob, matchesSteps, piecesOf } from '../glob';
import { isPathName, pathsIn } from './named-paths';
import { partsOf } from './parts';
import { followLinks, isWindowsStyle, mayBeAlias, placesOf, spelledOut, stepsOf, unwrapped } from './paths';

/** What stands in a rule's brackets: `path:/home/me/repo/**`. */
export interface Condition {
  argument: string;
  glob: string;
}

/** Alternatives in braces, or a second argument. */
const FOREIGN = /\{[^}]*,|,\s*\w+:/;
/** Other globs' wildcards, a variable, a negation, a regular expression, or a list of paths. */
const FOREIGN_IN_PATH = /[[?|]|^[!^%]|\$(\{|[A-Z]{2}|$)|[,;]\s*["']?[/~*.]|\*[,;]|\*\s+[/~*]/;

/** A backslash is an escape, except in a path that is written in Windows' way, or there before what needs no escape. */
function withSlashes(condition: Condition): string {
  const { glob } = condition;
  if (
    /^([a-z]:|~)\\/i.test(glob) ||
    (isWindowsStyle && /^\\\\[^\\]+\\/.test(glob) && isAboutPaths(condition))
  )
    return glob.replaceAll('\\', '/');
  return isWindowsStyle && isAboutPaths(condition) ? glob.replace(/\\(?![(){}[\]$%!^,;\s])/g, '/') : glob;
}

/** Undefined if it cannot be read. Syntax from elsewhere is refused, since taken literally it would match nothing. */
export function readCondition(text: string): Condition | undefined {
  const [, argument, glob] = /^\s*([^\s:"'/\\]+)\s*:\s*(\S[^]*?)(?<!\\)\s*$/.exec(text) ?? [];
  if (!argument || !glob) return undefined;
  const bare = glob.replace(/^(["'])(.*)\1$/, '$2');
  const condition = { argument, glob: withSlashes({ argument, glob: bare }) };
  const unescaped = condition.glob.replace(/\\[^]/g, '_');
  const isForeign = FOREIGN.test(unescaped) || (isAboutPaths(condition) && FOREIGN_IN_PATH.test(unescaped));
  return isForeign ? undefined : condition;
}

/** The glob for exactly this folder, with no slash at its end. */
const globFor = (folder: string): string => folder.split(sep).map(escapeGlob).join('/').replace(/\/$/, '');

export function underFolder(argument: string, folder: string): string {
  return `${argument}:${globFor(folder)}/**`;
}

const isRooted = (glob: string): boolean => isAbsolute(expandHome(glob));
/** "To" and "from" name a path in a move, and an address in a mail. */
const isAboutMail = ({ argument, glob }: Condition): boolean =>
  /^(to|from)$/i.test(argument) && /^[^/]*@[^/]*$/.test(glob);
export const isAboutPaths = (condition: Condition): boolean =>
  isRooted(condition.glob) || (isPathName(condition.argument) && !isAboutMail(condition));

/** A path glob's steps, with its fixed beginning resolved by `place`. One that is not rooted matches at any depth. */
function globSteps(glob: string, place: (path: string) => string | undefined): string[] | undefined {
  // The home folder is a path and not a glob, so its backslashes and other signs mean only themselves.
  const steps = glob
    .replace(/^~(?=$|\/)/, () => globFor(expandHome('~')))
    .replace(/\/$/, '/**')
    .split('/');
  if (!isRooted(glob)) return ['**', ...steps.filter((step) => step !== '' && step !== '.')];
  const firstWild = steps.findIndex((step) => piecesOf(step).length > 1);
  const fixed = steps.splice(0, firstWild < 0 ? steps.length : firstWild);
  const folder = place(`${fixed.map((step) => piecesOf(step).join('')).join('/')}/`);
  return folder === undefined ? undefined : [...stepsOf(folder).map(escapeGlob), ...steps.filter(Boolean)];
}

/** An argument's values: itself, or the items of its list. */
const valuesOf = (args: JsonObject, argument: string): unknown[] =>
  Object.hasOwn(args, argument) && args[argument] !== null ? [args[argument]].flat() : [];

const asText = (value: unknown): string | undefined =>
  typeof value === 'string' || isNumeric(value) || typeof value === 'boolean' ? String(value) : undefined;

/** For an allow rule: true only if every value matches, however a server reads it. */
export function surelyHolds(condition: Condition, args: JsonObject): boolean {
  const { argument, glob } = condition;
  const values = valuesOf(args, argument).map(asText);
  if (values.length === 0 || !values.every((value) => value !== undefined)) return false;
  if (!isAboutPaths(condition)) {
    const climbs = (value: string): boolean => /(^|[\\/])(\.|%2e){2}([\\/]|%2f|$)/i.test(value);
    // A `*` must not also match a second command or address that is joined to the first.
    const matches = (value: string): boolean =>
      matchesGlob(glob, value) &&
      (piecesOf(glob).length === 1 || partsOf(argument, value).every((part) => matchesGlob(glob, part)));
    return values.every((value) => !climbs(value) && matches(value));
  }
  // `src/**` would match a folder of that name anywhere, which is more than its author meant to allow.
  const steps = isRooted(glob) || glob.startsWith('*') ? globSteps(glob, followLinks) : undefined;
  const isInside = (path: string): boolean =>
    steps !== undefined && (placesOf(path)?.every((place) => matchesSteps(steps, stepsOf(place))) ?? false);
  return [...values, ...pathsIn(args).map(({ path }) => path)].every(isInside);
}

/** Case and Unicode form are ignored, as many file systems ignore them. */
const folded = (steps: string[]): string[] => steps.map((step) => step.normalize('NFC').toLowerCase());

/**
 * For a deny or ask rule: whether any value could match. A relative path is tried in the server's own `folders`, and
 * is otherwise `unknown`, since only the server knows where it starts from.
 */
export function couldHold(condition: Condition, args: JsonObject, folders: string[]): boolean | 'unknown' {
  const { argument, glob } = condition;
  const own = valuesOf(args, argument).flatMap((value) => asText(value) ?? []);
  if (!isAboutPaths(condition)) {
    // Claude Code writes `rm:*` for `rm` with any arguments, or none.
    const readings = [glob, glob.replace(/:\*$/, ' *'), glob.replace(/:\*$/, '')];
    return own
      .flatMap((value) => [value.trim(), ...partsOf(argument, value)])
      .some((text) => readings.some((reading) => matchesGlob(reading.toLowerCase(), text.toLowerCase())));
  }
  // A rule for many tools cannot know what each calls its path.
  const paths = own.length > 0 ? own : pathsIn(args).map(({ path }) => path);
  const globs = [resolve, followLinks].flatMap((place) => {
    const steps = globSteps(glob, place);
    return steps ? [folded([...steps, '**'])] : [];
  });
  const verdicts = paths.map((given) => {
    const path = spelledOut(unwrapped(given));
    if (path === undefined) return 'unknown';
    const starts = isAbsolute(path) ? [''] : isRooted(glob) ? folders : [...folders, sep];
    const spellings = starts.map((folder) => (folder ? `${folder}${sep}${path}` : path));
    const places = spellings.flatMap((one) => [join(one), ...(placesOf(one) ?? [])]);
    if (
      [...places, ...(placesOf(given) ?? [])].some((place) =>
        globs.some((steps) => matchesSteps(steps, folded(stepsOf(place)))),
      )
    )
      return true;
    return isAbsolute(path) && placesOf(path) && !mayBeAlias(path) ? false : 'unknown';
  });
  return verdicts.includes(true) || (verdicts.includes('unknown') && 'unknown');
}
