// JavaScript would round a 64-bit id. In a script it is a BigInt, which JSON writes back with every digit.

/** Missing from TypeScript's own types. */
interface SourceJson {
  parse: (
    text: string,
    reviver?: (this: unknown, key: string, value: unknown, context: { source?: string }) => unknown,
  ) => unknown;
  rawJSON: (text: string) => unknown;
}

const { parse, rawJSON } = JSON as unknown as SourceJson;

/** A double never needs more digits than this. */
const DOUBLE_DIGITS = 17;

export const isTooLong = (literal: string): boolean =>
  /^-?\d+$/.test(literal) && !Number.isSafeInteger(Number(literal));

/** A decimal that is too long for a double. Sums use the nearest double, and it is passed on as it came. */
class LongDecimal extends Number {
  readonly #digits: string;

  constructor(digits: string) {
    super(digits);
    this.#digits = digits;
  }

  override toString = (): string => this.#digits;
  inspect = (): string => this.#digits;
  toJSON = (): unknown => rawJSON(this.#digits);
}

function exactly(value: unknown, source = ''): unknown {
  if (typeof value !== 'number') return value;
  if (isTooLong(source)) return BigInt(source);
  const digits = source.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  return digits.length > DOUBLE_DIGITS ? new LongDecimal(source) : value;
}

export function parseExactly(text: unknown, reviver?: (key: string, value: unknown) => unknown): unknown {
  const json = String(text);
  // A reviver makes parsing several times slower.
  if (!/[\d.]{16}/.test(json)) return parse(json, reviver);
  return parse(json, function (key, value, { source }) {
    const exact = exactly(value, source);
    return reviver ? reviver.call(this, key, exact) : exact;
  });
}

/** A script may also parse a result's text by itself. */
export function keepEveryDigit(): void {
  JSON.parse = parseExactly;
  Object.defineProperty(BigInt.prototype, 'toJSON', {
    configurable: true,
    writable: true,
    value(this: bigint) {
      return rawJSON(String(this));
    },
  });
}
