import { expect, test } from 'vitest';
import { leavesOf, readEdit } from './edits';

const schema = {
  properties: {
    path: { type: 'string' },
    edits: { type: 'array' },
    mode: { enum: ['fast', 'safe'] },
    limit: { type: 'integer', maximum: 9 },
    label: { type: 'string' },
  },
  required: ['path'],
};
const args = { path: '/a', edits: [{ oldText: 'a\r\nb', newText: ' ' }], mode: 'odd', extra: null };
const edited = (typed) => readEdit({ typed }, args, schema);

test('every value has a field, at any depth, and so has each argument that was left out', () => {
  expect(leavesOf(args, schema).map(({ field }) => `${field.label}: ${field.kind}`)).toEqual([
    'path: text',
    'edits › 1 › oldText: text',
    'edits › 1 › newText: text',
    'mode: text',
    'extra: json',
    'limit: number',
    'label: text',
  ]);
  expect(leavesOf({ rows: Array(500).fill([1, 2]) }, {})).toMatchObject([{ field: { kind: 'json' } }]);
});

test('only what was typed changes, and a text keeps its line ends and may be empty', () => {
  expect(edited({ '["label"]': '', '["limit"]': '' })).toEqual({ args });
  expect(
    edited({ '["edits",0,"oldText"]': 'a\nb\nc', '["edits",0,"newText"]': '', '["limit"]': '3' }),
  ).toEqual({ args: { ...args, edits: [{ oldText: 'a\r\nb\r\nc', newText: '' }], limit: 3 } });
});

test('an error names its field, or its line and column', () => {
  expect(edited({ '["limit"]': '10' })).toEqual({
    errors: { '["limit"]': 'Enter a whole number of 9 or less.' },
  });
  expect(readEdit({ json: '{\n "a": 1\n "b": 2}' }, args, schema).errors.json).toContain(
    'line 3, column 2: a comma is missing',
  );
  expect(edited({ '["extra"]': '[1,\n2,,]' }).errors['["extra"]']).toContain('line 2, column 3');
});
