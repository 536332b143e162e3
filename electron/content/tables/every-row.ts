import { appendFileSync, writeFileSync } from 'node:fs';
import { LIMITS } from '#shared/base/limits';
import { asCsv, asHtml, asTabbed, csvLines } from '#shared/tables/spreadsheet';
import { formatNumber } from '#shared/text/format';
import type { TableDatabase } from './database';
import { shownCell } from './table';

const BATCH_CHARS = 1_000_000;
const COPIED_CHARS = 10_000_000;
const SAVED_CHARS = LIMITS.queryMemoryMb * 1e6;

const charsIn = (row: string[]): number => row.reduce((sum, cell) => sum + cell.length + 1, 0);

/** Writes in batches, so a result of any length takes little memory. */
export function saveRows(database: TableDatabase, sql: string, path: string): void {
  database.stream(sql, (columns, rows) => {
    writeFileSync(path, asCsv([columns]));
    let [batch, chars, written]: [string[][], number, number] = [[], 0, 0];
    for (const cells of rows) {
      const row = cells.map(shownCell);
      batch.push(row);
      if ((chars += charsIn(row)) > SAVED_CHARS)
        throw new Error(
          `Its result is over the limit of ${formatNumber(SAVED_CHARS)} characters for a file.`,
        );
      if (chars - written < BATCH_CHARS) continue;
      appendFileSync(path, csvLines(batch));
      [batch, written] = [[], chars];
    }
    if (batch.length > 0) appendFileSync(path, csvLines(batch));
  });
}

export function copyRows(database: TableDatabase, sql: string): { text: string; html: string } {
  return database.stream(sql, (columns, rows) => {
    const all = [columns];
    let chars = 0;
    for (const cells of rows) {
      const row = cells.map(shownCell);
      all.push(row);
      if ((chars += charsIn(row)) > COPIED_CHARS)
        throw new Error('Its result is too large to copy. Save it as CSV instead.');
    }
    return { text: asTabbed(all), html: asHtml(all) };
  });
}
