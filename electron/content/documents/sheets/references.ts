/** Excel writes `C2:C9`, and OpenDocument `[.C2:.C9]`. A range on another sheet has that sheet's name in front. */
const RANGE = /(?<=[(,;[]\s?\.?)\$?([A-Z]{1,3})\$?(\d+):\.?\$?([A-Z]{1,3})\$?(\d+)/g;

/** Counts from 0. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < 3 && reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

/** Whether a cell's formula sums up other rows of its own column, unlike a row's own total or a running one. */
export function addsUpColumn(formula: string, row: number, column: number): boolean {
  return formula
    .matchAll(RANGE)
    .some(
      ([, left = '', top, right, bottom]) =>
        left === right && columnOf(left) === column && (row > Number(bottom) || row < Number(top)),
    );
}
