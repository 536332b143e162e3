import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseJson } from '#shared/json/exact-json';
import { use } from '../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../e2e/support/core.ts';
import { png } from '../../e2e/support/media.ts';
import { filesystem } from '../../e2e/support/servers.ts';
import { Repeats, withoutJsonCopies } from './repeats';

const text = (text) => ({ type: 'text', text });
const data = randomBytes(600).toString('base64');
const image = { type: 'image', data, mimeType: 'image/png' };
const blob = { type: 'resource', resource: { uri: 'file:///a', blob: data } };
const prose = 'A long line of prose. '.repeat(20);

test('server-filesystem’s media reach Claude once', async () => {
  const folder = temporaryFolder();
  writeFileSync(
    join(folder, 'a.png'),
    Buffer.concat([Buffer.from(png(40, 40), 'base64'), randomBytes(70_000)]),
  );
  for (const name of ['a.wav', 'a.bin']) writeFileSync(join(folder, name), randomBytes(70_000));
  const app = harness();
  await app.start({ servers: { s: filesystem(folder) }, settings: BYPASS });
  const read = (name) => use('mcp__s__read_media_file', { path: join(folder, name) });
  await app.turn('Go', read('a.png'), read('a.wav'), read('a.bin'), 'Done');
  const outcomes = app.calls().map(({ outcome }) => outcome);
  expect(outcomes.map(({ blocks }) => blocks.map(({ type }) => type))).toEqual([
    ['image'],
    ['text'],
    ['text'],
  ]);
  for (const { tokens, isError } of outcomes) expect([tokens < 300, isError]).toEqual([true, false]);
});

test.each([
  [[image], { content: [image] }],
  [[image], { data, mimeType: 'image/png' }],
  [[blob], { content: [blob] }],
  [[text('a'), text('b')], { result: ['a', 'b'] }],
  [[text(`Title\n${prose}`)], { body: prose }],
])('a structure that only wraps the blocks is left out: %#', (blocks, structure) => {
  expect(new Repeats(blocks).isAll(structure)).toBe(true);
});

test.each([
  [[image], { ...image, width: 3 }, { ...image, data: '[the image/png content above, in base64]', width: 3 }],
  [[image], { url: `data:,${data}` }, { url: 'data:,[the image/png content above, in base64]' }],
  [
    [text(prose)],
    { body: prose, more: true },
    { body: expect.stringMatching(/^\[as above: A long.{70,80}\]$/), more: true },
  ],
  [[text('ok')], { status: 'ok', count: 3 }, { status: 'ok', count: 3 }],
  [[text('None')], { rows: [] }, { rows: [] }],
])('any other field is kept: %#', (blocks, structure, sent) => {
  const repeats = new Repeats(blocks);
  expect(repeats.isAll(structure)).toBe(false);
  expect(repeats.shorten(structure)).toEqual(sent);
});

test.each([
  ['{"id": 1234567890123456789}', '{"id":1234567890123456789}', 0],
  ['{"id": 1234567890123456789}', '{"id":1234567890123456800}', 1],
  ['{"a": 1}', '{"result":[{"a":1},{"a":2}]}', 0],
  ['5', '{"result":5}', 0],
  ['1.10', '{"result":1.1}', 1],
])('the text %s beside %s is kept only if it says more', (words, structure, kept) => {
  expect(withoutJsonCopies([text(words)], parseJson(structure))).toHaveLength(kept);
});
