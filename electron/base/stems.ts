import { plainLetters } from '#shared/text/fold';
import { termOf, tokensOf } from './search-terms';

/** Scripts that are written without spaces, or that join endings to their words. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]+/gu;
const HAN = /\p{sc=Han}/u;

/** Each pair of neighbours, since nothing shows where a word begins. A Chinese character can be a word by itself. */
function pairsIn(run: string): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((second, index) => `${characters[index] ?? ''}${second}`);
  return [...pairs, ...characters.filter((one) => pairs.length === 0 || HAN.test(one))];
}

/** What a text is indexed and searched by: the stems of its words, without filler, case or accents. */
export function stemsOf(text: string): string[] {
  const composed = text.normalize('NFKC');
  const words = tokensOf(composed.replace(UNSPACED, ' ')).flatMap((word) => termOf(plainLetters(word)) ?? []);
  return [...words, ...(composed.match(UNSPACED) ?? []).flatMap(pairsIn)];
}
