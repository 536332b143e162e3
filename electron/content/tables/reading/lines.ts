import { isDate } from '#shared/tables/dates';
import { commonest } from '#shared/tables/dialect';
import { spellNumber } from '#shared/tables/numbers';

/** A number only where its source says that it is one. An empty cell is ''. */
export type Written = string | number;

/** A row that is not empty. */
export interface Line {
  /** As a spreadsheet would number it. */
  number: number;
  cells: Written[];
  followsGap: boolean;
  /** It has a formula that adds up other rows of its own column. */
  hasSumFormula?: boolean;
}

export type Kind = 'blank' | 'value' | 'text';

const SAMPLED = 200;

export const filled = ({ cells }: Line): Written[] => cells.filter((cell) => cell !== '');
export const reach = ({ cells }: Line): number => cells.findLastIndex((cell) => cell !== '') + 1;
export const widthOf = (lines: Line[]): number =>
  lines.reduce((most, line) => Math.max(most, reach(line)), 0);

export const isValue = (cell: Written): boolean =>
  typeof cell === 'number' || isDate(cell) || spellNumber(cell) !== undefined;
/** A filled cell that is no amount. A date names its row as words do. */
export const isName = (cell: Written): boolean => typeof cell === 'string' && !spellNumber(cell);
export const hasValue = (line: Line): boolean => line.cells.some(isValue);
export const isTitle = (line: Line): boolean => filled(line).length === 1;
export const kindOf = (cell: Written = ''): Kind =>
  cell === '' ? 'blank' : isValue(cell) ? 'value' : 'text';

export function sampleOf<Item>(items: Item[]): Item[] {
  const step = Math.ceil(items.length / SAMPLED);
  const length = Math.min(SAMPLED, items.length);
  return step > 1
    ? Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)] as Item)
    : items;
}

/** How many cells most rows fill. */
export const usualFill = (lines: Line[]): number =>
  commonest(sampleOf(lines).map((line) => filled(line).length));

/** What most rows hold in each column. It is `blank` where rows often leave the column empty. */
export function shapeOf(lines: Line[]): Kind[] {
  const sample = sampleOf(lines);
  return Array.from({ length: widthOf(sample) }, (_, column) => {
    const kinds = sample.map(({ cells }) => kindOf(cells[column])).filter((kind) => kind !== 'blank');
    if (kinds.length <= sample.length / 2) return 'blank';
    return kinds.filter((kind) => kind === 'value').length >= kinds.length / 2 ? 'value' : 'text';
  });
}

/** The columns in which a row lacks what most rows have. */
export function departures({ cells }: Line, shape: Kind[]): number[] {
  const columns: number[] = [];
  for (const [column, kind] of shape.entries()) {
    const cell = cells[column] ?? '';
    if (kind !== 'blank' && (cell === '' || (kind === 'value' && !isValue(cell)))) columns.push(column);
  }
  return columns;
}

export const isSame = (line: Line, other: Line): boolean =>
  reach(line) > 1 && line.cells.every((cell, column) => cell === (other.cells[column] ?? ''));

/** Drops the empty rows. Where most rows follow one, as with doubled line ends, a gap means nothing. */
export function linesOf(rows: Omit<Line, 'followsGap'>[]): Line[] {
  const lines: Line[] = [];
  for (const row of rows)
    if (row.cells.some((cell) => cell !== ''))
      lines.push({ ...row, followsGap: row.number > (lines.at(-1)?.number ?? row.number) + 1 });
  if (lines.filter(({ followsGap }) => followsGap).length > lines.length * 0.6)
    for (const line of lines) line.followsGap = false;
  return lines;
}
