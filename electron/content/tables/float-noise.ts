import type { Cell } from './table';

/** A float's further digits are noise, as in 19.99 × 3 = 59.96999999999999. */
export const FLOAT_DIGITS = 15;
/** From SQLite 3.53, a float that 15 digits cannot hold becomes text with this many. */
const WRITTEN_DIGITS = 17;
/** Tables with more long numbers than this have nothing rounded, since any number could be one of theirs. */
const MOST_KEPT = 2_000_000;

const LONG_RUN = /\d[\d.,]{15,}/g;
const FLOAT_TEXT = /(?<!\d\.?)\d{1,17}\.\d{1,24}(?:e[+-]\d{2,3})?(?!\.?\d)/g;

const significant = (number: string): string =>
  number.replace(/e.*|\D/g, '').replace(/^0+|(?<=[1-9])0+$/g, '');

/** Whether SQLite writes some float with these digits. Its last digit may be out by one. */
function isWrittenFloat(text: string, digits: string): boolean {
  const exact = significant(Number(text).toExponential(WRITTEN_DIGITS - 1));
  const gap = BigInt(exact.padEnd(WRITTEN_DIGITS, '0')) - BigInt(digits.padEnd(WRITTEN_DIGITS, '0'));
  return gap >= -1n && gap <= 1n;
}

/**
 * Rounds the floats that a query has computed, as numbers and inside text. Node cannot ask SQLite for fewer digits,
 * and CAST and || cannot be replaced, so this is done to the result. Digits that were given are never rounded.
 */
export class FloatNoise {
  /** The digits of each long number that was given. */
  readonly #given = new Set<string>();

  constructor(private readonly inherited?: FloatNoise) {}

  /** Notes the long numbers in a cell, in the SQL, or in an exact sum. */
  keep(cell: Cell): void {
    const text = String(cell);
    if (text.length <= FLOAT_DIGITS || this.#given.size >= MOST_KEPT) return;
    for (const run of text.match(LONG_RUN) ?? [])
      for (const digits of [run, ...run.split(',')].map(significant))
        if (digits.length > FLOAT_DIGITS && digits.length <= WRITTEN_DIGITS) this.#given.add(digits);
  }

  rounded(cell: Cell): Cell {
    if (typeof cell === 'string') return cell.replace(FLOAT_TEXT, (text) => this.#roundedText(text));
    return typeof cell === 'number' ? this.#roundedNumber(cell) : cell;
  }

  #mayBeGiven(digits: string): boolean {
    if (this.#given.has(digits) || this.#given.size >= MOST_KEPT) return true;
    return this.inherited !== undefined && this.inherited.#mayBeGiven(digits);
  }

  #roundedNumber(value: number): number {
    if (Number.isSafeInteger(value) || this.#mayBeGiven(significant(String(value)))) return value;
    return Number(value.toPrecision(FLOAT_DIGITS));
  }

  #roundedText(text: string): string {
    const digits = significant(text);
    const isLong = digits.length > FLOAT_DIGITS && digits.length <= WRITTEN_DIGITS;
    if (!isLong || this.#mayBeGiven(digits) || !isWrittenFloat(text, digits)) return text;
    const value = this.#roundedNumber(Number(text));
    // As SQLite does, a float keeps its point, and an exponent has two digits.
    const short = text.includes('e')
      ? value.toExponential().replace(/(?<=e[+-])(?=\d$)/, '0')
      : String(value);
    return short.replace(/^\d+(?=e|$)/, '$&.0');
  }
}
