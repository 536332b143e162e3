import { expect, test } from 'vitest';
import { appendToJson, editJson, replaceInJson } from './jsonc';

const SERVERS = { b: { args: ['$&', 'a\tb'], env: {} }, 'c"': { url: 'https://example.com/' } };

test.each([
  ['two spaces', '{\n  "in": {\n    "a": 1 // one\n  },\n  "list": [\n    "x"\n  ]\n}\n'],
  ['four spaces and CRLF', '{\r\n    "in": {\r\n        "a": 1\r\n    },\r\n    "list": ["x"]\r\n}'],
  ['tabs and trailing commas', '{\n\t"in": {\n\t\t"a": 1,\n\t},\n\t"list": [\n\t\t"x",\n\t],\n}'],
  ['nothing in them', '{\n  "in": {},\n  "list": []\n}'],
  ['one line', '{"in": {"a": 1}, "list": ["x"]}'],
])('adding many at once writes what adding each would, in a file with %s', (_what, text) => {
  expect(appendToJson(text, ['in'], SERVERS)).toBe(
    Object.entries(SERVERS).reduce((edited, [name, value]) => editJson(edited, ['in', name], value), text),
  );
  expect(appendToJson(text, ['list'], ['y', '$1'])).toBe(
    ['y', '$1'].reduce((edited, item) => editJson(edited, ['list', -1], item), text),
  );
  expect(appendToJson(text, ['list'], [])).toBe(text);
});

test('replacing leaves the comments and the layout', () => {
  const changes = [
    { path: ['list', 0], value: 'a longer "one"' },
    { path: ['list', 2], value: '' },
  ];
  expect(replaceInJson('{"list": ["a", /* kept */ "b", "c"]}', changes)).toBe(
    '{"list": ["a longer \\"one\\"", /* kept */ "b", ""]}',
  );
});
