import type { DatabaseSync, SQLInputValue, SQLOutputValue } from 'node:sqlite';
import { FLOAT_DIGITS } from './float-noise';
import { asInteger } from './table';

/** The value is `units` ÷ 10 ^ `scale`. */
interface Sum {
  units: bigint;
  scale: number;
  terms: number;
  isWhole: boolean;
  /** A value that is not a number. */
  stray?: string;
}

const DECIMAL = /^([+-]?\d{1,400})(?:\.(\d{1,400}))?(?:e([+-]?\d{1,3}))?$/i;

function add(sum: Sum, value: SQLOutputValue, sign: 1 | -1): Sum {
  if (value === null || sum.stray !== undefined) return sum;
  const isRounded = typeof value === 'number' && !Number.isSafeInteger(value);
  const text = String(isRounded ? Number(value.toPrecision(FLOAT_DIGITS)) : value);
  const [, whole, fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return { ...sum, stray: text };
  const scale = fraction.length - Number(exponent);
  if (scale > sum.scale) {
    sum.units *= 10n ** BigInt(scale - sum.scale);
    sum.scale = scale;
  }
  sum.units += BigInt(sign) * BigInt(whole + fraction) * 10n ** BigInt(sum.scale - scale);
  sum.terms += sign;
  sum.isWhole &&= typeof value !== 'number' && scale <= 0;
  return sum;
}

function digitsOf({ units, scale }: Sum): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return `${units < 0n ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

const RESULTS: Record<string, (sum: Sum) => SQLInputValue> = {
  sum(sum) {
    if (sum.terms === 0) return null;
    if (!sum.isWhole) return Number(digitsOf(sum));
    return asInteger(digitsOf(sum)) === undefined ? digitsOf(sum) : sum.units;
  },
  total: (sum) => Number(digitsOf(sum)),
  avg: (sum) => (sum.terms === 0 ? null : Number(digitsOf(sum)) / sum.terms),
  decimal_sum: (sum) => (sum.terms === 0 ? null : digitsOf(sum)),
};

/**
 * SQLite's own sums add in binary, which misses cents, and take "n/a" for 0 and "1,234" for 1. These do neither.
 * They call `onStray` with such a value, because Node loses an error that is thrown while rows are iterated.
 * `onExact` gets each sum that is given as text, all of whose digits count.
 */
export function addExactSums(
  database: DatabaseSync,
  { onStray, onExact }: Record<'onStray' | 'onExact', (text: string) => void>,
): void {
  for (const [name, result] of Object.entries(RESULTS)) {
    const options = {
      useBigIntArguments: true,
      start: (): Sum => ({ units: 0n, scale: 0, terms: 0, isWhole: true }),
      step: (sum: Sum, value: SQLOutputValue) => add(sum, value, 1),
      inverse: (sum: Sum, value: SQLOutputValue) => add(sum, value, -1),
      result(sum: Sum): SQLInputValue {
        if (sum.stray !== undefined) onStray(sum.stray);
        const value = result(sum);
        if (typeof value === 'string') onExact(value);
        return value;
      },
    };
    // Node takes any value as the running state, though its types allow only SQL's.
    database.aggregate(name, options as unknown as Parameters<DatabaseSync['aggregate']>[1]);
  }
}
