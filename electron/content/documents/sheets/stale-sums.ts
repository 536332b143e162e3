import { columnOf } from './references';

const PLAIN_SUM = /^SUM\(\$?([A-Z]{1,3})\$?(\d+):\$?\1\$?(\d+)\)$/i;
/** Each check reads a whole column, and a running total has one in every row. */
const MOST_CHECKS = 100;
const TOLERANCE = { relative: 1e-9, absolute: 0.005 };

/** A file stores each formula's value, and the program that wrote it may have got that wrong. This checks the sums of columns. */
export class SumChecker {
  /** By column: its rows and their numbers. */
  readonly #columns = new Map<number, { rows: number[]; values: number[] }>();
  #checks = 0;

  /** Takes a sheet's numbers from the top down. Gives what the cell's formula comes to, if that is not its `value`. */
  add(row: number, column: number, value: number, formula = ''): number | undefined {
    const own = this.#columns.get(column) ?? { rows: [], values: [] };
    this.#columns.set(column, own);
    own.rows.push(row);
    own.values.push(value);

    const [, letters, top, bottom] = PLAIN_SUM.exec(formula) ?? [];
    if (!letters || Number(bottom) >= row || this.#checks++ >= MOST_CHECKS) return undefined;
    const { rows = [], values = [] } = this.#columns.get(columnOf(letters.toUpperCase())) ?? {};
    const isInRange = (at = 0): boolean => at >= Number(top) && at <= Number(bottom);
    const sum = values.reduce((total, one, index) => total + (isInRange(rows[index]) ? one : 0), 0);
    const allowed = TOLERANCE.absolute + TOLERANCE.relative * Math.abs(sum);
    return Math.abs(sum - value) > allowed ? Number(sum.toPrecision(15)) : undefined;
  }
}
