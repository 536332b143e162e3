import type { Findings } from './findings';

/** Control words that the library passes over, and what that does to the text. */
const UNREAD: [RegExp, string][] = [
  [/\\(?:pict|object)(?![a-z])/, 'Its pictures and embedded objects are not sent.'],
  [
    /\\(?:(?:header|footer)[lrf]?|annotation)(?![a-z])/,
    'Its comments, page headers and footers may be missing.',
  ],
  [/\\formfield(?![a-z])/, 'The answers in its form fields may be missing.'],
  [/\\(?:deleted|v)(?![a-z0])/, 'Text that is hidden, or was deleted under Track Changes, may still show.'],
  [/\\(?:super(?![a-z])|up[1-9])/, 'Superscripts are not marked, so 10³ reads as 103.'],
  [/\\(?:sub(?![a-z])|dn[1-9])/, 'Subscripts are not marked, so log₂8 reads as log28.'],
];

/** Most files declare a symbol font for their bullets, so it counts only where text is set in it. */
function hasSymbols(source: string): boolean {
  const declared = source.matchAll(/\\f(\d+)(?:\s?\\[a-z]+\d*){0,4}?\s?\\fcharset2(?!\d)/g);
  const fonts = new Set(Array.from(declared, ([, font]) => font));
  const text = source.replace(/\{(?:\\\*)?\\(?:listtext|pntext|pn)(?![a-z])[^{}]*/g, '');
  // A font's declaration ends in a semicolon, and a list's definition holds no text.
  const uses = text.matchAll(/\\f(\d+)(?!\d)((?:(?!\\f\d)[^{};])*)(?=(.?))/g);
  return Array.from(uses).some(
    ([, font, rest = '', end]) =>
      fonts.has(font) &&
      end !== ';' &&
      !rest.includes('\\fcharset') &&
      /\S/.test(rest.replace(/\\[a-z]+-?\d*/g, '')),
  );
}

/** The file holds each list item's label as it was shown, whereas the library counts for itself. */
function hasOtherNumbers(source: string, read: string): boolean {
  let from = 0;
  return source.matchAll(/\{\\listtext([^{}]*)/g).some(([, written = '']) => {
    const label = written.replace(/\\'..|\\[a-z]+-?\d* ?/g, '').replace(/^\W+|\W+$/g, '');
    // A lone o is Word's hollow bullet.
    if (label === 'o') return false;
    from = read.indexOf(label, from);
    return from < 0;
  });
}

export function noteRtfLosses(bytes: Uint8Array, read: string, findings: Findings): void {
  const source = new TextDecoder('latin1').decode(bytes).replaceAll('\\\\', '');
  for (const [word, loss] of UNREAD) if (word.test(source)) findings.lose(loss);
  if (hasOtherNumbers(source, read))
    findings.lose('Some of its list numbers differ from those that it shows.');
  if (hasSymbols(source)) findings.lose('Characters in a symbol font may be wrong, so μg may read as mg.');
}
