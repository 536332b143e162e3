import { expect, test } from 'vitest';
import { defaultDraft, fieldsOf } from './form';
import { readForm } from './form-values';

const read = (property, control, required = false) => {
  const { values, errors } = readForm(
    fieldsOf({ properties: { x: property }, required: required ? ['x'] : [] }),
    control === undefined ? {} : { x: control },
  );
  return errors.x ? { error: errors.x } : values.x;
};

test('each kind of enum shows its titles and submits its values', () => {
  const fields = fieldsOf({
    properties: {
      a: { type: 'string', enum: ['s', 'l'], enumNames: ['Small', 'Large'] },
      b: { type: 'string', oneOf: [{ const: 'r', title: 'Red' }] },
      c: { type: 'array', items: { type: 'string', enum: ['x', 'y'] } },
      d: { type: 'array', items: { anyOf: [{ const: 'm', title: 'Monday' }] } },
      e: { anyOf: [{ $ref: '#/$defs/Level' }, { type: 'null' }] },
    },
    $defs: { Level: { enum: [1, 2] } },
  });
  expect(fields.map(({ choices }) => choices.map(({ label }) => label))).toEqual([
    ['Small', 'Large'],
    ['Red'],
    ['x', 'y'],
    ['Monday'],
    ['1', '2'],
  ]);
  expect(readForm(fields, { a: [1], b: [0], c: [1, 0], d: [0], e: [1] }).values).toEqual({
    a: 'l',
    b: 'r',
    c: ['x', 'y'],
    d: ['m'],
    e: 2,
  });
});

test('defaults are filled in with their types, and empty optional fields are left out', () => {
  const properties = {
    n: { type: 'integer', default: 0 },
    b: { type: 'boolean', default: false },
    s: { type: 'string' },
    t: { type: 'boolean' },
    m: { type: 'array', items: { enum: ['a'] } },
  };
  const fields = fieldsOf({ properties });
  expect(readForm(fields, defaultDraft(fields))).toEqual({ values: { n: 0, b: false }, errors: {} });
});

test.each([
  [{ type: 'integer', minimum: 1, maximum: 13 }, '40', { error: 'Enter a whole number from 1 to 13.' }],
  [{ type: 'integer' }, '1.5', { error: 'Enter a whole number.' }],
  [{ type: 'number' }, ' −１.5 ', -1.5],
  [{ type: 'number' }, '1,500', { error: expect.stringContaining('comma') }],
  [{ type: 'number' }, '0x10', { error: 'Enter a number.' }],
  [{ type: 'string' }, '007', '007'],
  [{ type: ['string', 'null'], maxLength: 2 }, '😀😀', '😀😀'],
  [{ type: 'string', minLength: 3 }, 'ab', { error: 'Enter at least 3 characters.' }],
  [{ type: 'string', format: 'email' }, 'ada@example.com ', 'ada@example.com'],
  [{ type: 'string', format: 'email' }, 'ada', { error: expect.stringContaining('e-mail') }],
  [{ type: 'string', format: 'uri' }, 'example', { error: expect.stringContaining('address') }],
  [{ type: 'string', format: 'date' }, '2026-02-30', { error: expect.stringContaining('date') }],
  [{ type: 'string', format: 'date-time' }, '2026-02-03T10:30', new Date(2026, 1, 3, 10, 30).toISOString()],
  [
    { type: 'array', maxItems: 1, items: { enum: ['a', 'b'] } },
    [0, 1],
    { error: 'Choose at most 1 option.' },
  ],
  [{ type: 'object' }, '{"a": 1}', { a: 1 }],
  [{ type: 'object' }, '{a}', { error: expect.stringContaining('line 1, column 2') }],
])('%j given %j', (property, control, expected) => {
  expect(read(property, control)).toEqual(expected);
});

test('a required field must be given, but an unticked box is an answer', () => {
  expect(read({ type: 'string' }, '  ', true)).toEqual({ error: 'This is required.' });
  expect(read({ type: 'boolean' }, undefined, true)).toBe(false);
});

test('fields that look like secrets are marked', () => {
  const names = ['password', 'apiKey', 'access_token', 'PIN', 'username', 'shipping', 'passenger'];
  const fields = fieldsOf({
    properties: {
      ...Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
      word: { type: 'string', format: 'password' },
    },
  });
  expect(fields.filter(({ secret }) => secret).map(({ name }) => name)).toEqual([
    'password',
    'apiKey',
    'access_token',
    'PIN',
    'word',
  ]);
});

test.each([
  [{ type: 'string', default: 'a' }, '', ''],
  [{ type: 'string', default: 'a' }, '  ', ''],
  [{ type: 'string', default: 'a', pattern: '^[a-z]{0,9}$' }, '', ''],
  [{ type: 'string', default: 'a', pattern: '^[a-z]{2,9}$' }, '', undefined],
  [{ type: 'string', default: 'a', pattern: '(|){900}x' }, '', undefined],
  [{ type: 'string', default: 'a', minLength: 1 }, '', undefined],
  [{ type: 'string', default: 'a@b.test', format: 'email' }, '', undefined],
  [{ type: ['string', 'null'], default: '2026-01-01', format: 'date' }, '', null],
  [{ type: 'integer', default: 5 }, '', undefined],
  [{ anyOf: [{ type: 'integer' }, { type: 'null' }], default: 5 }, '', null],
  [{ type: 'string', enum: ['a'], default: 'a' }, [], undefined],
  [{ enum: ['a', null], default: 'a' }, [], null],
  [{ type: 'array', items: { enum: ['a'] }, default: ['a'] }, [], []],
  [{ type: 'array', items: { enum: ['a'] }, default: ['a'], minItems: 1 }, [], undefined],
  [{ type: 'array', default: [1] }, '', []],
  [{ type: 'object', default: { a: 1 } }, '', {}],
  [{ type: 'object', default: { a: 1 }, required: ['a'] }, '', undefined],
  [{ type: 'string' }, '', undefined],
  [{ type: 'string', default: 'a' }, undefined, undefined],
])('%j, emptied to %j, sends %j', (property, control, expected) => {
  expect(read(property, control)).toEqual(expected);
});

test.each([
  ['Boarding pass name', false],
  ['Boarding pass', false],
  ['Token limit', false],
  ['Pin to the top', false],
  ['Secret Santa name', false],
  ['Password for the database', true],
  ['PIN code (4 digits)', true],
  ['Secret key', true],
])('a field titled %s is masked: %s', (title, secret) => {
  expect(fieldsOf({ properties: { a: { type: 'string', title } } })[0].secret).toBe(secret);
});
