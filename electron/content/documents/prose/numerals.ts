const ROMAN = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};
const LARGEST = 3_999;
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

function roman(number: number): string {
  const [letters, value] = Object.entries(ROMAN).find(([, one]) => one <= number) ?? [];
  return letters && value ? letters + roman(number - value) : '';
}

const letter = (number: number): string => String.fromCharCode(97 + ((number - 1) % 26));
const repeated = (number: number): string => letter(number).repeat(Math.ceil(number / 26));
const carried = (number: number): string =>
  number > 0 ? carried(Math.floor((number - 1) / 26)) + letter(number) : '';

/** Each style is named by how it writes one. After z, `a` goes aa, bb, and `ab` goes aa, ab. */
const STYLES = new Map<string, (number: number) => string>([
  ['', () => ''],
  ['1', String],
  ['01', (number) => String(number).padStart(2, '0')],
  ['1st', (number) => `${number}${SUFFIXES[ORDINALS.select(number)] ?? 'th'}`],
  ['a', repeated],
  ['ab', carried],
  ['i', roman],
]);

export const OTHER_NUMERALS =
  'Some list numbers are sent as digits, where the document has other letters or words.';

export const isNumeralStyle = (style: string): boolean => STYLES.has(style.toLowerCase());

export function numeral(number: number, style: string): string {
  const write = STYLES.get(style.toLowerCase());
  if (!write || (style !== '' && !(number >= 1 && number <= LARGEST))) return String(number);
  return style === style.toLowerCase() ? write(number) : write(number).toUpperCase();
}
