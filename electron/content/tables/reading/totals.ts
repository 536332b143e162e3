import { isTotalLabel } from '#shared/tables/totals';
import { departures, filled, hasValue, isName, type Line, shapeOf, widthOf } from './lines';
import { outlineSums } from './outline';
import {
  amountsOf,
  leadingSummary,
  type Match,
  RunningSums,
  sectionClosers,
  sectionOpeners,
} from './running-sums';
import { hasTwoSides } from './sides';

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
  /** It is one of several rows that each add up those since the last. */
  closesSection: boolean;
  verdict?: 'out' | 'doubt';
  match?: Match;
}

/** Tax, an amount due and footnotes take no more rows than this. */
const MOST_BELOW = 10;
/** Rows that look like records are a summary only if they are as few as net, discount, tax and amount due. */
const MOST_SUMMARY = 5;
/** So many long sums, each of the rows since the last, are a structure and not chance. */
const CHAIN = 3;
/** Even a small number is seldom the sum of this many rows by chance. */
const MANY_TERMS = 5;
const ROUGHLY = 0.02;

const hasLabel = ({ line }: Row): boolean =>
  line.cells.some((cell) => typeof cell === 'string' && isTotalLabel(cell));

const hasLongSum = ({ match }: Row): boolean => match?.isLong === true && match.terms > 1;

/** Its sum is one sign, and its formula, shape, label or a gap is the other. */
function judge(row: Row, sums: RunningSums, following: number): Row['verdict'] {
  const { index, line, oddness, hasFormula } = row;
  const match = (row.match = sums.match(index));
  const [isOdd, isAtEnd] = [oddness !== '', following === 0];
  if (hasFormula) return match || isOdd || line.followsGap || hasLabel(row) ? 'out' : 'doubt';
  if (match && (match.isThroughout || match.isLong || isOdd) && hasLabel(row)) return 'out';
  if (match && isOdd && (match.isThroughout || hasLongSum(row))) return 'out';
  if (match && match.terms > 1) {
    if (line.followsGap && (match.isLong || (match.isThroughout && isAtEnd))) return 'out';
    // In any column that counts up evenly, such as 1, 2, 3, an early row is the sum of those before it.
    if (match.isLong && (match.terms >= MANY_TERMS || row.closesSection)) return 'doubt';
    if (hasLabel(row) || (isAtEnd && (match.isThroughout || match.isLong || isOdd))) return 'doubt';
    if (match.isThroughout && match.terms >= MANY_TERMS && following < MOST_SUMMARY - 1) return 'doubt';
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
    row.verdict = judge(row, sums, rows.length - 1 - at);
    if (row.verdict === 'out' || (row.verdict && (row.match ?? row.oddness))) sums.passTotal();
    else sums.add(row.index);
  }
}

/** Some reports put each total over its rows, as a pivot table does. */
function findTotalsOnTop(rows: Row[], amounts: Float64Array[]): void {
  const sums = new RunningSums(amounts);
  // A grand total may come before the first section, or after the last.
  const chain = [0, 1]
    .map((start) => sectionOpeners(amounts, start, rows.length))
    .find((one) => one.rows.size > 1 && one.end >= rows.length - MOST_SUMMARY);
  const found = new Set<Row>();
  for (const row of rows.toReversed()) {
    const match = row.verdict === 'out' ? undefined : sums.match(row.index);
    const isSum = match && match.terms > 1 && (match.isLong || (match.isThroughout && row.index === 0));
    const isOut = isSum && (row.oddness !== '' || row.hasFormula || hasLabel(row));
    const isLongSum = isSum && match.isLong && (row.index === 0 || match.terms >= MANY_TERMS);
    if (isOut || isLongSum || chain?.rows.has(row.index))
      found.add(
        Object.assign(row, {
          verdict: isOut ? 'out' : 'doubt',
          match: match && { ...match, isGrand: false },
        }),
      );
    if (row.verdict === 'out' || found.has(row)) sums.passTotal();
    else if (!row.isLone) sums.add(row.index);
    if (row.index === (chain?.end ?? rows.length - 1)) sums.beginSection();
  }
  // Until now these were counted as records, which hid that grand total.
  if (found.size > 1)
    findTotals(
      rows.filter((row) => !found.has(row)),
      amounts,
    );
}

/** A total for each group may stand together at either end. */
function findSummary(rows: Row[], amounts: Float64Array[]): void {
  const records = rows.flatMap(({ verdict, index }) => (verdict === 'out' ? [] : index));
  const summary = new Set([records, records.toReversed()].flatMap((one) => leadingSummary(amounts, one)));
  for (const row of rows.filter(({ index }) => summary.has(index))) {
    row.verdict = row.hasFormula || hasLabel(row) ? 'out' : 'doubt';
    row.match = { terms: records.length - summary.size, isLong: true, isThroughout: false, isGrand: false };
  }
}

/** A blank is no sign if ordinary records have it too, and one small sum in mid-table may be chance. */
function weighShapes(rows: Row[]): void {
  const odd = rows.filter(({ oddness, isLone }) => oddness && !isLone);
  for (const alike of Map.groupBy(odd, ({ oddness }) => oddness).values()) {
    const totals = alike.filter(({ verdict }) => verdict === 'out');
    const isPattern = totals.length > 1 && totals.length >= alike.length / 2;
    if (totals.length >= alike.length / MOST_BELOW) for (const row of alike) row.verdict ??= 'doubt';
    for (const row of isPattern ? [] : totals) {
      const { terms = 0, isLong } = row.match ?? {};
      const isFirm = terms > 1 && (isLong === true || (alike.length === 1 && row === rows.at(-1)));
      if (!isFirm && !row.hasFormula && !hasLabel(row)) row.verdict = 'doubt';
    }
  }
  const chain = rows.filter(({ verdict, match }) => verdict === 'doubt' && match?.isLong && match.terms > 2);
  if (chain.length >= CHAIN) for (const row of chain) row.verdict = 'out';
}

/** What closes a table: coming after its grand total or after its last gap is one sign. */
function judgeEnd(rows: Row[]): void {
  const end = rows.slice(-MOST_BELOW - 1);
  const gap = end.findLastIndex(({ line }) => line.followsGap);
  const block = gap < 0 ? [] : end.slice(gap);
  const isGrand = ({ verdict, match }: Row): boolean => verdict === 'out' && match?.isGrand === true;
  const isOdd = ({ oddness }: Row): boolean => oddness !== '';
  const opensSummary = (row: Row, at: number): boolean =>
    isGrand(row) && (end.slice(at + 1).every(isOdd) || (at === gap && block.length <= MOST_SUMMARY));
  const summary = end.findIndex(opensSummary);
  // An amount due adds up the total and the tax, so the first of two grand totals ends the records.
  const closing = end.findIndex((row, at) => at >= end.length - MOST_SUMMARY && isGrand(row));
  const endsInSubtotal = end.at(-1)?.match?.isGrand === false && end.at(-1)?.verdict === 'out';
  const total = endsInSubtotal ? -1 : closing < 0 ? end.findLastIndex(isGrand) : closing;
  const before = rows.slice(0, rows.length - block.length).filter(({ verdict }) => verdict !== 'out');
  const recordShapes = new Set(['', ...before.map(({ oddness }) => oddness)]);
  for (const row of summary < 0 ? [] : end.slice(summary)) row.verdict = 'out';
  if (block.every(({ oddness }) => !recordShapes.has(oddness))) for (const row of block) row.verdict = 'out';
  for (const row of [...(total < 0 ? [] : end.slice(total)), ...block.filter(isOdd)]) row.verdict ??= 'doubt';
  const last = rows.findLast(({ isLone }) => !isLone);
  const isUnique = rows.filter(({ oddness }) => oddness === last?.oddness).length <= MOST_BELOW / 2;
  if (last?.oddness && isUnique && hasValue(last.line) && rows.length > MOST_BELOW) last.verdict ??= 'doubt';
}

/** A blank cell, a gap and a small sum are all things that records have. A row with numbers needs more than those to leave. */
function keepPossibleRecords(rows: Row[]): void {
  const out = rows.filter(({ verdict, line }) => verdict === 'out' && hasValue(line));
  const isFirm = (row: Row): boolean => row.hasFormula || hasLabel(row) || hasLongSum(row);
  const hasTotals = out.some(isFirm) || out.filter(({ match }) => match).length > 1;
  for (const row of out.filter((one) => !isFirm(one))) {
    const names = filled(row.line).filter(isName);
    if (!hasTotals || (names.length > 1 && !row.match)) row.verdict = 'doubt';
  }
}

/** Without any other sign, a closing row may still be a mean, or a total that is rounded or out of date. */
function doubtClosingFigures(rows: Row[], amounts: Float64Array[]): void {
  const records = rows.filter(({ verdict }) => verdict !== 'out');
  const start = Math.max(MANY_TERMS, records.length - MOST_SUMMARY);
  for (const values of amounts) {
    let [sum, terms, varies] = [0, 0, false];
    for (const [at, row] of records.entries()) {
      const value = values[row.index] ?? NaN;
      const isMean =
        varies && !Number.isInteger(value) && value > 10 && Math.abs(sum / terms - value) <= 0.005;
      const isNearSum = at === records.length - 1 && sum > 0 && Math.abs(sum - value) <= sum * ROUGHLY;
      if (at >= start && terms >= MANY_TERMS && (isMean || isNearSum))
        for (const one of records.slice(at)) one.verdict ??= 'doubt';
      if (Number.isNaN(value)) continue;
      varies ||= terms > 0 && Math.abs(sum / terms - value) > 0.01;
      [sum, terms] = [sum + value, terms + 1];
    }
  }
}

/** Where two tables share their lines, the total of one may stand beside or above the records of the other. */
function keepNeighbours(rows: Row[], amounts: Float64Array[]): void {
  const columnsOf = ({ index }: Row): Float64Array[] =>
    amounts.filter((values) => !Number.isNaN(values[index]));
  // The shorter table's last row is its end, though the lines go on.
  for (const values of amounts) {
    const last = rows[values.findLastIndex((value) => !Number.isNaN(value))];
    if (last && last !== rows.at(-1) && (hasLabel(last) || (last.match?.terms ?? 0) > 1))
      last.verdict ??= 'doubt';
  }
  for (const total of rows.filter(({ match }) => match)) {
    const { index, line, match, verdict } = total;
    if (!verdict && !hasLongSum(total)) continue;
    const isShared =
      !match?.isThroughout && filled(line).some((cell) => isName(cell) && !isTotalLabel(String(cell)));
    const isBeside = (row: Row): boolean => !columnsOf(row).some((one) => columnsOf(total).includes(one));
    if (isShared) total.verdict = 'doubt';
    for (const row of rows.slice(index + 1, index + 1 + MOST_BELOW))
      if (row.verdict === 'out' && columnsOf(row).length > 0 && (isShared || isBeside(row)))
        row.verdict = 'doubt';
  }
}

function judgeRows(lines: Line[]): Row[] {
  const shape = shapeOf(lines);
  const amounts = amountsOf(lines, widthOf(lines));
  const isWide = shape.filter((kind) => kind !== 'blank').length > 1;
  // A formula that most rows have is how the column is worked out.
  const formulasAreRare = lines.filter(({ hasSumFormula }) => hasSumFormula).length <= lines.length / 2;
  const closers = sectionClosers(amounts, lines.length);
  const rows = lines.map((line, index): Row => {
    const oddness = departures(line, shape).join();
    const hasFormula = formulasAreRare && line.hasSumFormula === true;
    const isLone = isWide && oddness !== '' && filled(line).length === 1 && !hasValue(line) && !hasFormula;
    return {
      index,
      line,
      oddness,
      isLone,
      hasFormula,
      closesSection: closers.size > 1 && closers.has(index),
    };
  });
  findTotals(rows, amounts);
  findTotalsOnTop(rows, amounts);
  weighShapes(rows);
  // Small subtotals with no other sign still close their sections one after another, up to the table's end.
  if (rows.slice(-MOST_BELOW).some(({ closesSection }) => closesSection))
    for (const row of rows) if (row.closesSection) row.verdict ??= 'doubt';
  judgeEnd(rows);
  keepPossibleRecords(rows);
  if (lines.slice(0, MOST_SUMMARY).some(hasTwoSides)) keepNeighbours(rows, amounts);
  findSummary(rows, amounts);
  doubtClosingFigures(rows, amounts);
  const outline = new Set(outlineSums(amounts));
  for (const row of rows) if (outline.has(row.index)) row.verdict ??= 'doubt';
  const lastRecord = rows.findLastIndex(({ isLone }) => !isLone);
  for (const row of rows.filter(({ isLone }) => isLone)) {
    const isBelow = row.index > lastRecord;
    // Past the last record, a line without any delimiter was not written as a row.
    if (row.line.followsGap || (isBelow && row.line.cells.length === 1)) row.verdict = 'out';
    else if (isBelow || shape.filter((kind) => kind !== 'blank').length > 2) row.verdict ??= 'doubt';
  }
  return rows;
}

/** The rows that add up others, by a sum that is hardly chance. */
export const sumsAmong = (lines: Line[]): Line[] =>
  judgeRows(lines).flatMap(({ verdict, match, line }) =>
    match && match.terms > 1 && (verdict === 'out' || (verdict && match.isLong)) ? line : [],
  );

/** Tells a table's records from the totals and notes among them. */
export function sortRows(lines: Line[]): Sorted {
  const rows = judgeRows(lines);
  const linesThat = (test: (row: Row) => boolean): Line[] => rows.filter(test).map(({ line }) => line);
  return {
    body: linesThat(({ verdict }) => verdict !== 'out'),
    leftOut: linesThat(({ verdict }) => verdict === 'out'),
    doubtful: linesThat(({ verdict }) => verdict === 'doubt'),
  };
}
