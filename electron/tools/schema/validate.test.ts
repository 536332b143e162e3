import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { parseJson } from '#shared/json/exact-json';
import { resultsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';
import { isQuickToCheck } from './cost';
import { mismatches } from './validate';

const RUNAWAY = '^(a+)+$';
const BAIT = `${'a'.repeat(40)}!`;
const withPattern = (pattern) => ({ type: 'object', properties: { a: { type: 'string', pattern } } });
const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const twice = (index) => range(2, () => ({ $ref: `#/$defs/${index + 1}` }));
const doubling = (keyword) => ({
  $ref: '#/$defs/0',
  $defs: { ...range(50, (index) => ({ [keyword]: twice(index) })), 50: { type: 'string' } },
});

test.each([
  ['pattern', withPattern(RUNAWAY), { a: BAIT }],
  ['patternProperties', { patternProperties: { [RUNAWAY]: { type: 'string' } } }, { [BAIT]: 1 }],
  ['$ref and anyOf', doubling('anyOf'), 1],
  ['$ref and allOf', doubling('allOf'), 'a'],
  ['uniqueItems', { uniqueItems: true }, range(100_000, (id) => ({ id }))],
  ['enum', { items: { enum: range(800, (id) => [id]) } }, range(300_000, () => [799])],
])('main stays free while a runaway %s is checked, and then given up on', async (_, schema, value) => {
  let pending = true;
  const checked = mismatches(schema, value).finally(() => (pending = false));
  let turns = 0;
  for (; pending && turns < 1_000; turns++) await nextTurn();
  expect([turns, await checked]).toEqual([1_000, undefined]);
});

test('a schema that refers only to itself, or has a broken pattern, cannot be used', async () => {
  expect(await mismatches({ $ref: '#' }, {})).toBeUndefined();
  expect(await mismatches(withPattern('('), { a: 'a' })).toBeUndefined();
});

test('a worker reports a parameter by the name that Claude knows', async () => {
  const renamed = new Map([['a', 'b']]);
  expect(await mismatches(withPattern('^x'), { a: 'y' }, { renamed })).toEqual(['b must match pattern "^x"']);
});

test('an ordinary call needs no thread', () => {
  const properties = { pattern: { anyOf: [{ type: 'string' }, { type: 'null' }] }, text: { type: 'string' } };
  expect(isQuickToCheck(JSON.stringify({ properties }), { pattern: '*', text: 'a'.repeat(1e6) })).toBe(true);
});

test('while 20 runaway calls are checked, another server’s call is still checked, and Stop ends them', async () => {
  const app = harness();
  const readOnly = (pattern) => ({
    tools: [tool('t', { inputSchema: withPattern(pattern), annotations: { readOnlyHint: true } })],
  });
  const [slow, other] = [app.scripted(readOnly(RUNAWAY)), app.scripted(readOnly('^x'))];
  await app.start({ servers: { slow: slow.config, other: other.config }, settings: BYPASS });
  await app.send('Go', { calls: range(20, () => ({ name: 'mcp__slow__t', input: { a: BAIT } })) });
  await expect.poll(() => app.calls()).toHaveLength(20);
  const slowChat = app.chatId;

  app.chatId = app.core.store.chats.blank();
  await app.turn('Go', use('mcp__other__t', { a: 'y' }));
  expect(resultsIn(app.model.last)[0].text).toContain('must match pattern');
  expect(other.calls()).toEqual([]);

  app.chatId = slowChat;
  await app.core.conversation.jobs.stop(slowChat);
  expect(app.calls().map(({ state }) => state)).toContain('never-ran');
});

test('arguments and a result that cannot be checked both pass', async () => {
  const app = harness();
  const schema = withPattern(RUNAWAY);
  const does = { result: { content: [], structuredContent: { a: BAIT } } };
  const server = app.scripted({ tools: [tool('t', { inputSchema: schema, outputSchema: schema, does })] });
  await app.start({ servers: { s: server.config }, settings: BYPASS });
  await app.turn('Go', use('mcp__s__t', { a: BAIT }));
  expect(app.calls()).toMatchObject([
    { state: 'done', outcome: { warnings: [expect.stringContaining('not checked')] } },
  ]);
});

test.each([
  ['{"type":"integer"}', '1e400', []],
  ['{"type":"string"}', '1234567890123456789', ['the value must be string']],
  ['{"exclusiveMaximum":9223372036854775808}', '9223372036854775807', []],
  ['{"items":{"type":"integer"},"uniqueItems":true}', '[1234567890123456789,1234567890123456788]', []],
  ['{"maximum":5}', '1234567890123456789', ['the value must be <= 5']],
])('%s checks the exact number %s', async (schema, value, errors) => {
  expect(await mismatches(parseJson(schema), parseJson(value))).toEqual(errors);
});
