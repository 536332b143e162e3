import { isDate } from '#shared/tables/dates';
import { filled, hasValue, isValue, kindOf, type Line, shapeOf, usualFill, widthOf } from './lines';

export interface Top {
  /** Titles and units. */
  above: Line[];
  /** None, one, or two that are joined. */
  headings: Line[];
  rest: Line[];
  /** The first row could as well be data as headings. */
  isDoubtful: boolean;
}

const MOST_ABOVE = 50;
/** A record is unlikely to count evenly for this long. */
const SURE_SERIES = 5;

const isPeriods = ({ cells }: Line): boolean =>
  cells.filter(isValue).every((cell) => isDate(String(cell)) || /^(?:19|20)\d\d$/.test(String(cell)));

/** How many numbers the row has, if they count in even steps, as months or sizes do. */
function seriesLength({ cells }: Line): number {
  const numbers = cells.filter(isValue).map(Number);
  const [first = 0, second = 0] = numbers;
  const isEven = numbers.every((number, index) => number === first + index * (second - first));
  return isEven && first !== second && numbers.length > 2 ? numbers.length : 0;
}

/** Whether a row that has values names the columns, and how surely. */
function namesColumns(line: Line, below: Line[]): 'surely' | 'perhaps' | undefined {
  if (below.length === 0) return undefined;
  if (isPeriods(line) && !below.some((one) => hasValue(one) && isPeriods(one)))
    // One year over a column of numbers may be a number like them.
    return line.cells.filter(isValue).length > 1 ? 'surely' : 'perhaps';
  const length = below.some(seriesLength) && below.every(seriesLength) ? 0 : seriesLength(line);
  if (length >= SURE_SERIES) return 'surely';
  return length > 0 ? 'perhaps' : undefined;
}

const hasRepeats = (line: Line): boolean => new Set(filled(line)).size < filled(line).length;

/** Headings for groups of columns leave blanks or repeat themselves, and the row below tells those columns apart. */
function groups(upper: Line, lower: Line): boolean {
  if (lower.followsGap || !isPeriods(upper) || (hasValue(lower) && !isPeriods(lower))) return false;
  const spans = lower.cells.some((cell, column) => cell !== '' && (upper.cells[column] ?? '') === '');
  if (!spans && !hasRepeats(upper)) return false;
  if (!upper.cells.slice(1).some((cell) => cell !== '')) return false;
  const needsUpper = hasRepeats(lower) || lower.cells[0] === '' || lower.cells[0] === upper.cells[0];
  return needsUpper || (!hasValue(upper) && (upper.cells[0] === '' || hasRepeats(upper)));
}

/** A row of words, such as "kg", only over columns of values. */
function isUnits(line: Line, below: Line[]): boolean {
  const shape = shapeOf(below);
  return !hasValue(line) && line.cells.every((cell, column) => cell === '' || shape[column] === 'value');
}

/** Finds the headings of a block, and so where its rows begin. */
export function findTop(lines: Line[]): Top {
  const usual = usualFill(lines);
  const top = lines.slice(0, MOST_ABOVE);
  const isWide = (line: Line): boolean => filled(line).length > usual / 2;
  const below = (at: number): Line[] => lines.slice(at + 1, at + MOST_ABOVE).filter(isWide);
  const split = (from: number, to: number, start = to, isDoubtful = false): Top => ({
    above: [...lines.slice(0, from), ...lines.slice(to, start)],
    headings: lines.slice(from, to),
    rest: lines.slice(start),
    isDoubtful,
  });
  const firstWide = Math.max(0, top.findIndex(isWide));
  const firstData = top.findIndex(
    (line, index) => filled(line).length >= usual && lines.slice(index, index + 3).every(hasValue),
  );
  const before = top.slice(0, firstData < 0 ? firstWide + 1 : firstData);
  const wordy = before.filter((line) => isWide(line) && !hasValue(line));
  const widest = Math.min(usual, Math.max(...wordy.map((line) => filled(line).length)));
  let at = top.findIndex((line) => wordy.includes(line) && filled(line).length >= widest);
  let verdict;
  if (at < 0) {
    at = firstWide;
    verdict = top[at] && namesColumns(top[at] as Line, below(at));
    if (!verdict) {
      // A header such as `,,amount` leaves its index columns blank, whereas a title begins in the first column.
      const sparse = top[at - 1];
      if (sparse?.cells[0] === '' && !hasValue(sparse)) return split(at - 1, at);
      return split(at, at, at, shapeOf(below(at)).includes('text'));
    }
  }
  const [previous, header, next] = [top[at - 1], top[at] as Line, top[at + 1]];
  const rows = below(at + 1);
  const shape = shapeOf(rows);
  const isOverValues = (line: Line): boolean =>
    shape.includes('value') &&
    shape.every((kind, column) => kind !== 'value' || kindOf(line.cells[column]) !== 'value');
  if (next && (isOverValues(next) || namesColumns(next, rows) === 'surely') && groups(header, next))
    return split(at, at + 2);
  const from = previous && groups(previous, header) ? at - 1 : at;
  const units = next && rows.length > 0 && usual > 1 && isUnits(next, rows) ? 1 : 0;
  return split(from, at + 1, at + 1 + units, verdict === 'perhaps');
}

/** A group's heading stands over the blanks to its right. */
export function namesOf(headings: Line[]): string[] {
  const [lower, upper] = headings.toReversed();
  let group = '';
  return Array.from({ length: widthOf(headings) }, (_, column) => {
    const [own, over] = [String(lower?.cells[column] ?? ''), String(upper?.cells[column] ?? '')];
    if (over) group = own && own !== over ? over : '';
    return own && group ? `${group} ${own}` : own || over;
  });
}
