// JavaScript would turn the id 1234567890123456789 into …6800, and 1e400 into Infinity. Such a number is kept as its
// digits in a String object. That survives the copying between processes and threads, and nothing in JSON parses to
// one, so no text can pass for it. Every other number is an ordinary one.

declare const brand: unique symbol;

export interface ExactNumber {
  readonly [brand]: true;
  toString: () => string;
}

/** A number, as JSON writes it. */
export const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/;
const ONLY_NUMBER = new RegExp(`^${NUMBER.source}$`);

export function isExact(value: unknown): value is ExactNumber {
  return value instanceof String && ONLY_NUMBER.test(String(value));
}

export const isNumeric = (value: unknown): value is number | ExactNumber =>
  typeof value === 'number' || isExact(value);

/** A list or an object. */
export const isNested = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !isExact(value) && !ArrayBuffer.isView(value);

/** A number's size as `digits` × 10 ^ `power`, with no zero at either end of the digits. */
function scientific(literal: string): { digits: string; power: number } {
  const [mantissa = '', exponent = 0] = literal.split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  const padded = (whole + fraction).replace(/^-?0*/, '');
  let end = padded.length;
  while (padded[end - 1] === '0') end--;
  const power = end === 0 ? 0 : Number(exponent) - fraction.length + padded.length - end;
  return { digits: padded.slice(0, end), power };
}

/** Whether JavaScript would write this JSON number back as another value, or a whole one with an exponent. */
export function wouldAlter(literal: string): boolean {
  const written = String(Number(literal));
  if (written === literal) return false;
  if (/^-?[1-9]\d*$/.test(literal)) return true;
  const [before, after] = [scientific(literal), scientific(written)];
  return before.digits !== after.digits || before.power !== after.power;
}

export function numberFrom(literal: string): number | ExactNumber {
  return wouldAlter(literal) ? (Object(literal) as ExactNumber) : Number(literal);
}

export const isWhole = (value: number | ExactNumber): boolean => scientific(String(value)).power >= 0;

export function isLess(a: number | ExactNumber, b: number | ExactNumber): boolean {
  if (Number(a) !== Number(b)) return Number(a) < Number(b);
  // They round to the same number, so only their digits can tell them apart. Beyond JavaScript's range they count as equal.
  if (Number(a) === 0 || !Number.isFinite(Number(a))) return false;
  const [x, y] = [scientific(String(Number(a) > 0 ? a : b)), scientific(String(Number(a) > 0 ? b : a))];
  const longer = y.digits.length + y.power - (x.digits.length + x.power);
  return longer === 0 ? x.digits < y.digits : longer > 0;
}

/** The nearest ordinary number that is neither infinite nor zero. */
export function nearest(value: ExactNumber): number {
  const size = Math.min(Math.max(Math.abs(Number(value)), Number.MIN_VALUE), Number.MAX_VALUE);
  return String(value).startsWith('-') ? -size : size;
}

export function holdsExact(value: unknown): boolean {
  const left = [value];
  while (left.length > 0) {
    const next = left.pop();
    if (isExact(next)) return true;
    if (isNested(next)) for (const item of Object.values(next)) if (typeof item === 'object') left.push(item);
  }
  return false;
}

/** Changes the plain values inside `root`, in place and at any depth. */
export function changeLeaves(root: unknown, change: (leaf: unknown) => unknown): unknown {
  if (!isNested(root)) return change(root);
  const left = [root];
  for (let next = left.pop(); next; next = left.pop()) {
    for (const [key, item] of Object.entries(next) as [string, unknown][]) {
      if (isNested(item)) left.push(item);
      else (next as Record<string, unknown>)[key] = change(item);
    }
  }
  return root;
}

/** For code that can only work with ordinary numbers. */
export function rounded<Value>(value: Value): Value {
  if (!holdsExact(value)) return value;
  return changeLeaves(structuredClone(value), (leaf) => (isExact(leaf) ? nearest(leaf) : leaf)) as Value;
}
