import { isObject, type JsonObject } from '#shared/json/json';

const PATH_WORDS =
  /\b(paths?|files?|filenames?|filepaths?|dirs?|director(y|ies)|folders?|cwd|root|sources?|src|destinations?|dest|dst|targets?|output|from|to)$/;
/** Arguments that hold what is written, where a leading slash is a comment or a route. */
const TEXT_WORDS =
  /\b(contents?|text|string|str|body|code|data|message|diff|patch|search|replace(ment)?|query)$/;
const LOOKS_LIKE_PATH = /^["']?(\/(?![/*] )|~[\\/]|\.\.([\\/]|$)|file:|[a-z]:[\\/]|\\\\)[^\n]*$/i;

export const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase();

export const isPathName = (name: string): boolean => PATH_WORDS.test(wordsOf(name));

/** Every text in a call, at any depth, that its name or its shape marks as a path, with the top-level argument that holds it. */
export function pathsIn(args: JsonObject): { argument: string; path: string }[] {
  const within = (value: unknown, name: string): string[] => {
    if (Array.isArray(value)) return value.flatMap((item) => within(item, name));
    if (isObject(value))
      return Object.entries(value).flatMap(([key, item]) => [...within(key, ''), ...within(item, key)]);
    if (typeof value !== 'string' || value === '') return [];
    return isPathName(name) || (!TEXT_WORDS.test(wordsOf(name)) && LOOKS_LIKE_PATH.test(value.trim()))
      ? [value]
      : [];
  };
  return Object.entries(args).flatMap(([argument, value]) =>
    within(value, argument).map((path) => ({ argument, path })),
  );
}
