import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  argumentAtEnd,
  commandLine,
  hasUnclosedQuote,
  parseArguments,
  parseCommand,
  promptCommand,
  shortPromptCommand,
} from './commands';

const expecting = (...names) => names.map((name) => ({ name, required: true }));
const prompt = (server, name) => ({ server, name, arguments: [] });
const prompts = [
  prompt('jira', 'triage'),
  prompt('jira', 'review'),
  prompt('My Git', 'review'),
  prompt('My Git', 'write notes'),
  prompt('jira', 'help'),
];

test.each([
  ['/mcp__jira__triage INFRA', { kind: 'prompt', prompt: prompts[0], rest: 'INFRA' }],
  ['/jira:triage', { kind: 'prompt', prompt: prompts[0] }],
  ['  /triage INFRA', { kind: 'prompt', prompt: prompts[0], rest: 'INFRA' }],
  ['/mcp__My_Git__write_notes', { kind: 'prompt', prompt: prompts[3] }],
  ['/review', { kind: 'ambiguous', candidates: ['/jira:review', '/My_Git:review'] }],
  ['/help', { kind: 'built-in', name: 'help' }],
  ['/jira:help', { kind: 'prompt', prompt: prompts[4] }],
  ['/mcp__jira__nothing', { kind: 'unknown' }],
  ['/jira:nothing', { kind: 'unknown' }],
  ['/etc/hosts is empty', { kind: 'text' }],
  ['/tmp is full', { kind: 'text' }],
  ['/constructor', { kind: 'text' }],
  ['try /triage', { kind: 'text' }],
])('%s', (text, expected) => {
  expect(parseCommand(text, prompts, ['jira'])).toMatchObject(expected);
});

test.each([
  ['"Bug in login flow" high', { a: 'Bug in login flow', b: 'high' }],
  ['“Bug in login” ‘very high’', { a: 'Bug in login', b: 'very high' }],
  ["don't won't", { a: "don't", b: "won't" }],
  ["'it's broken' now", { a: "it's broken", b: 'now' }],
  ['C:\\new\\table "D:\\My Files\\"', { a: 'C:\\new\\table', b: 'D:\\My Files\\' }],
  ['one the  rest, "as typed"\nover lines', { a: 'one', b: 'the  rest, "as typed"\nover lines' }],
  ['"unclosed quote', { a: '"unclosed', b: 'quote' }],
  ['"" second', { b: 'second' }],
  ['', {}],
  ...['"Rome", Lazio', '"Rome","Lazio"', '“Rome” , “Lazio”.', "'Rome'; Lazio", 'Rome, Lazio'].map((text) => [
    text,
    { a: 'Rome', b: 'Lazio' },
  ]),
  ['"Rome," Lazio,', { a: 'Rome,', b: 'Lazio,' }],
  ['"He said "no", then left" high', { a: 'He said "no", then left', b: 'high' }],
  ['"say \\"hi\\" now" high', { a: 'say "hi" now', b: 'high' }],
  ['"5\\" disk" big', { a: '5" disk', b: 'big' }],
  ["'it\\'s here' 5\\\"", { a: "it's here", b: '5"' }],
  ['"C:\\a b\\" "D:\\c d\\"', { a: 'C:\\a b\\', b: 'D:\\c d\\' }],
  ['bug "disk full" "very urgent" now', { a: 'bug', b: 'disk full very urgent now' }],
  ["'the '90s' 'b c'", { a: "the '90s", b: 'b c' }],
])('arguments: %s', (text, expected) => {
  expect(parseArguments(text, expecting('a', 'b'))).toEqual(expected);
});

test.each([
  ['"disk full', true],
  ['bug “disk full', true],
  ['"5\\" disk', true],
  ['"5\\" disk"', false],
  ['5" disk', false],
  ["don't stop", false],
  ['one two "three', false],
])('%s has an unclosed quote: %s', (text, isUnclosed) => {
  expect(hasUnclosedQuote(text, expecting('a', 'b'))).toBe(isUnclosed);
});

test('the hint follows the argument that is being typed', () => {
  const texts = ['', 'x', 'x ', '"x y', '"x y" ', 'x y z w '];
  expect(texts.map((text) => argumentAtEnd(text, expecting('a', 'b', 'c')))).toEqual([0, 0, 1, 0, 1, 2]);
});

test('any values survive being quoted, in any style', () => {
  const quoted = fc.tuple(
    fc.stringMatching(/^[\w \\/:é日.-]{0,20}[\w /.]$/),
    fc.constantFrom('""', '“”', "''", '‘’'),
  );
  fc.assert(
    fc.property(fc.array(quoted, { minLength: 1, maxLength: 5 }), (values) => {
      const text = values.map(([value, [open, close]]) => open + value + close).join(' ');
      const parsed = parseArguments(text, expecting(...values.map((_, index) => `a${index}`)));
      expect(Object.values(parsed)).toEqual(values.map(([value]) => value));
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('values that are written as a command are read back exactly', () => {
  const one = { ...prompt('s', 'p'), arguments: expecting('a', 'b', 'c') };
  const value = fc.stringMatching(/^[a "'\\,.@\n]{1,12}$/);
  fc.assert(
    fc.property(fc.record({ a: value, b: value, c: value }, { requiredKeys: [] }), (values) => {
      expect(parseArguments(parseCommand(commandLine(one, values), [one]).rest, one.arguments)).toEqual(
        values,
      );
    }),
    { seed: 6, numRuns: 1000 },
  );
});

test('no letter of any argument text is ever lost', () => {
  const letters = (text) => text.replace(/[^a-z]/g, '');
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-c "'“”\\\n]{0,30}$/),
      fc.integer({ min: 1, max: 4 }),
      (text, count) => {
        const parsed = parseArguments(text, expecting(...'wxyz'.slice(0, count)));
        expect(letters(Object.values(parsed).join(''))).toBe(letters(text));
      },
    ),
    { seed: 4, numRuns: 1000 },
  );
});

test('any prompt is found by both of its commands', () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(name, name, (server, promptName) => {
      const one = prompt(server, promptName);
      for (const write of [promptCommand, shortPromptCommand])
        expect(parseCommand(`${write(one)} x`, [one])).toEqual({ kind: 'prompt', prompt: one, rest: 'x' });
    }),
    { seed: 5 },
  );
});
