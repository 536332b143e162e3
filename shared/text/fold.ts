/** In these scripts one character can be a word, so each is padded to the three that the index needs. */
const WORD_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
  ς: 'σ',
  '’': "'",
  '‘': "'",
  '“': '"',
  '”': '"',
};

/** Accents, and the marks for vowels that Hebrew and Arabic are mostly written without. */
const MARKS =
  /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u0640]/g;

/** Without case or accents. */
export function plainLetters(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(MARKS, '')
    .normalize('NFC')
    .replace(/[ßøłđıæœς’‘“”]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Text as it is indexed and looked for. A change here needs a new version of the search indexes. */
export function fold(text: string): string {
  return plainLetters(text)
    .replace(/[\s\p{Cc}]/gu, ' ')
    .replace(WORD_CHARACTER, '\u0001$&\u0001');
}
