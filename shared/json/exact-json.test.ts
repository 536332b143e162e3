import { expect, test } from 'vitest';
import { fieldsOf } from '../forms/form';
import { readForm } from '../forms/form-values';
import { parseJson, stringifyJson } from './exact-json';
import { isExact } from './exact-number';
import { sameJson } from './json';
import { jsonText } from './json-depth';
import { parseExactJsonc } from './jsonc';

const ID = '1234567890123456789';

test.each([
  ID,
  `-${ID}`,
  '9007199254740993',
  '1000000000000000000000',
  '0.10000000000000001',
  '1e400',
  '-1.5E-400',
  '4e-324',
])('%s keeps its digits, in a copy too', (number) => {
  for (const json of [number, `{"a\\\\":[${number},"\\" ${number}"],"__proto__":${number}}`])
    expect(stringifyJson(structuredClone(parseJson(json)))).toBe(json);
});

test.each(['0.30000000000000004', '9007199254740991', '1.50000000000000000000', '1e308', '0e400', '-0'])(
  '%s is an ordinary number',
  (number) => expect(parseJson(`[${number}]`)).toEqual([Number(number)]),
);

test('text is never taken for a number, nor a mistake for JSON', () => {
  expect(parseJson(`["${ID}", ${ID}]`).map(isExact)).toEqual([false, true]);
  expect(sameJson(parseJson(ID), ID)).toBe(false);
  expect(stringifyJson([Object('1,"x":2')])).toBe('["1,\\"x\\":2"]');
  for (const json of [`{${ID} :1}`, `[0${ID}]`, `[${ID}.]`, `["${ID}`])
    expect(() => parseJson(json)).toThrow();
});

test('depth and comments make no difference', () => {
  const deep = `${'['.repeat(20_000)}${ID}${']'.repeat(20_000)}`;
  expect(jsonText(parseJson(deep))).toBe(deep);
  expect(stringifyJson(parseExactJsonc(`{ // a " mark\n "id": ${ID}, }`))).toBe(`{"id":${ID}}`);
});

test.each([
  [`+0${ID}`, `{"id":${ID}}`],
  ['9223372036854775807', '{"id":9223372036854775807}'],
  ['9223372036854775808', 'Enter a whole number of 9223372036854775807 or less.'],
  [`${ID}.5`, 'Enter a whole number of 9223372036854775807 or less.'],
])('a form reads %s', (typed, expected) => {
  const fields = fieldsOf(
    parseJson('{"properties":{"id":{"type":"integer","maximum":9223372036854775807}}}'),
  );
  const { values, errors } = readForm(fields, { id: typed });
  expect(errors.id ?? stringifyJson(values)).toBe(expected);
});
