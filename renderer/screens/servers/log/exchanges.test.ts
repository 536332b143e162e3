import { expect, test } from 'vitest';
import { asText, matching, pairUp } from './exchanges';

const line = (id, text, answered) => ({
  id,
  time: 0,
  kind: answered === undefined ? 'sent' : 'received',
  text,
  answers: answered && { line: answered, ms: 1, failed: false },
});

test('answers join their requests in any order, and a search keeps both halves', () => {
  const exchanges = pairUp([
    line(5, 'old', 1),
    line(6, 'a'),
    line(7, 'b'),
    line(8, 'Bee', 7),
    line(9, 'Ay', 6),
  ]);
  expect(exchanges.map(({ line, answer }) => [line.text, answer?.text])).toEqual([
    ['old', undefined],
    ['a', 'Ay'],
    ['b', 'Bee'],
  ]);
  expect(asText(matching(exchanges, ' bee'))).toMatch(/^[\d:]+ → b\n[\d:]+ ← Bee$/);
});
