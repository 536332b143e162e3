import { isTotalLabel } from '#shared/tables/totals';
import { departures, filled, hasValue, type Line, shapeOf, widthOf } from './lines';
import { amountsOf, type Match, RunningSums } from './running-sums';

export interface Sorted {
  body: Line[];
  /** Totals and notes: each showed two independent signs. */
  leftOut: Line[];
  /** Rows of the body that showed one. */
  doubtful: Line[];
}

interface Row {
  index: number;
  line: Line;
  /** The columns in which it is unlike the other rows, as a key. Empty for most rows. */
  oddness: string;
  /** It is one cell of words, in a table of several columns. */
  isLone: boolean;
  hasFormula: boolean;
  verdict?: 'out' | 'doubt';
  match?: Match;
}

/** Tax, an amount due and footnotes take no more rows than this. */
const MOST_BELOW = 10;
/** So many long sums, each of the rows since the last, are a structure and not chance. */
const CHAIN = 3;
/** Even a small number is seldom the sum of this many rows by chance. */
const MANY_TERMS = 5;

const hasLabel = ({ line }: Row): boolean =>
  line.cells.some((cell) => typeof cell === 'string' && isTotalLabel(cell));

/** Its sum is one sign, and its formula, shape, label or a gap is the other. */
function judge(row: Row, sums: RunningSums, isAtEnd: boolean): Row['verdict'] {
  const { index, line, oddness, hasFormula } = row;
  const match = (row.match = sums.match(index));
  const isOdd = oddness !== '';
  if (hasFormula) return match || isOdd || line.followsGap || hasLabel(row) ? 'out' : 'doubt';
  if (match && (match.isThroughout || match.isLong || isOdd) && hasLabel(row)) return 'out';
  if (match && isOdd && (match.isThroughout || (match.isLong && match.terms > 1))) return 'out';
  if (match && match.terms > 1) {
    if (line.followsGap && (match.isLong || (match.isThroughout && isAtEnd))) return 'out';
    if (match.isLong && (match.terms > 2 || match.isThroughout)) return 'doubt';
    if (isAtEnd && (match.isThroughout || isOdd)) return 'doubt';
    if (match.isThroughout && match.terms >= MANY_TERMS) return 'doubt';
  }
  if ((isOdd || isAtEnd) && hasValue(line) && (hasLabel(row) || (isOdd && sums.isNearSum(index))))
    return 'doubt';
  return undefined;
}

function findTotals(rows: Row[], amounts: Float64Array[]): void {
  const sums = new RunningSums(amounts);
  for (const [at, row] of rows.entries()) {
    if (row.isLone || (row.line.followsGap && !sums.match(row.index))) sums.beginSection();
    if (row.isLone) continue;
    row.verdict = judge(row, sums, at === rows.length - 1);
    if (row.verdict === 'out' || (row.verdict && (row.match ?? row.oddness))) sums.passTotal();
    else sums.add(row.index);
  }
}

/** Some reports put each total over its rows. */
function findTotalsOnTop(rows: Row[], amounts: Float64Array[]): void {
  const sums = new RunningSums(amounts);
  for (const row of rows.toReversed()) {
    const match = row.verdict === 'out' ? undefined : sums.match(row.index);
    const isSum = match && match.terms > 1 && (match.isLong || (match.isThroughout && row.index === 0));
    if (isSum && (row.oddness || row.hasFormula || hasLabel(row)))
      Object.assign(row, { verdict: 'out', match });
    else if (isSum && match.isLong && row.index === 0) row.verdict = 'doubt';
    if (row.verdict === 'out') sums.passTotal();
    else sums.add(row.index);
  }
}

/** A blank is no sign if ordinary records have it too, and one small sum in mid-table may be chance. */
function weighShapes(rows: Row[]): void {
  const odd = rows.filter(({ oddness, isLone }) => oddness && !isLone);
  for (const alike of Map.groupBy(odd, ({ oddness }) => oddness).values()) {
    const totals = alike.filter(({ verdict }) => verdict === 'out');
    const isPattern = totals.length > 1 && totals.length >= alike.length / 2;
    if (isPattern) for (const row of alike) row.verdict ??= 'doubt';
    for (const row of isPattern ? [] : totals) {
      const { terms = 0, isLong } = row.match ?? {};
      const isFirm = terms > 1 && (isLong === true || (alike.length === 1 && row === rows.at(-1)));
      if (!isFirm && !row.hasFormula && !hasLabel(row)) row.verdict = 'doubt';
    }
  }
  const chain = rows.filter(({ verdict, match }) => verdict === 'doubt' && match?.isLong && match.terms > 2);
  if (chain.length >= CHAIN) for (const row of chain) row.verdict = 'out';
}

/** Subtotals that show no other sign still close their sections one after another, up to the table's end. */
function doubtSmallSubtotals(rows: Row[], amounts: Float64Array[]): void {
  const sums = new RunningSums(amounts);
  const found: Row[] = [];
  for (const row of rows) {
    const match = sums.match(row.index);
    if (row.verdict === 'out') sums.passTotal();
    else if (match?.isThroughout && match.terms > 1) {
      found.push(row);
      sums.passTotal();
    } else sums.add(row.index);
  }
  const last = rows.at(-1);
  if (!last) return;
  // Subtotals and a grand total make a column add up to three times its last row.
  const isThrice = amounts.some((values) => {
    const [total, end = NaN] = [values.reduce((sum, value) => sum + (value || 0), 0), values[last.index]];
    return found.length > 1 && Math.abs(total - 3 * end) < Math.abs(end) * 1e-11;
  });
  if (isThrice || (found.length > 1 && rows.slice(-MOST_BELOW).includes(found.at(-1) ?? last)))
    for (const row of found) row.verdict ??= 'doubt';
}

/** What closes a table: coming after its grand total or after its last gap is one sign. */
function judgeEnd(rows: Row[]): void {
  const end = rows.slice(-MOST_BELOW - 1);
  const total = end.findLastIndex(({ verdict, match }) => verdict === 'out' && match?.isGrand);
  const gap = end.findLastIndex(({ line }) => line.followsGap);
  const gaps = rows.filter(({ line }) => line.followsGap).length;
  const block = gap < 0 ? [] : end.slice(gap);
  for (const row of total < 0 ? [] : end.slice(total + 1))
    if (row.verdict !== 'out') row.verdict = row.oddness || gap === total ? 'out' : 'doubt';
  for (const row of gaps === 1 ? block : block.filter(({ oddness }) => oddness)) row.verdict ??= 'doubt';
  const last = rows.findLast(({ isLone }) => !isLone);
  const isUnique = rows.filter(({ oddness }) => oddness === last?.oddness).length <= MOST_BELOW / 2;
  if (last?.oddness && isUnique && hasValue(last.line) && rows.length > MOST_BELOW) last.verdict ??= 'doubt';
}

/** Tells a table's records from the totals and notes among them. */
export function sortRows(lines: Line[]): Sorted {
  const shape = shapeOf(lines);
  const amounts = amountsOf(lines, widthOf(lines));
  const isWide = shape.filter((kind) => kind !== 'blank').length > 1;
  // A formula that most rows have is how the column is worked out.
  const formulasAreRare = lines.filter(({ hasSumFormula }) => hasSumFormula).length <= lines.length / 2;
  const rows = lines.map((line, index): Row => {
    const oddness = departures(line, shape).join();
    const hasFormula = formulasAreRare && line.hasSumFormula === true;
    const isLone = isWide && oddness !== '' && filled(line).length === 1 && !hasValue(line) && !hasFormula;
    return { index, line, oddness, isLone, hasFormula };
  });
  findTotals(rows, amounts);
  findTotalsOnTop(rows, amounts);
  weighShapes(rows);
  doubtSmallSubtotals(rows, amounts);
  judgeEnd(rows);
  const lastRecord = rows.findLastIndex(({ isLone }) => !isLone);
  for (const row of rows.filter(({ isLone }) => isLone)) {
    const isBelow = row.index > lastRecord;
    // Past the last record, a line without any delimiter was not written as a row.
    if (row.line.followsGap || (isBelow && row.line.cells.length === 1)) row.verdict = 'out';
    else if (isBelow || shape.filter((kind) => kind !== 'blank').length > 2) row.verdict ??= 'doubt';
  }
  const linesThat = (test: (row: Row) => boolean): Line[] => rows.filter(test).map(({ line }) => line);
  return {
    body: linesThat(({ verdict }) => verdict !== 'out'),
    leftOut: linesThat(({ verdict }) => verdict === 'out'),
    doubtful: linesThat(({ verdict }) => verdict === 'doubt'),
  };
}
