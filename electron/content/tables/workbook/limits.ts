import { formatNumber } from '#shared/text/format';

/** Excel's own limits. The heading takes one more row. */
const ROWS = 1_048_575;
const COLUMNS = 16_384;
const CELL_CHARS = 32_767;
/** Trefoil's limits, since a column's type is known only once all of it is in memory. */
const CELLS = 20_000_000;
const CHARS = 200_000_000;

// eslint-disable-next-line no-control-regex -- these are the characters that XML forbids
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Cs}]/u;

const refusal = (reason: string): Error => new Error(`${reason} Save it as CSV instead.`);

function faultIn(text: string): string | undefined {
  if (text.length > CELL_CHARS)
    return `has ${formatNumber(text.length)} characters, and a cell in Excel holds ${formatNumber(CELL_CHARS)}`;
  const code = FORBIDDEN.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return code && `has the character U+${code}, which a workbook cannot hold`;
}

/** Gathers the rows. It throws at the first that a sheet cannot hold whole, so an endless query ends too. */
export function rowsThatFit<Cell>(header: string[], rows: Iterable<Cell[]>): Cell[][] {
  if (header.length > COLUMNS) throw refusal(`A sheet holds at most ${formatNumber(COLUMNS)} columns.`);
  let chars = 0;
  const check = (row: unknown[], place: () => string): void =>
    row.forEach((cell, column) => {
      if (typeof cell !== 'string') return;
      const fault = faultIn(cell);
      if (fault) throw refusal(`Column ${column + 1} of ${place()} ${fault}.`);
      chars += cell.length;
    });
  check(header, () => 'the heading');
  const kept: Cell[][] = [];
  for (const row of rows) {
    if (kept.push(row) > ROWS)
      throw refusal(`A sheet holds at most ${formatNumber(ROWS)} rows under its heading.`);
    check(row, () => `row ${formatNumber(kept.length)}`);
    if (kept.length * header.length > CELLS || chars > CHARS)
      throw refusal(
        `It is over the limit of ${formatNumber(CELLS)} cells or ${formatNumber(CHARS)} characters.`,
      );
  }
  return kept;
}
