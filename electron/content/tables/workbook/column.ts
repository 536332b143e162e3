/** A column as a sheet holds it. A number is a typed cell, a string is text, and null is a blank. */
export interface SheetColumn {
  name: string;
  cells: (string | number | null)[];
  /** Excel's number format for its typed cells. Absent where the column is text. */
  format?: string;
  /** How many characters its widest typed cell shows. */
  typedWidth?: number;
}

/** What some texts stand for, in their order. */
export interface Typed {
  values: number[];
  format: string;
  typedWidth: number;
}

export const longest = (texts: string[]): number =>
  texts.reduce((most, { length }) => Math.max(most, length), 0);

/** Excel keeps fifteen digits of a number, so a longer id would end in zeros. */
export const isLongId = (digits: string): boolean => /^-?\d{16,}$/.test(digits);

/** Left to itself, Excel shows twelve digits as 1.23457E+11, and rounds what is past the eleventh. */
export function plainFormat(numbers: number[]): string {
  if (numbers.every(Number.isSafeInteger)) return '0';
  return numbers.some((number) => Math.abs(number) >= 1e9 && Math.abs(number) < 1e15)
    ? '0.0#####'
    : 'General';
}
