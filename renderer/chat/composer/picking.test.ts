import { expect, test } from 'vitest';
import { parseMentions } from '#shared/message/mentions';
import { endOfQuery, isGoodMatch } from './picking';

const note = (name) => ({
  label: name,
  target: { kind: 'resource', server: 'samples', uri: 'n://all/1', name },
});
const file = (name) => ({ label: name, target: { kind: 'file', name } });

test.each([
  ['lisb', note('trip-to-lisbon'), true],
  ['CAFE', note('Le Café'), true],
  ['model', file('src/userModel.ts'), true],
  ['usermo', file('src/userModel.ts'), true],
  ['src/us', file('src/userModel.ts'), true],
  ['samples:n', note('welcome'), true],
  ['計画', note('旅行計画'), true],
  ['sam', note('a sesame jam'), false],
  ['sam', file('samples/a.txt'), false],
  ['types/node', file('src/types/node.ts'), false],
  ['sam!', note('sam'), false],
  ['...', note('a...b'), false],
])('@%s for %j is good: %s', (query, suggestion, good) => {
  expect(isGoodMatch(query, suggestion)).toBe(good);
});

test.each([
  ["See @s:n://wel|come's end", "'s end"],
  ['See @s:"n://a|b c" now', ' now'],
  ['See @wel|come, now', ', now'],
  ['See @wel|today', 'today'],
])('picking in %s leaves %j', (marked, left) => {
  const text = marked.replace('|', '');
  const at = { start: 4, caret: marked.indexOf('|') };
  expect(text.slice(endOfQuery(text, at, parseMentions(text, { servers: ['s'] }), [note('welcome')]))).toBe(
    left,
  );
});
