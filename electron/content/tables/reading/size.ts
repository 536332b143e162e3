import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';

/** One wide row among many narrow ones makes a table far larger than its text. */
export function refuseIfVast(columns: number, rows: number): void {
  if (columns > LIMITS.tableColumns)
    throw new Error(
      `It has ${formatNumber(columns)} columns, and the limit is ${formatNumber(LIMITS.tableColumns)}.`,
    );
  if (columns * rows > LIMITS.tableCells)
    throw new Error(
      `It has ${formatNumber(columns * rows)} cells, and the limit is ${formatNumber(LIMITS.tableCells)}.`,
    );
}
