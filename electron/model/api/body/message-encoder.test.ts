import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { MessageEncoder } from './message-encoder';

const said = (text) => ({ role: 'user', content: [{ type: 'text', text }] });
const chat = (length) => Array.from({ length }, (_, n) => said(`Grüße 😀 ${n}`));

/** Values that are easily taken for one another. */
const INPUTS = [
  '{"a":1,"b":2}',
  '{"b":2,"a":1}',
  '{"a":1}',
  '{"a":"1"}',
  '{"a":1234567890123456789}',
  '{"a":1234567890123456788}',
  '{"a":"1234567890123456789"}',
  '{"a":[]}',
  '{"a":{}}',
  '{"a":null}',
  '{"a":[1]}',
  '{"a":{"0":1}}',
  '{"a":"\\ud800"}',
];

test('whatever it wrote before, it writes the same bytes as a fresh encoding', () => {
  const request = fc.record({
    length: fc.constantFrom(0, 1, 31, 32, 33, 64, 70),
    changed: fc.constantFrom(0, 31, 32, 69),
    input: fc.constantFrom(...INPUTS),
  });
  fc.assert(
    fc.property(fc.array(request, { minLength: 20, maxLength: 40 }), (requests) => {
      const encoder = new MessageEncoder();
      for (const { length, changed, input } of requests) {
        const call = { role: 'assistant', content: [{ type: 'tool_use', input: parseJson(input) }] };
        const messages = chat(70).with(changed, call).slice(0, length);
        expect(Buffer.concat(encoder.encode(messages)).toString()).toBe(stringifyJson(messages));
      }
    }),
    { seed: 1 },
  );
});

test('a request that goes on from the last does not encode its beginning again', () => {
  const encoder = new MessageEncoder();
  const [first] = encoder.encode(chat(100));
  expect(encoder.encode(chat(102))[0]).toBe(first);
});
