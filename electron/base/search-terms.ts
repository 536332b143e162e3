import { stemmer } from 'stemmer';

const FILLER = new Set(
  `a about all an and any are as at be been but by can could did do does for from had has have how i if in into is
  it its just ll me my now of on or our please re s should so t than that the them then there these this those to
  under up ve was we were when where which will with would you your`.split(/\s+/),
);

function wordsOf(text: string): string[] {
  return text.match(/\p{sc=Han}|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

const partsOf = (word: string): string[] => word.split(/(?<=\p{Ll})(?=\p{Lu})/u);

/** Gives a mixed-case word both whole and in parts, so that getIssue and GitHub can each be found either way. */
export function tokensOf(text: string): string[] {
  return wordsOf(text).flatMap((word) => [...new Set([word, ...partsOf(word)])]);
}

/** The stem that a word is indexed and searched by. Filler such as "the" has none. */
export function termOf(word: string): string | undefined {
  const plain = word.toLowerCase();
  return FILLER.has(plain) ? undefined : stemmer(plain);
}

/** A word that is not filler. It matches by the stem of the whole, or by the stems of all its parts. */
export interface Keyword {
  whole: string;
  parts: string[];
}

export function keywordsOf(text: string): Keyword[] {
  const keywords = new Map<string, Keyword>();
  for (const word of wordsOf(text)) {
    const whole = termOf(word);
    const parts = partsOf(word).flatMap((part) => termOf(part) ?? []);
    if (whole) keywords.set(whole, { whole, parts: parts.length > 0 ? parts : [whole] });
  }
  return [...keywords.values()];
}

export function isMatched({ whole, parts }: Keyword, hasTerm: (term: string) => boolean): boolean {
  return hasTerm(whole) || parts.every(hasTerm);
}
