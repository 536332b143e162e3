const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const NOT_WORDS = /`[^`]*`|\$[^$]*\$|https?:\S+|\]\([^)]*\)/g;
const SAMPLE_CHARS = 500;

/**
 * Which way a paragraph reads. The browser's `dir="auto"` goes by the first letter alone, and so gets an Arabic sentence
 * wrong if it begins with "Python". Here the first word only breaks a near tie.
 */
export function directionOf(text: string): 'ltr' | 'rtl' {
  const sample = text.slice(0, SAMPLE_CHARS);
  if (!RIGHT_TO_LEFT.test(sample)) return 'ltr';
  const words = sample.replace(NOT_WORDS, ' ').match(/[\p{L}\p{M}]+/gu) ?? [];
  const share = words.filter((word) => RIGHT_TO_LEFT.test(word)).length / words.length;
  return share > (RIGHT_TO_LEFT.test(words[0] ?? '') ? 0.25 : 0.5) ? 'rtl' : 'ltr';
}
