import { readDates } from '#shared/tables/dates';
import { isCode } from '#shared/tables/numbers';
import type { Cell, Column } from '../table';
import { numbersAsText, textAmongNumbers } from './columns';
import type { Typing } from './layout';

/** A column whose source gave each cell a type. No cell is parsed, so text stays text. */
export function typedColumn(name: string, cells: Cell[]): Column {
  const texts = cells.filter((cell) => typeof cell === 'string');
  const numbers = cells.filter((cell) => typeof cell === 'number' || typeof cell === 'bigint');
  if (numbers.length === 0) return { name, type: 'TEXT', cells, caution: numbersAsText(texts) };
  if (texts.length > 0) return { name, type: 'MIXED', cells, caution: textAmongNumbers(texts) };
  if (numbers.every((cell) => typeof cell === 'bigint' || Number.isSafeInteger(cell)))
    return { name, type: 'INTEGER', cells };
  // A REAL column would round the long integers.
  return { name, type: numbers.some((cell) => typeof cell === 'bigint') ? 'MIXED' : 'REAL', cells };
}

/** Of postcodes under one number format, only those that begin with 0 arrive as text. */
function asCodes(cells: Cell[]): Cell[] | undefined {
  const code = cells.find((cell) => typeof cell === 'string');
  if (!code || !isCode(code)) return undefined;
  const texts = cells.map((cell) => (cell === null ? null : String(cell)));
  return texts.every((text) => text === null || (text.length === code.length && /^\d+$/.test(text)))
    ? texts
    : undefined;
}

export const typeSheetColumns: Typing = (names, rows) =>
  names.map((name, index) => {
    const cells = rows.map(({ [index]: cell = '' }) => (cell === '' ? null : cell));
    const column = typedColumn(name, asCodes(cells) ?? cells);
    // Dates that were typed as text would neither sort nor group.
    const dates = column.type === 'TEXT' ? readDates(cells.map((cell) => String(cell ?? ''))) : undefined;
    return { ...column, ...dates };
  });
