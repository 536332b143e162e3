import { asString, type JsonObject } from '#shared/json/json';

/** A word in the name of an old text, and what stands in its place in the name of the new one. */
const OPPOSITES = new Map([
  ['old', ['new']],
  ['before', ['after']],
  ['original', ['new', 'modified', 'updated', 'replacement', 'revised']],
  ['previous', ['new', 'updated']],
  ['search', ['replace', 'replacement', 'replace with']],
  ['find', ['replace', 'replacement', 'replace with']],
]);
const NOT_A_TEXT = /\b(path|file|filename|dir|directory|folder|id|url|uri)$/;
/** As "before" and "after", these are the ends of a range and not an edit. */
const DATE_OR_CURSOR = /^(\d[\d\-:./TZ+ ]*|[\w+/-]*=*)$/;
const LANGUAGE_BY_NAME: [RegExp, string][] = [
  [/\b(command|cmd|shell|bash)$/, 'sh'],
  [/\b(expression|function)$/, 'js'],
];
const SQL = /^\s*(select|insert|update|delete|with|create|alter|drop|truncate|explain|pragma|begin)\s/i;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_-]+/)
    .slice(0, 8);

/** The name of each old text among `values`, with the name of the new text that replaces it. */
export function pairsIn(values: JsonObject): Map<string, string> {
  const texts = Object.keys(values).filter((name) => typeof values[name] === 'string');
  const unpaired = new Map(texts.map((name) => [wordsOf(name).join(' '), name]));
  const pairs = new Map<string, string>();
  for (const [spoken, oldName] of unpaired) {
    if (NOT_A_TEXT.test(spoken)) continue;
    const words = spoken.split(' ');
    const partner = words
      .flatMap((word, at) => (OPPOSITES.get(word) ?? []).map((other) => words.with(at, other).join(' ')))
      .find((candidate) => unpaired.has(candidate));
    const newName = partner && unpaired.get(partner);
    if (!newName) continue;
    const isRange =
      words.includes('before') &&
      [oldName, newName].every((name) => DATE_OR_CURSOR.test(String(values[name])));
    if (isRange) continue;
    pairs.set(oldName, newName);
    unpaired.delete(spoken);
    unpaired.delete(partner);
  }
  return pairs;
}

/** The language that a call names, or else the extension of the file that it names. */
export function languageIn(values: JsonObject): string | undefined {
  const [, path] =
    Object.entries(values).find(
      ([name, value]) => typeof value === 'string' && /(path|file|filename|uri)$/i.test(name),
    ) ?? [];
  return (
    asString(values.language ?? values.lang) ??
    asString(path)
      ?.split(/[./\\]/)
      .at(-1)
  );
}

/** The language that an argument's own name gives it. */
export function languageOf(name: string, text: string): string | undefined {
  const words = wordsOf(name);
  const spoken = words.join(' ');
  if (/\b(query|statement)$/.test(spoken) && SQL.test(text)) return 'sql';
  return (
    words.find((word) =>
      /^(sql|python|javascript|typescript|js|html|css|json|yaml|xml|markdown)$/.test(word),
    ) ?? LANGUAGE_BY_NAME.find(([pattern]) => pattern.test(spoken))?.[1]
  );
}
