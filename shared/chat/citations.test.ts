import { expect, test } from 'vitest';
import { citedMarkdown, withMarks } from './citations';

/** `§` is where a cited block ends, and `@` its mark. */
function marked(written) {
  const pieces = written.split('§');
  const citations = pieces
    .slice(1)
    .map((_, index) => ({ end: pieces.slice(0, index + 1).join('').length, sources: [] }));
  return withMarks({ type: 'text', text: pieces.join(''), citations }, () => '@');
}

test.each([
  ['One§, two.§', 'One @, two. @'],
  ['- one\n- §two\n\n§Next', '- one @\n- two @\n\nNext'],
  ['| a | b |\n§| c§ | d |', '| a | b @ |\n| c @ | d |'],
  ['Run `npm§ test` now', 'Run `npm test` @ now'],
  ['So $a +§ b$ holds', 'So $a + b$ @ holds'],
  ['From $5§ to $10', 'From $5 @ to $10'],
  ['See [the§ page](https://a.example).', 'See [the page](https://a.example) @.'],
  ['```js\nrun()§\n```\nAfter§', '```js\nrun()\n```\n@\nAfter @'],
  ['```js\nrun()\n```§', '```js\nrun()\n```\n@'],
  ['```js\nrun()§\nmore', '```js\nrun()\nmore'],
])('a mark in %j breaks nothing', (written, expected) => {
  expect(marked(written)).toBe(expected);
});

test('a page’s title and address stay text in a copy', () => {
  const sources = [{ url: 'https://a.example/x_(y)|z', title: '![a](b) <i>' }];
  expect(citedMarkdown([{ type: 'text', text: 'So', citations: [{ end: 2, sources }] }])).toContain(
    String.raw`- [\!\[a\](b) \<i\>](https://a.example/x_%28y%29%7cz)`,
  );
});
