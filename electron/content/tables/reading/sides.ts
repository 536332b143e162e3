import { filled, hasValue, isName, kindOf, type Line, linesOf, usualFill, widthOf } from './lines';

const between = (lines: Line[], from: number, to?: number): Line[] =>
  linesOf(lines.map((line) => ({ ...line, cells: line.cells.slice(from, to) })));

/** Scattered remarks beside a table belong to its rows, so a side must be a solid block of several columns. */
const isSolid = (side: Line[]): boolean =>
  usualFill(side) > 1 && side.some(hasValue) && !side.some(({ followsGap }) => followsGap);

/** Its names and amounts take turns, as they do where a record of each of two tables shares the line. */
export function hasTwoSides(line: Line): boolean {
  const names = filled(line).map(isName);
  return names.filter((is, at) => at > 0 && is !== names[at - 1]).length > 1;
}

/** Tables that stand side by side have an empty column between them. Unlike the halves of one table, they end in different rows. */
export function sidesOf(lines: Line[]): Line[][] {
  const width = widthOf(lines);
  for (let column = 2; column < width - 2; column++) {
    if (lines.some(({ cells }) => (cells[column] ?? '') !== '')) continue;
    if (!lines.some(({ cells }) => (cells[column + 1] ?? '') !== '')) continue;
    const [left, right] = [between(lines, 0, column), between(lines, column + 1)];
    const hasOwnLabels =
      right.filter(({ cells: [first = ''] }) => kindOf(first) === 'text').length > right.length / 2;
    if (hasOwnLabels && left.at(-1)?.number !== right.at(-1)?.number && [left, right].every(isSolid))
      return [left, ...sidesOf(right)];
  }
  return [lines];
}
