import { format, getFormatDateInfo, isDateFormat } from 'numfmt';
import { attribute, elementsIn, find } from '../office/xml';
import { type Cell, numberCell } from './sheet';

export type NumberFormat = (value: number) => Cell;

const ISO_DATE = 'yyyy-mm-dd';
/** The formats that a workbook names by number alone. Dates that follow the reader's region are given as ISO. */
const BUILT_IN: Record<number, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: `${ISO_DATE} h:mm`,
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
  ...each([5, 6, 37, 38, 41, 42], '#,##0;(#,##0)'),
  ...each([7, 8, 39, 40, 43, 44], '#,##0.00;(#,##0.00)'),
  ...each([14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58], ISO_DATE),
  ...each([32, 33, 34, 35], 'h:mm:ss'),
};
const DAYS_FROM_1900_TO_1904 = 1_462;
/** Excel keeps this many. Any more are the noise of binary arithmetic. */
const DIGITS = 15;

function each(ids: number[], pattern: string): Record<number, string> {
  return Object.fromEntries(ids.map((id) => [id, pattern]));
}

export const general: NumberFormat = (value) => ({
  shown: String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS))),
  exact: value,
});

function numberFormat(pattern: string | undefined, countsFrom1904: boolean): NumberFormat {
  if (!pattern || /^(general|@)$/i.test(pattern)) return general;
  const show = (value: number): string =>
    format(pattern, value, { throws: false, invalid: general(value).shown }).trim();
  if (!isDateFormat(pattern)) return (value) => numberCell(show(value), value);
  const { year, month, day } = getFormatDateInfo(pattern);
  if (!year && !month && !day) return (value) => ({ shown: show(value), exact: format('[hh]:mm:ss', value) });
  return (value) => {
    const serial = value + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0);
    return {
      shown: show(serial),
      exact: format(Number.isInteger(serial) ? ISO_DATE : `${ISO_DATE} hh:mm:ss`, serial),
    };
  };
}

/** Formatting is slow, and a long column repeats its dates and prices. */
function remembering(formatOf: NumberFormat): NumberFormat {
  if (formatOf === general) return general;
  const cells = new Map<number, Cell>();
  return (value) => {
    const cell = cells.get(value) ?? formatOf(value);
    cells.set(value, cell);
    return cell;
  };
}

/** The format of each cell style, in the order by which cells refer to them. */
export function numberFormats(styles: Uint8Array | undefined, countsFrom1904: boolean): NumberFormat[] {
  const own = new Map(
    elementsIn(styles, 'numFmts')
      .flatMap((list) => find(list, 'numFmt'))
      .map((one) => [Number(attribute(one, 'numFmtId')), attribute(one, 'formatCode')]),
  );
  return elementsIn(styles, 'cellXfs')
    .flatMap((list) => find(list, 'xf'))
    .map((style) => Number(attribute(style, 'numFmtId')))
    .map((id) => remembering(numberFormat(own.get(id) ?? BUILT_IN[id], countsFrom1904)));
}
