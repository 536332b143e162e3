import { expect, test } from 'vitest';
import { flatten, spansIn, startsIn } from './matching';
import { flatTextOf } from './reading';

test.each([
  ['Straße, CAFÉ and cafe\u0301', 'cafe', ['CAFÉ', 'cafe\u0301']],
  ['Große Straße', 'strasse', ['Straße']],
  ['😀 one  \n two 😀 one two', 'One two', ['one  \n two', 'one two']],
  ['明日は東京に', '東京', ['東京']],
  ['a.*b axb', '.*', ['.*']],
  ['a b', ' ', []],
])('in %j, %j marks %j', (text, query, marked) => {
  expect(spansIn(text, flatten(query)).map((span) => text.slice(...span))).toEqual(marked);
});

test('Markdown is matched as it reads', () => {
  const text = 'The **quick** [fox](https://fox.example)\n\n| a |\n|---|\n| `fox` |\n\n```\n**fox**\n```';
  const flat = flatTextOf({ entryId: 1, text, isMarkdown: true });
  const count = (query) => startsIn(flat, query).length;
  expect(['the quick fox', 'fox', '**', 'example'].map(count)).toEqual([1, 3, 2, 0]);
});
