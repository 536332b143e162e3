import { isTotalLabel } from '#shared/tables/totals';
import type { Cell } from '../table';
import { amountsIn, typedAmounts } from './amounts';
import { isLongId, longest, plainFormat, type SheetColumn, type Typed } from './column';
import { isoDates, writtenDates } from './dates';

const NO_VALUE = /^(?:[-–—?]*|n\/?a|null|none|tbd)$/i;

/** A gap or the label of a total stays text, and says nothing about its column's type. */
const isValue = (text: string): boolean => !NO_VALUE.test(text.trim()) && !isTotalLabel(text);

const valuesIn = (texts: string[]): string[] => texts.filter(isValue).map((text) => text.trim());

function columnOf(name: string, texts: string[], typed?: Typed): SheetColumn {
  if (!typed?.values.length) return { name, cells: texts.map((text) => text || null) };
  const { values, ...look } = typed;
  let next = 0;
  return {
    name,
    ...look,
    cells: texts.map((text) => (isValue(text) ? values[next++] : text || null) ?? null),
  };
}

/** A table that is only text. Each column gets the type that all of its values allow, and otherwise stays as written. */
export function writtenColumns([header = [], ...rows]: string[][]): SheetColumn[] {
  const surveys = header.map((name, index) => {
    const texts = rows.map((row) => row[index] ?? '');
    const values = valuesIn(texts);
    return { name, texts, values, amounts: values.length > 0 ? amountsIn(values) : undefined };
  });
  const [mark, otherMark] = new Set(surveys.flatMap(({ amounts }) => amounts?.marks ?? []));
  return surveys.map(({ name, texts, values, amounts }) =>
    columnOf(
      name,
      texts,
      amounts ? typedAmounts(amounts, otherMark ? undefined : mark) : writtenDates(values),
    ),
  );
}

/** A query's cells keep their own types. SQLite has no dates, so a column of ISO text stands for them. */
export function queryColumn(name: string, cells: Cell[]): SheetColumn {
  const numbers = cells.filter((cell) => typeof cell === 'number' || typeof cell === 'bigint');
  const digits = numbers.map(String);
  if (numbers.length === 0 || digits.some(isLongId)) {
    const texts = cells.map((cell) => String(cell ?? ''));
    return columnOf(name, texts, isoDates(valuesIn(texts)));
  }
  return {
    name,
    cells: cells.map((cell) => (typeof cell === 'bigint' ? Number(cell) : cell)),
    format: plainFormat(numbers.map(Number)),
    typedWidth: longest(digits),
  };
}
