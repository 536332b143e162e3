import { appendFileSync, writeFileSync } from 'node:fs';
import { isNested } from '#shared/json/exact-number';
import { asArray } from '#shared/json/json';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { LIMITS } from '#shared/base/limits';
import { asCsv, asHtml, asTabbed, csvLines } from '#shared/tables/spreadsheet';
import { formatNumber } from '#shared/text/format';
import type { TableDatabase } from './database';
import { type Cell, shownCell } from './table';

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

export interface Records {
  /** A list with an object for each row. */
  json: string;
  rowCount: number;
  cautions: string[];
}

function bindable(value: unknown): Cell {
  if (typeof value === 'string' || value === null) return value;
  if (isNested(value)) throw new Error('Each value must be a string, a number or null.');
  const digits = typeof value === 'boolean' ? String(Number(value)) : stringifyJson(value);
  // A plain number would be bound as a real, which compares with text as "5.0".
  return /^-?\d{1,19}$/.test(digits) ? BigInt(digits) : Number(digits);
}

export function recordsOf(database: TableDatabase, sql: string, valuesJson: string): Records {
  const values = asArray(parseJson(valuesJson)).map(bindable);
  return database.stream(
    sql,
    (columns, rows, cautions) => {
      const twice = columns.find((name, index) => columns.indexOf(name) !== index);
      if (twice !== undefined) throw new Error(`Two columns are called ${twice}. Rename one with AS.`);
      const keys = columns.map((name) => stringifyJson(name));
      const records: string[] = [];
      let chars = 0;
      for (const cells of rows) {
        const members = cells.map(
          (cell, at) => `${keys[at] ?? ''}:${typeof cell === 'bigint' ? cell : stringifyJson(cell)}`,
        );
        const record = `{${members.join()}}`;
        if ((chars += record.length) > LIMITS.scriptQueryChars)
          throw new Error(
            `Its result is over the limit of ${formatNumber(LIMITS.scriptQueryChars)} characters. Select less, or use LIMIT and OFFSET.`,
          );
        records.push(record);
      }
      return { json: `[${records.join()}]`, rowCount: records.length, cautions };
    },
    values,
  );
}
