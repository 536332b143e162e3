export type DecimalMark = '.' | ',';

/** A number as someone wrote it, and what it is with either decimal mark, in SQL's own spelling. */
export interface Spelled extends Partial<Record<DecimalMark, string>> {
  unit?: string;
}

const LONGEST = 100;
const WHOLE = /^-?(?:0|[1-9]\d*)$/;
/** With three digits after it, the point could separate thousands. */
const PLAIN_DECIMAL = /^-?(?:0|[1-9]\d*)\.(?:\d\d?|\d{4,})$/;
const UNIT = /(?:R|US|A|C)?\p{Sc}|%|(?<![A-Z])(?:USD|EUR|GBP|CHF|JPY)(?![A-Z])/u;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e[+-]?\d{1,3})?$/i,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d+))?(e[+-]?\d{1,3})?$/i,
};

/** Digits that name something, such as `007` or a phone number. */
export const isCode = (text: string): boolean => /^(?:0\d+|\+\d{7,})$/.test(text);

function withMark(digits: string, mark: DecimalMark, sign: string): string | undefined {
  const [, whole = '', fraction, exponent = ''] = SPELLINGS[mark].exec(digits) ?? [];
  // `12E3` is more often a part number than twelve thousand.
  if (!fraction && (!whole || /^e\d/i.test(exponent))) return undefined;
  if (/^0\d/.test(whole)) return undefined;
  return `${sign}${whole.replace(/\D/g, '') || '0'}${fraction ? `.${fraction}` : ''}${exponent}`;
}

export function spellNumber(text: string): Spelled | undefined {
  if (text.length > LONGEST) return undefined;
  if (WHOLE.test(text)) return { '.': text, ',': text };
  if (PLAIN_DECIMAL.test(text)) return { '.': text };
  // East Asian keyboards type digits at full width.
  if (/[０-９]/.test(text)) return spellNumber(text.normalize('NFKC'));
  const unit = UNIT.exec(text)?.[0];
  const signed = unit ? text.replace(unit, '').trim() : text;
  // Excel's accounting format writes zero as a dash beside the currency.
  if (unit && unit !== '%' && signed === '-') return { '.': '0', ',': '0', unit };
  if (!/\d/.test(text)) return undefined;
  // Accounts write a loss as (12.50) or 12.50-.
  const negative = /^[-−–](.+)$|^\((.+)\)$|^(.+)-$/.exec(signed);
  const digits = (
    negative ? (negative[1] ?? negative[2] ?? negative[3] ?? '') : signed.replace(/^\+/, '')
  ).trim();
  const sign = negative ? '-' : '';
  const [point, comma] = [withMark(digits, '.', sign), withMark(digits, ',', sign)];
  return (point ?? comma) === undefined ? undefined : { '.': point, ',': comma, unit };
}
