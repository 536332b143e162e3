import { stringifyJson } from '#shared/json/exact-json';
import { wouldAlter } from '#shared/json/exact-number';
import { count, truncate } from '#shared/text/format';
import { readDates } from '#shared/tables/dates';
import { type DecimalMark, isCode, type Spelled, spellNumber } from '#shared/tables/numbers';
import { asInteger, type Cell, type Column } from '../table';
import type { Written } from './lines';

/** With fewer numbers than this among its cells, a column is text. */
const NUMERIC_SHARE = 0.5;
const SAMPLED = 1_000;

interface Survey {
  name: string;
  texts: string[];
  /** Absent for a column that is not numeric. */
  numbers?: (Spelled | undefined)[];
  /** The decimal marks that some cell of it cannot be read without. */
  marks: DecimalMark[];
}

export const example = (text: string): string => stringifyJson(truncate(text, 40));

export const textAmongNumbers = (texts: string[]): string =>
  `holds numbers, and ${count(texts.length, 'cell')} of text such as ${example(texts[0] ?? '')}.`;

/** As text, 999 is greater than 2997. Codes of one length are safe, since they sort as their numbers do. */
export function numbersAsText(texts: string[]): string | undefined {
  const given = texts.filter(Boolean);
  const step = Math.ceil(given.length / SAMPLED);
  const sample = given.filter((_, index) => index % step === 0);
  const numeric = sample.filter((text) => spellNumber(text) ?? isCode(text));
  if (numeric.length <= sample.length * NUMERIC_SHARE) return undefined;
  const isLabel = (text: string): boolean =>
    text.startsWith('+') ? isCode(text) : text.length === given[0]?.length && /^\d+$/.test(text);
  if (given.every(isLabel)) return undefined;
  return `holds numbers as text, such as ${example(given.find(isCode) ?? numeric[0] ?? '')}, so max, min, < and ORDER BY compare them as text. CAST them if they are amounts.`;
}

function survey(name: string, texts: string[]): Survey {
  const filled = texts.filter(Boolean);
  const step = Math.ceil(filled.length / SAMPLED);
  const sample = filled.filter((_, index) => index % step === 0);
  if (sample.filter(spellNumber).length <= sample.length * NUMERIC_SHARE || filled.some(isCode))
    return { name, texts, marks: [] };
  const numbers = texts.map(spellNumber);
  const needs = (mark: DecimalMark): boolean => numbers.some((one) => one && !one[mark === '.' ? ',' : '.']);
  return { name, texts, numbers, marks: (['.', ','] as const).filter(needs) };
}

/** Undefined if it would lose digits. */
function asCell(decimal: string, isWhole: boolean): Cell | undefined {
  if (isWhole) return asInteger(decimal);
  return wouldAlter(decimal) ? undefined : Number(decimal);
}

const ENDS_IN_ZERO = /^\d+\.\d+0$/;

/** Amounts are padded with zeros throughout or not at all, so 3.10 beside 3.9 may be a version. */
function unevenZero(texts: string[]): string | undefined {
  return texts.some((text) => /^\d+\.\d$/.test(text))
    ? texts.find((text) => ENDS_IN_ZERO.test(text))
    : undefined;
}

/** A cell such as 3.10 in a column that also has 3.1, where every cell has that form. */
function dottedLabelIn(texts: string[]): string | undefined {
  if (!texts.every((text) => /^(?:\d+\.\d+)?$/.test(text))) return undefined;
  const labels = new Set(texts);
  return labels.values().find((text) => ENDS_IN_ZERO.test(text) && labels.has(text.slice(0, -1)));
}

function readNumbers(
  { texts, numbers = [], marks }: Survey,
  markFor: (doubtful: string) => DecimalMark | undefined,
): Partial<Column> {
  const label = dottedLabelIn(texts);
  if (label)
    return {
      caution: `is ambiguous, and is kept as text: as numbers, ${label} and ${label.slice(0, -1)} would be the same.`,
    };
  const find = (test: (number: Spelled) => boolean): string | undefined =>
    texts[numbers.findIndex((one) => one && test(one))];
  const doubtful = find((one) => Boolean(one['.'] && one[','] && one['.'] !== one[',']));
  if (doubtful && marks.length > 1)
    return {
      caution: `is ambiguous, and is kept as text: it has both decimal points and decimal commas, so ${doubtful} could be either.`,
    };
  const mark = marks[0] ?? (doubtful ? markFor(doubtful) : '.');
  if (!mark)
    return {
      caution: `is ambiguous, and is kept as text: in ${doubtful}, the mark could separate thousands or decimals.`,
    };
  const units = [...new Set(numbers.flatMap((one) => one?.unit ?? []))];
  // 10% is read as 10, and 0.15 beside it may mean 15.
  if (units.includes('%') && find((one) => !one.unit && Number(one[mark]) !== 0)) units.push('plain numbers');
  if (units.length > 1) return { caution: `is kept as text, because it mixes ${units.join(' and ')}.` };

  const decimals = numbers.map((one) => one && (one[mark] ?? one['.'] ?? one[',']));
  const isWhole = !decimals.some((decimal) => decimal && /[.e]/i.test(decimal));
  const cells = texts.map((text, row) => (decimals[row] ? asCell(decimals[row], isWhole) : text || null));
  if (!cells.every((cell) => cell !== undefined))
    return {
      cells: texts.map((text, row) => decimals[row] ?? (text || null)),
      note: 'numbers kept as text, to keep all their digits',
      caution: numbersAsText(texts),
    };

  const respelled = texts.find((text, row) => decimals[row] && decimals[row] !== text);
  const others = cells.filter((cell) => typeof cell === 'string');
  const padded = unevenZero(texts);
  // Decimals are padded throughout or not at all, whereas only some whole numbers reach a thousand.
  const mayBeThousands =
    marks.length === 0 &&
    !isWhole &&
    texts.some((text) => /^\d+$/.test(text)) &&
    texts.find((text) => /[.,]\d\d0$/.test(text));
  return {
    cells,
    type: others.length > 0 ? 'MIXED' : isWhole ? 'INTEGER' : 'REAL',
    note: respelled && `${example(respelled)} is read as ${decimals[texts.indexOf(respelled)]}`,
    caution:
      [
        others.length > 0 && textAmongNumbers(others),
        mayBeThousands &&
          `has ${example(mayBeThousands)}, which is read with a decimal mark. That is wrong if the mark separates thousands.`,
        padded &&
          `has ${example(padded)}, which is read as ${Number(padded)}. That is wrong if it is a version.`,
      ]
        .filter(Boolean)
        .join(' It ') || undefined,
  };
}

/** Gives each column the type that all of its cells allow. `isCommaSeparated` says that a lone point is likely decimal. */
export function typeColumns(names: string[], rows: Written[][], isCommaSeparated: boolean): Column[] {
  const surveys = names.map((name, index) =>
    survey(
      name,
      rows.map((row) => String(row[index] ?? '')),
    ),
  );
  const [mark, otherMark] = new Set(surveys.flatMap(({ marks }) => marks));
  // A column that could be read either way follows the others, if they agree.
  const markFor = (doubtful: string): DecimalMark | undefined =>
    mark && !otherMark ? mark : isCommaSeparated && doubtful.includes('.') ? '.' : undefined;
  return surveys.map((one) => {
    const read: Partial<Column> = one.numbers
      ? readNumbers(one, markFor)
      : (readDates(one.texts) ?? { caution: numbersAsText(one.texts) });
    return {
      name: one.name,
      type: 'TEXT',
      ...read,
      cells: read.cells ?? one.texts.map((text) => text || null),
    };
  });
}
