import { expect, test } from 'vitest';
import { StreamedReply } from './reply';

const start = (index, content_block) => ({ type: 'content_block_start', index, content_block });
const delta = (index, change) => ({ type: 'content_block_delta', index, delta: change });
const json = (index, partial_json?) => delta(index, { type: 'input_json_delta', partial_json });
const call = { type: 'tool_use', id: 'c1', name: 'search' };

function assemble(...events) {
  const shown = [];
  const reply = new StreamedReply((index, { type, text }) => shown.push([index, type, text]));
  for (const event of [...events, { type: 'message_stop' }]) reply.add(event);
  return Object.assign(reply, { shown });
}

test.each([{}, { input: null }, { input: '' }, { input: {} }])(
  'a call that starts with %j gets its arguments',
  (fields) => {
    const reply = assemble(start(0, { ...call, ...fields }), json(0), json(0, '{"query":'), json(0, '"a"}'));
    expect([reply.blocks, reply.hasBrokenCall]).toEqual([[{ ...call, input: { query: 'a' } }], false]);
  },
);

test('a call with no pieces of input keeps what it started with, or has no arguments', () => {
  const reply = assemble(start(0, { ...call, input: { query: 'a' } }), start(1, call), json(1, ''));
  expect(reply.blocks.map(({ input }) => input)).toEqual([{ query: 'a' }, {}]);
});

test('a call is broken if its input is cut off or it has no name, but not for want of an id', () => {
  expect(assemble(start(0, call), json(0, '{"query":')).hasBrokenCall).toBe(true);
  expect(assemble(start(0, { ...call, name: undefined })).hasBrokenCall).toBe(true);
  expect(assemble(start(0, { ...call, id: undefined }))).toMatchObject({
    hasBrokenCall: false,
    blocks: [{ id: '' }],
  });
});

test('text, thinking and a signature that are left out count as empty', () => {
  const reply = assemble(
    start(0, { type: 'thinking' }),
    delta(0, { type: 'thinking_delta', thinking: 'Hm.' }),
    delta(0, { type: 'thinking_delta' }),
    start(1, { type: 'text', text: null }),
    delta(1, { type: 'text_delta' }),
    delta(1, { type: 'text_delta', text: 'Yes.' }),
  );
  expect(reply.blocks).toEqual([
    { type: 'thinking', thinking: 'Hm.', signature: '' },
    { type: 'text', text: 'Yes.' },
  ]);
  expect(reply.shown).toEqual([
    [0, 'thinking', 'Hm.'],
    [1, 'text', 'Yes.'],
  ]);
});

test('blocks that arrive whole are shown, and events with no index follow their order', () => {
  const reply = assemble(
    start(undefined, { type: 'thinking', thinking: 'Hm.' }),
    start(undefined, { type: 'text', text: 'Yes' }),
    delta(undefined, { type: 'text_delta', text: '.' }),
  );
  expect(reply.shown).toEqual([
    [0, 'thinking', 'Hm.'],
    [1, 'text', 'Yes'],
    [1, 'text', '.'],
  ]);
});

test('a count or a stop reason that is missing, or of the wrong type, leaves the one before it', () => {
  const reply = assemble(
    { type: 'message_start' },
    { type: 'message_start', message: { usage: { input_tokens: 12, cache_read_input_tokens: null } } },
    { type: 'message_delta', delta: { stop_reason: 'max_tokens' } },
    { type: 'message_delta', delta: { stop_reason: '' }, usage: null },
    { type: 'message_delta', usage: { input_tokens: 'many', output_tokens: 3 } },
  );
  expect([reply.stopReason, reply.usage]).toEqual([
    'max_tokens',
    { input: 12, output: 3, cacheRead: 0, cacheWrite: 0 },
  ]);
});

test('a ping is a sign of life, and no more', () => {
  const reply = new StreamedReply();
  reply.heardAt = 0;
  reply.add({ type: 'ping' });
  expect([reply.heardAt > 0, reply.hasBegun]).toEqual([true, false]);
});
