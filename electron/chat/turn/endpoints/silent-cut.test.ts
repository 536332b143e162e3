import { expect, test } from 'vitest';
import { wasInputCut } from '../silent-cut';

const usage = (input, output = 10) => ({ input, output, cacheRead: 0, cacheWrite: 0 });
const reply = (read, estimatedInput, more = {}) => ({
  id: 1,
  kind: 'assistant',
  model: 'm',
  usage: usage(read),
  estimatedInput,
  ...more,
});
const image = { id: 2, kind: 'user', attachments: [{ blocks: [{ type: 'image', tokens: 3_000 }] }] };

test.each([
  ['a message cut to the brim', 4_096, 10_000, [], true],
  ['old messages dropped', 3_000, 6_500, [reply(3_200, 4_500)], true],
  [
    'the request after a cut',
    3_020,
    6_600,
    [reply(3_200, 4_500), reply(3_000, 6_500, { inputWasCut: true })],
    true,
  ],
  ['a chat that is nearly full', 4_030, 6_000, [reply(3_200, 4_500)], false],
  ['a rule of dashes, which takes few tokens', 400, 3_500, [], false],
  ['a tokenizer that is thriftier than the first message showed', 3_400, 5_500, [reply(150, 160)], false],
  ['an image that costs this model little', 1_280, 4_530, [reply(1_000, 1_500), image], false],
  [
    'thinking that the template drops',
    2_500,
    4_000,
    [reply(3_900, 3_800, { turnUses: [usage(0, 1_600)] })],
    false,
  ],
])('in a window of 4,096: %s', (_what, read, estimate, path, expected) => {
  expect(wasInputCut(usage(read), estimate, { id: 'm', servedWindow: 4_096 }, path)).toBe(expected);
});

test('where the window is unknown, only a large gap counts', () => {
  const verdicts = [4_096, 20_000].map((read) => wasInputCut(usage(read), 33_000, { id: 'm' }, []));
  expect(verdicts).toEqual([true, false]);
});
