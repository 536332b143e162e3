// Some tables are sums all the way through: a nested pivot table, or a statement that runs from revenue down to profit.

/** So many rows may stand outside every sum, such as a tax line. */
const MOST_OUTSIDE = 3;
/** How many earlier sums one sum may take in. */
const MOST_GATHERED = 200;
const LONG_DIGITS = 4;
/** A sum of rounded amounts is out by a little, but never by more than this share. */
const NEAR = 0.002;

/** A place among the rows that no sum has taken in yet. */
interface Mark {
  count: number;
  sum: number;
}

function isSumOf(value: number, sum: number, terms: number): boolean {
  const lastPlace = 10 ** -(/\.(\d+)$/.exec(String(value))?.[1]?.length ?? 0);
  const rounding = terms > 1 ? Math.min((lastPlace * terms) / 2, Math.abs(value) * NEAR) : 0;
  return Math.abs(sum - value) <= rounding + Math.abs(value) * 1e-9;
}

/**
 * Reads the rows in this order, and lets each that adds up the rows before it take their place. Gives those sums, if
 * they take in nearly the whole table, which does not happen by chance.
 */
function sumsIn(values: Float64Array, order: number[], leastTerms: number): number[] {
  const sums: number[] = [];
  let now: Mark = { count: 0, sum: 0 };
  // A sum begins at the table's start, or where another began or ended.
  let starts = [now];
  /** The places of the rows that are no sums, and that none has taken in. */
  const plain: number[] = [];
  let [groups, isLong] = [0, false];
  for (const [at, row] of order.entries()) {
    const value = values[row] ?? 0;
    const { count, sum } = now;
    const start = starts.findLast(
      (one) => count - one.count >= leastTerms && isSumOf(value, sum - one.sum, count - one.count),
    );
    now = { count: (start ?? now).count + 1, sum: (start ?? now).sum + value };
    if (start) {
      sums.push(row);
      groups += count - start.count > 1 ? 1 : 0;
      isLong ||=
        String(value)
          .replace(/\D/g, '')
          .replace(/^0+|0+$/g, '').length >= LONG_DIGITS;
      plain.length = plain.findLastIndex((place) => place < start.count) + 1;
      starts = [...starts.filter((one) => one.count <= start.count), now].slice(-MOST_GATHERED);
    } else {
      plain.push(count);
      if (at < MOST_OUTSIDE) starts.push(now);
    }
  }
  return groups > 1 && isLong && plain.length <= Math.min(MOST_OUTSIDE, order.length / 4) ? sums : [];
}

/** The sums of such a table, whether they stand under their rows or over them, and whether or not a group may have one row. */
export function outlineSums(amounts: Float64Array[]): number[] {
  for (const values of amounts) {
    const down = [...values.keys()].filter((row) => values[row]);
    for (const order of [down, down.toReversed()])
      for (const leastTerms of [2, 1]) {
        const sums = sumsIn(values, order, leastTerms);
        if (sums.length > 0) return sums;
      }
  }
  return [];
}
