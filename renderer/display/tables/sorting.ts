import { isLess, numberFrom } from '#shared/json/exact-number';
import { readDates } from '#shared/tables/dates';
import { type DecimalMark, spellNumber } from '#shared/tables/numbers';
import { isTotalLabel } from '#shared/tables/totals';

export interface Sort {
  column: number;
  order: 'ascending' | 'descending';
}

type Amount = ReturnType<typeof numberFrom>;

const BLANK = /^(?:[-–—?]*|n\/?a|null)$/i;
/** A number with words around it: `~1.5M`, `12 ms`, `3 GB`. */
const MEASURE = /^[~≈<>≤≥]?\s*([^\p{L}]*\d)\s*(\p{L}*)[^\d]*$/u;
const SECONDS_IN = {
  min: 60,
  minute: 60,
  hr: 3_600,
  hour: 3_600,
  day: 86_400,
  week: 604_800,
  month: 2_629_800,
  year: 31_557_600,
};
const FACTORS = new Map(
  Object.entries({
    ...{
      k: 1e3,
      K: 1e3,
      thousand: 1e3,
      M: 1e6,
      million: 1e6,
      bn: 1e9,
      billion: 1e9,
      T: 1e12,
      trillion: 1e12,
    },
    ...{ kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 },
    ...{ ns: 1e-9, µs: 1e-6, ms: 1e-3, h: 3_600, mg: 1e-3, kg: 1e3, mm: 1e-3, cm: 1e-2, km: 1e3 },
    ...Object.fromEntries(
      Object.entries(SECONDS_IN).flatMap(([unit, seconds]) =>
        [unit, `${unit}s`].map((name) => [name, seconds] as const),
      ),
    ),
  }),
);
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const collator = new Intl.Collator(undefined, { numeric: true });

const withLatinDigits = (text: string): string =>
  text
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٫٬٪]/g, (mark) => '.,%'.charAt('٫٬٪'.indexOf(mark)));

function amountsOf(texts: string[]): (Amount | undefined)[] {
  const cells = texts.map((text) => {
    const plain = spellNumber(text);
    const [, digits = '', unit = ''] = (!plain && text.length < 40 && MEASURE.exec(text)) || [];
    return { spelled: plain ?? spellNumber(digits), unit };
  });
  const readable = (mark: DecimalMark): number => cells.filter(({ spelled }) => spelled?.[mark]).length;
  const mark = readable(',') > readable('.') ? ',' : '.';
  const isBytes = cells.some(({ unit }) => /^[kKMGT]i?B$/.test(unit));
  return cells.map(({ spelled, unit }) => {
    const literal = spelled?.[mark] ?? spelled?.['.'] ?? spelled?.[','];
    const factor = unit === 'B' && !isBytes ? 1e9 : FACTORS.get(unit);
    if (literal === undefined) return undefined;
    return factor ? Number(literal) * factor : numberFrom(literal);
  });
}

/** Dates that could be day/month or month/day are read as the person's own locale writes them. */
function datesOf(texts: string[]): string[] | undefined {
  const lastDay = new Date(2000, 11, 31).toLocaleDateString().startsWith('12') ? '12/31/2000' : '31/12/2000';
  const read = readDates(texts);
  const cells = read && (read.cells ?? readDates([...texts, lastDay])?.cells);
  return cells && texts.map((text, index) => cells[index] ?? text);
}

/** `March`, `Mar 2024` and `March 5`, as text that sorts by time. */
function monthsOf(texts: string[]): string[] | undefined {
  const keys = texts.map((text) => {
    const [, before, name = '', after, year = ''] =
      /^(\d\d? )?([a-z]{3,9})\.?( \d\d?)?,?( \d{4})?$/i.exec(text) ?? [];
    const month = MONTHS.findIndex((full) => name && full.startsWith(name.toLowerCase()));
    return month < 0 ? '' : `${year} ${month} ${(before ?? after ?? '').trim()}`;
  });
  return keys.every((key, index) => key || !texts[index]) ? keys : undefined;
}

/** `9:00 AM`, `9am` and `13:05`. A range counts by its start, and words after it are ignored. */
const CLOCK =
  /^[~≈]?(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d))?)?\s*(?:([ap])\.?\s?m\b|(?:[-–—]|to)\s*(\d\d?)(?:[:.]\d\d)?\s*([ap])\.?\s?m\b)?/i;

function secondsOfDay(text: string): number | undefined {
  if (/^(?:12(?::00)? )?(?:noon|midnight)\b/i.test(text)) return /noon/i.test(text) ? 12 * 3_600 : 0;
  const [, hour, minute, second, ownHalf, endHour, endHalf] = CLOCK.exec(text) ?? [];
  const half = ownHalf ?? endHalf;
  if (!(half ?? minute) || Number(hour) > (half ? 12 : 24)) return undefined;
  // 11–1 PM starts in the other half of the day.
  const startsInOtherHalf = Number(hour) % 12 > Number(endHour) % 12;
  const isAfternoon = (half?.toLowerCase() === 'p') !== startsInOtherHalf;
  const hours = half ? (Number(hour) % 12) + (isAfternoon ? 12 : 0) : Number(hour);
  return hours * 3_600 + Number(minute ?? 0) * 60 + Number(second ?? 0);
}

/** Only where some say AM or PM. Without those, times already sort as text, and `1.30` is a number. */
function clockTimesOf(texts: string[]): (number | undefined)[] | undefined {
  const times = texts.map(secondsOfDay);
  const read = texts.filter((_, index) => times[index] !== undefined);
  const hasHalves = read.some((text) => /\d\s*[ap]\.?\s?m\b/i.test(text));
  return hasHalves && read.length * 2 >= texts.filter(Boolean).length ? times : undefined;
}

/** How many rows come before the totals at the end. */
function bodyLength(rows: string[][], textOf: (cell: string) => string): number {
  const hasLabel = (row: string[] = []): boolean =>
    isTotalLabel(row.map(textOf).find((text) => text.trim() && !spellNumber(text)) ?? '');
  let end = rows.length;
  while (end > 0 && hasLabel(rows[end - 1])) end--;
  return end || rows.length;
}

/** Numbers come before text, and blanks and totals stay last, in either order. Ties keep their places. */
export function sorted(
  rows: string[][],
  { column, order }: Sort,
  textOf: (cell: string) => string,
): string[][] {
  const body = rows.slice(0, bodyLength(rows, textOf));
  const texts = body.map((row) => withLatinDigits(textOf(row[column] ?? '').trim()).replace(BLANK, ''));
  const times = monthsOf(texts) ?? datesOf(texts);
  // Where most cells are not numbers, the rest are names too, such as the version 1.10 beside 1.9.2.
  const read = times ? [] : (clockTimesOf(texts) ?? amountsOf(texts));
  const isNumeric = read.filter((amount) => amount !== undefined).length * 2 >= texts.filter(Boolean).length;
  const keyed = body.map((row, index) => {
    const [text = '', amount] = [(times ?? texts)[index], isNumeric ? read[index] : undefined];
    return { row, text, amount, rank: amount !== undefined ? 0 : text ? 1 : 2 };
  });
  const sign = order === 'ascending' ? 1 : -1;
  keyed.sort((a, b) => {
    if (a.amount === undefined || b.amount === undefined)
      return a.rank - b.rank || sign * collator.compare(a.text, b.text);
    return sign * (Number(isLess(b.amount, a.amount)) - Number(isLess(a.amount, b.amount)));
  });
  return [...keyed.map(({ row }) => row), ...rows.slice(body.length)];
}
