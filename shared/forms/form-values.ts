import { regexes } from 'zod/v4/core';
import { type ExactNumber, isLess, isWhole, numberFrom } from '../json/exact-number';
import { messageOf } from '../base/failure';
import { count } from '../text/format';
import { type JsonObject, tryParseJson } from '../json/json';
import { parseExactJsonc } from '../json/jsonc';
import { BAD_DATE, controlIn, type Field, type FieldErrors, type FormDraft } from './form';

type FieldOf<Kind extends Field['kind']> = Extract<Field, { kind: Kind }>;
type Reading = { value: unknown } | { error: string } | undefined;

const FORMATS = new Map<string | undefined, [Pick<RegExp, 'test'>, string]>([
  ['email', [regexes.unicodeEmail, 'Enter an e-mail address, such as name@example.com.']],
  ['uri', [{ test: (text) => URL.canParse(text) }, 'Enter a full address, such as https://example.com.']],
  ['date', [regexes.date, 'Enter a date, such as 2026-12-31.']],
  ['date-time', [regexes.datetime({ offset: true }), 'Enter a date and a time.']],
]);

function outside(amount: number, { min, max }: { min?: number; max?: number }): boolean {
  return amount < (min ?? -Infinity) || amount > (max ?? Infinity);
}

function countRange({ min, max }: { min?: number; max?: number }, noun: string): string {
  if (min && max !== undefined) return min === max ? count(min, noun) : `${min} to ${count(max, noun)}`;
  return min ? `at least ${count(min, noun)}` : `at most ${count(max ?? 0, noun)}`;
}

export function numberRange({ min, max }: FieldOf<'number'>): string {
  if (min !== undefined && max !== undefined) return `from ${String(min)} to ${String(max)}`;
  if (min !== undefined) return `of ${String(min)} or more`;
  return max === undefined ? '' : `of ${String(max)} or less`;
}

export function isDate(field: Field): boolean {
  return field.kind === 'text' && (field.format === 'date' || field.format === 'date-time');
}

function readText(field: FieldOf<'text'>, typed: string): Reading {
  const format = FORMATS.get(field.format);
  let text = format ? typed.trim() : typed;
  if (isDate(field) && (text === BAD_DATE || (/^\d{4}-/.test(text) && !regexes.date.test(text.slice(0, 10)))))
    return { error: `Enter a date that exists, with its year${field.format === 'date' ? '' : ' and time'}.` };
  if (isDate(field) && text.startsWith('00') && text !== field.default)
    return { error: 'Enter all four digits of the year.' };
  // A date-time control gives local time with no zone.
  if (
    field.format === 'date-time' &&
    /^\d{4}-\d\d-\d\dT[\d:.]+$/.test(text) &&
    !Number.isNaN(Date.parse(text))
  ) {
    text = new Date(text).toISOString();
  }
  if (format && !format[0].test(text)) return { error: format[1] };
  if (outside(Array.from(text).length, field)) return { error: `Enter ${countRange(field, 'character')}.` };
  return { value: text };
}

/** Takes `+5`, `007`, `.5` and `5.` too, which JSON does not. */
function typedNumber(text: string): number | ExactNumber | undefined {
  const [all, sign, whole = '', fraction, exponent = ''] =
    /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i.exec(text) ?? [];
  if (!all) return undefined;
  const digits = `${whole.replace(/^0+/, '') || '0'}${fraction ? `.${fraction}` : ''}`;
  return numberFrom(`${sign === '-' ? '-' : ''}${digits}${exponent}`);
}

function readNumber(field: FieldOf<'number'>, typed: string): Reading {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  if (/\d,\d/.test(text)) return { error: 'Leave out the comma. Use a point for decimals.' };
  const value = typedNumber(text);
  const { min = -Infinity, max = Infinity } = field;
  const valid =
    value !== undefined && (!field.integer || isWhole(value)) && !isLess(value, min) && !isLess(max, value);
  const wanted = `${field.integer ? 'a whole number' : 'a number'} ${numberRange(field)}`.trim();
  return valid ? { value } : { error: `Enter ${wanted}.` };
}

function readChoices(field: FieldOf<'choice' | 'choices'>, positions: number[]): Reading {
  const values = field.choices.filter((_, index) => positions.includes(index)).map(({ value }) => value);
  if (field.kind === 'choice') return values.length > 0 ? { value: values[0] } : undefined;
  if (values.length === 0 && !field.required) return undefined;
  return outside(values.length, field)
    ? { error: `Choose ${countRange(field, 'option')}.` }
    : { value: values };
}

function readJson(text: string): Reading {
  const value = tryParseJson(text);
  if (value !== undefined || !/^\s*[[{"]/.test(text)) return { value: value === undefined ? text : value };
  try {
    return { value: parseExactJsonc(text) };
  } catch (error) {
    return { error: `Check the JSON: ${messageOf(error)}` };
  }
}

function readField(field: Field, control: FormDraft[string] | undefined): Reading {
  if (field.kind === 'boolean')
    return control === undefined && !field.required ? undefined : { value: control === true };
  if (field.kind === 'choice' || field.kind === 'choices')
    return readChoices(field, Array.isArray(control) ? control : []);
  if (typeof control !== 'string' || control.trim() === '') return undefined;
  if (field.kind === 'text') return readText(field, control);
  return field.kind === 'number' ? readNumber(field, control) : readJson(control);
}

/**
 * Turns what was typed into typed values. An empty optional field is left out, unless its default was deleted.
 * A field's pattern is not checked here, because it can take for ever: main has that done in a worker thread.
 */
export function readForm(fields: Field[], draft: FormDraft): { values: JsonObject; errors: FieldErrors } {
  const values: [string, unknown][] = [];
  const errors: [string, string][] = [];
  for (const field of fields) {
    const control = controlIn(draft, field.name);
    const emptied = control !== undefined && field.empty !== undefined ? { value: field.empty } : undefined;
    const reading = readField(field, control) ?? emptied;
    if (reading && 'value' in reading) values.push([field.name, reading.value]);
    else if (reading) errors.push([field.name, reading.error]);
    else if (field.required)
      errors.push([field.name, field.kind === 'choice' ? 'Choose one.' : 'This is required.']);
  }
  return { values: Object.fromEntries(values), errors: Object.fromEntries(errors) };
}
