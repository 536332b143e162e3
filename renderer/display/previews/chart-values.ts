// Vega draws what it can, and says nothing of a value that it has dropped or misread. These checks do.
import { Problem } from '#shared/base/failure';
import { stringifyJson } from '#shared/json/exact-json';
import { asArray, asObject, asString, type JsonObject } from '#shared/json/json';
import { truncate } from '#shared/text/format';
import { valuesAt } from './chart-fields';

export interface Rows {
  header: string[];
  rows: string[][];
}

const CELL_CHARS = 40;
/** These count rows, whatever they hold. */
const COUNTING = new Set<unknown>(['count', 'distinct', 'valid', 'missing', 'values']);
const PICKING = new Set(['min', 'max']);
const DAY_AND_MONTH = /^\d{1,2}([./-])\d{1,2}\1\d{2,4}/;

const isText = (cell: string): boolean => cell !== 'true' && cell !== 'false' && Number.isNaN(Number(cell));

/** JavaScript takes 01/02/2024 for the second of January. */
const isNoDate = (cell: string): boolean =>
  isText(cell) && (DAY_AND_MONTH.test(cell) || Number.isNaN(Date.parse(cell)));

const cellsOf = (tables: Rows[], field: string): string[] =>
  tables.flatMap(({ header, rows }) => {
    const at = header.indexOf(field);
    return at < 0 ? [] : rows.map((row) => row[at] ?? '');
  });

const naming = (field: string, what: string, cell: string): string =>
  `Its column “${field}” has ${what}, such as “${truncate(cell, CELL_CHARS)}”.`;

/** Why the chart may mislead. It throws where a total is certain to be wrong. */
export function aboutValues(spec: JsonObject, tables: Rows[]): string | undefined {
  const steps = valuesAt(spec, 'transform').flatMap(asArray).map(asObject);
  const filters = stringifyJson(steps.map(({ filter }) => filter ?? null));
  // A filter that names a value has dealt with it.
  const textIn = (cells: string[]): string | undefined =>
    cells.find((cell) => isText(cell) && !filters.includes(cell));
  const aboutText = (field: string, cell: string): string =>
    naming(field, 'text that is not a plain number', cell);

  for (const [channel, given] of valuesAt(spec, 'encoding').flatMap((one) => Object.entries(asObject(one)))) {
    const { field: written, type, aggregate, timeUnit } = asObject(given);
    const field = asString(written)?.replaceAll('\\', '');
    if (field === undefined || COUNTING.has(aggregate)) continue;
    const cells = cellsOf(tables, field);
    const isSummed = typeof aggregate === 'string' && !PICKING.has(aggregate);
    const text = isSummed || type === 'quantitative' ? textIn(cells) : undefined;
    // A step may leave those rows out, and of several tables this may not be the one that is summed.
    if (text !== undefined && isSummed && steps.length === 0 && tables.length === 1)
      throw new Problem(
        `${aboutText(field, text)} Its totals would be wrong. Chart a query that makes numbers of them.`,
      );
    if (text !== undefined)
      return `${aboutText(field, text)} Such rows, and any sum that holds one, are not drawn.`;
    const date = type === 'temporal' || timeUnit ? cells.find(isNoDate) : undefined;
    if (
      date !== undefined &&
      steps.length === 0 &&
      valuesAt(spec, 'data').every((data) => !asObject(data).format)
    )
      return `${naming(field, 'dates that may be misread', date)} A chart needs them as 2024-04-13.`;
    const negative = channel === 'theta' && !isSummed ? cells.find((cell) => Number(cell) < 0) : undefined;
    if (negative !== undefined)
      return `${naming(field, 'values below zero', negative)} A pie cannot show them.`;
  }

  const working = stringifyJson(steps.map(({ filter, groupby, ...step }) => step));
  for (const field of new Set(tables.flatMap(({ header }) => header))) {
    const isUsed = [`datum.${field}`, `'${field}'`, `"${field}"`, `"${field}\\"`].some((use) =>
      working.includes(use),
    );
    const cells = isUsed ? cellsOf(tables, field) : [];
    const text = cells.some((cell) => cell !== '' && !isText(cell)) ? textIn(cells) : undefined;
    if (text !== undefined)
      return `${aboutText(field, text)} What is worked out from such a row is not drawn.`;
  }
  return undefined;
}
