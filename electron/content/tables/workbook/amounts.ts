import { wouldAlter } from '#shared/json/exact-number';
import { type DecimalMark, isCode, type Spelled, spellNumber } from '#shared/tables/numbers';
import { isLongId, longest, plainFormat, type Typed } from './column';

const MOST_DECIMALS = 30;

/** A column in which every text is a number, though perhaps not yet a known one. */
export interface Amounts {
  texts: string[];
  numbers: Spelled[];
  /** The decimal marks that some cell cannot be read without. */
  marks: DecimalMark[];
}

/** Phone numbers and network addresses look like millions, and 3.10 beside 3.9 or 3.1 may be a version. */
function mayBeLabels(texts: string[]): boolean {
  if (texts.every((text) => /^\d{3}(?:[ .]\d{3}){2,}$/.test(text))) return true;
  return (
    texts.every((text) => /^\d+\.\d+$/.test(text)) &&
    texts.some((text) => /\.\d$/.test(text)) &&
    texts.some((text) => /\.\d+0$/.test(text))
  );
}

export function amountsIn(texts: string[]): Amounts | undefined {
  const numbers: Spelled[] = [];
  for (const text of texts) {
    const number = isCode(text) ? undefined : spellNumber(text);
    if (!number) return undefined;
    numbers.push(number);
  }
  if (mayBeLabels(texts)) return undefined;
  const needs = (mark: DecimalMark): boolean => numbers.some((one) => !one[mark === '.' ? ',' : '.']);
  return { texts, numbers, marks: (['.', ','] as const).filter(needs) };
}

/** `pattern`, with the unit on the side where `example` has it. */
function withUnit(pattern: string, unit: string, example: string): string {
  const [before = '', after = ''] = example.normalize('NFKC').split(unit.normalize('NFKC'));
  const sign = unit === '%' ? unit : `"${unit}"`;
  return /\d/.test(before)
    ? `${pattern}${/\s$/.test(before) ? '\\ ' : ''}${sign}`
    : `${sign}${/^\s/.test(after) ? '\\ ' : ''}${pattern}`;
}

/** The number format that shows the column as it was written. */
function lookOf({ texts, numbers }: Amounts, decimals: string[], mark: DecimalMark): string | undefined {
  const places = decimals.map((decimal) => /\.(\d+)/.exec(decimal)?.[1]?.length ?? 0);
  const most = places.reduce((a, b) => Math.max(a, b));
  if (most > MOST_DECIMALS || decimals.some((decimal) => /e/i.test(decimal))) return 'General';
  const grouping = mark === '.' ? /\d[,'’\s]\d/ : /\d[.'’\s]\d/;
  const isGrouped = texts.some((text) => grouping.test(text));
  const hasBrackets = texts.some((text) => text.includes('('));
  const hasPlus = texts.some((text) => text.includes('+'));
  const at = numbers.findIndex(({ unit }, row) => unit && /\d/.test(texts[row] ?? ''));
  const unit = numbers[at]?.unit;
  const isPlain = !unit && !isGrouped && !hasBrackets && !hasPlus;
  if (isPlain && places.some((count) => count !== most)) return undefined;
  const digits = `${isGrouped ? '#,##0' : '0'}${most > 0 ? `.${'0'.repeat(most)}` : ''}`;
  const look = unit ? withUnit(digits, unit, texts[at] ?? '') : digits;
  if (!hasBrackets && !hasPlus) return look;
  return `${hasPlus ? '+' : ''}${look};${hasBrackets ? `\\(${look}\\)` : `-${look}`};${look}`;
}

/** Undefined if any value is in doubt or would lose digits. `tableMark` is the one that the other columns agree on. */
export function typedAmounts(amounts: Amounts, tableMark?: DecimalMark): Typed | undefined {
  const { texts, numbers, marks } = amounts;
  const isDoubtful = numbers.some((one) => one['.'] !== one[',']);
  const mark = marks[0] ?? (isDoubtful ? tableMark : '.');
  if (!mark || marks.length > 1) return undefined;
  const decimals = numbers.map((one) => one[mark] ?? '');
  if (decimals.some((decimal) => isLongId(decimal) || wouldAlter(decimal))) return undefined;
  // A bare zero fits any unit. Any other bare number might be in another.
  const units = new Set(numbers.filter((one) => one.unit ?? Number(one[mark])).map(({ unit }) => unit));
  const hasExponent = decimals.some((decimal) => /e/i.test(decimal));
  if (units.size > 1 || (hasExponent && numbers.some(({ unit }) => unit))) return undefined;
  // Dividing by 100 would add noise to the digits.
  const values = decimals.map((decimal) => Number(units.has('%') ? `${decimal}e-2` : decimal));
  const format = lookOf(amounts, decimals, mark) ?? plainFormat(values);
  // Some cells gain the decimals or the separators of others.
  const padding = /\.0+/.exec(format)?.[0].length ?? 0;
  const wholes = decimals.map((decimal) => decimal.replace(/\..*/, ''));
  const unitWidth = [...units][0]?.length ?? 0;
  const typedWidth = Math.max(longest(texts), Math.ceil((longest(wholes) * 4) / 3) + padding + unitWidth);
  return { values, format, typedWidth };
}
