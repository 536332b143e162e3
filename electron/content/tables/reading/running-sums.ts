import { spellNumber } from '#shared/tables/numbers';
import { type Line, sampleOf } from './lines';

/** How a row compares with the rows before it. */
export interface Match {
  /** How many rows it adds up. */
  terms: number;
  /** Every number in the row is a sum. */
  isThroughout: boolean;
  /** A sum has too many digits to be chance. */
  isLong: boolean;
  /** It adds up every row so far. */
  isGrand: boolean;
}

interface Point {
  sums: number[];
  rows: number;
}

const LONG_DIGITS = 4;
const MOST_LEVELS = 4;
const MOST_GROUPS = 200;
const EXACT = 1e-11;
/** A total of rounded amounts is out by a little. */
const NEAR = 0.002;

const digitsIn = (value: number): number =>
  Math.abs(value)
    .toExponential(11)
    .replace(/0*e.*|\./g, '').length;

/** The numbers of each column that has mostly numbers, with NaN for any other cell. */
export function amountsOf(lines: Line[], width: number): Float64Array[] {
  const sample = sampleOf(lines);
  return Array.from({ length: width }, (_, column) => column).flatMap((column) => {
    const given = sample.map(({ cells }) => cells[column] ?? '').filter((cell) => cell !== '');
    const spelled = given.flatMap((cell) => (typeof cell === 'string' && spellNumber(cell)) || []);
    const typed = given.filter((cell) => typeof cell === 'number').length;
    if (spelled.length + typed <= given.length / 2) return [];
    const needed = (['.', ','] as const).find((mark) =>
      spelled.some((one) => !one[mark === '.' ? ',' : '.']),
    );
    return Float64Array.from(lines, ({ cells: { [column]: cell = '' } }) => {
      if (typeof cell === 'number') return cell;
      // Where no cell shows the decimal mark, both separate thousands, which scales all the numbers alike.
      const number = spellNumber(cell);
      const mark = needed ?? (cell.includes('.') ? ',' : '.');
      return Number(number?.[mark] ?? number?.['.'] ?? number?.[',']);
    });
  });
}

const holdsSums = (amounts: Float64Array[], row: number, sumOf: (column: number) => number): boolean =>
  amounts.every(
    ({ [row]: value = NaN }, column) =>
      Number.isNaN(value) || Math.abs(sumOf(column) - value) <= Math.abs(value) * EXACT,
  );

interface Link {
  row: number;
  /** Of every row up to and with this one. */
  sums: number[];
  length: number;
  previous?: Link;
}

/** The longest chain of rows, each the sum of all those since the last. A chance sum only starts a chain that dies out. */
export function sectionClosers(amounts: Float64Array[], rowCount: number): Set<number> {
  const sums = amounts.map(() => 0);
  let longest: Link = { row: -1, sums: [...sums], length: 0 };
  const recent = [longest];
  for (let row = 0; row < rowCount; row++) {
    const closes = (link: Link): boolean =>
      row - link.row > 2 &&
      amounts.some((values) => values[row]) &&
      holdsSums(amounts, row, (column) => (sums[column] ?? 0) - (link.sums[column] ?? 0));
    const previous = recent.findLast(closes);
    for (const [column, values] of amounts.entries()) sums[column] = (sums[column] ?? 0) + (values[row] || 0);
    if (!previous) continue;
    const link = { row, sums: [...sums], length: previous.length + 1, previous };
    if (recent.push(link) > MOST_LEVELS) recent.shift();
    if (link.length >= longest.length) longest = link;
  }
  const rows = new Set<number>();
  for (let link = longest; link.previous; link = link.previous) rows.add(link.row);
  return rows;
}

/** A chain of rows from `start`, each the sum of those below it down to the next. `end` is the row after the last section. */
export function sectionOpeners(
  amounts: Float64Array[],
  start: number,
  rowCount: number,
): { rows: Set<number>; end: number } {
  const rows = new Set<number>();
  const sums = amounts.map(() => 0);
  let opener = start;
  for (let row = start + 1; row < rowCount; row++) {
    for (const [column, values] of amounts.entries()) sums[column] = (sums[column] ?? 0) + (values[row] || 0);
    if (!amounts.some((values) => values[opener])) opener = row;
    else if (row - opener > 1 && holdsSums(amounts, opener, (column) => sums[column] ?? 0)) {
      rows.add(opener);
      opener = ++row;
    } else continue;
    sums.fill(0);
  }
  return { rows, end: opener };
}

/**
 * The first few of these rows, if together they add up to all the others, as a total for each town does. With a grand total
 * among them, they come to twice the others.
 */
export function leadingSummary(amounts: Float64Array[], rows: number[]): number[] {
  for (const values of amounts) {
    const whole = rows.reduce((sum, row) => sum + (values[row] || 0), 0);
    let sum = 0;
    for (const [at, row] of rows.slice(0, Math.min(MOST_GROUPS, rows.length / 4)).entries()) {
      sum += values[row] || 0;
      const others = whole - sum;
      const isTimes = (times: number): boolean =>
        at >= times && Math.abs(sum - times * others) <= Math.abs(sum) * EXACT;
      if ((isTimes(1) || isTimes(2)) && digitsIn(others) >= LONG_DIGITS) return rows.slice(0, at + 1);
    }
  }
  return [];
}

/** Adds up rows as they pass, and says whether the next is the sum of them all, or of a section. */
export class RunningSums {
  readonly #now: Point;
  readonly #origin: Point;
  #section: Point;
  /** Where the last total of each level was: totals that follow one another close ever larger sections. */
  readonly #levels: Point[] = [];
  #level = 0;

  constructor(private readonly amounts: Float64Array[]) {
    this.#now = { sums: amounts.map(() => 0), rows: 0 };
    this.#section = this.#origin = this.#mark();
  }

  add(row: number): void {
    const { sums } = this.#now;
    for (const [column, values] of this.amounts.entries())
      sums[column] = (sums[column] ?? 0) + (values[row] || 0);
    this.#now.rows++;
    this.#level = 0;
  }

  beginSection(): void {
    this.#section = this.#mark();
  }

  passTotal(): void {
    this.#levels[Math.min(MOST_LEVELS, this.#level++)] = this.#mark();
  }

  match(row: number, tolerance = EXACT): Match | undefined {
    let best: Match | undefined;
    for (const from of [this.#origin, ...this.#levels, this.#section]) {
      const match = this.#matchSince(from, row, tolerance);
      if (match?.isThroughout) return match;
      if (match && !best?.isLong) best = match;
    }
    return best;
  }

  isNearSum(row: number): boolean {
    const match = this.match(row, NEAR);
    return match !== undefined && match.isLong && match.terms > 1;
  }

  #mark(): Point {
    return { sums: [...this.#now.sums], rows: this.#now.rows };
  }

  #matchSince(from: Point, row: number, tolerance: number): Match | undefined {
    const terms = this.#now.rows - from.rows;
    let [matches, misses, isLong] = [0, 0, false];
    for (let column = 0; terms > 0 && column < this.amounts.length; column++) {
      const [value = NaN, sum = 0] = [this.amounts[column]?.[row], this.#now.sums[column]];
      if (Number.isNaN(value)) continue;
      const error = Math.abs(sum - (from.sums[column] ?? 0) - value);
      if (error > Math.abs(value) * tolerance + Math.abs(sum) * 1e-13) misses++;
      else if (value !== 0) {
        matches++;
        isLong ||= digitsIn(value) >= LONG_DIGITS;
      }
    }
    return matches > 0 ? { terms, isThroughout: misses === 0, isLong, isGrand: from.rows === 0 } : undefined;
  }
}
