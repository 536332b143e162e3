import { readDates } from '#shared/tables/dates';
import type { Typed } from './column';

/** With no zone, since Excel has none, and to the millisecond, which is all that it shows. */
const ISO = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?(\.\d{1,3})?)?$/;
const MONTH =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b/i;
/** `2024.1.2` is as often a version, and `3 Markets 2024` only begins like a month. */
const isLookalike = (text: string): boolean =>
  /^\d{4}\.\d+\.\d+$/.test(text) || (/[a-z]{3}/i.test(text) && !MONTH.test(text));

const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel takes 1900 for a leap year, so programs disagree about the days before this one. */
const FIRST_DAY = '1900-03-01';
const FORMATS = ['yyyy-mm-dd', 'yyyy-mm-dd hh:mm', 'yyyy-mm-dd hh:mm:ss', 'yyyy-mm-dd hh:mm:ss.000'];

/** Undefined unless every text is a real date in ISO form. */
export function isoDates(texts: string[]): Typed | undefined {
  const values: number[] = [];
  let detail = 0;
  for (const text of texts) {
    const [, day, time, seconds, fraction] = ISO.exec(text) ?? [];
    if (!day || day < FIRST_DAY) return undefined;
    const date = new Date(`${day}T${time ?? '00:00'}${seconds ?? ':00'}${fraction ?? ''}Z`);
    // JavaScript would read 30 February as a day in March.
    if (date.getUTCDate() !== Number(day.slice(-2))) return undefined;
    values.push((date.getTime() - DAY_ZERO) / DAY_MS);
    detail = Math.max(detail, fraction ? 3 : seconds ? 2 : time ? 1 : 0);
  }
  const format = FORMATS[detail] ?? '';
  return { values, format, typedWidth: format.length };
}

/** Undefined unless every text is a real date, and only one order of day and month fits them all. */
export function writtenDates(texts: string[]): Typed | undefined {
  if (texts.some(isLookalike)) return undefined;
  return isoDates(readDates(texts)?.cells?.map((cell) => cell ?? '') ?? texts);
}
