import { expect, test } from 'vitest';
import { textTokens } from '../content/tokens';
import { searchText } from '../capabilities/outputs/search-text';
import { applyLimit, outputLimit } from './limit';

const image = (tokens) => ({ type: 'image', blob: '', mediaType: 'image/png', tokens });
const declaring = (chars) => ({ 'anthropic/maxResultSizeChars': chars });

test.each(['x', '日', '😀'])(
  'text of %s over the limit is cut to fit, notice and all, and none is lost',
  (character) => {
    const text = character.repeat(9_000);
    const { contents, fullText } = applyLimit([text], { tokens: 1_000 }, '7-0');
    expect(textTokens(contents.join(''))).toBeLessThanOrEqual(1_000);
    expect(contents[0].isWellFormed() && text.startsWith(contents[0])).toBe(true);
    expect(contents[1]).toContain(`id "7-0" and offset ${contents[0].length}`);
    expect(fullText).toBe(text);
  },
);

test.each([
  [200_000, 200_000],
  [50, 50],
  [9_000_000, 500_000],
])('a declared size of %d replaces the limit for text with %d characters', (declared, expected) => {
  const limit = outputLimit(declaring(declared), 1_000);
  expect(applyLimit(['x'.repeat(expected)], limit, '').fullText).toBeUndefined();
  expect(applyLimit(['x'.repeat(expected + 1)], limit, '').contents[0]).toHaveLength(expected);
});

test.each(['5000', -1, 0, null])('a declared size of %j is ignored', (declared) => {
  expect(outputLimit(declaring(declared), 1_000)).toEqual({ tokens: 1_000 });
});

test('images stay under the token limit whatever the tool declares', () => {
  const { contents, heldBack } = applyLimit(
    ['x'.repeat(9_000), image(600), image(600)],
    outputLimit(declaring(100_000), 1_000),
    '',
  );
  expect(contents).toEqual(['x'.repeat(9_000), image(600), expect.stringContaining('1 of 2 images')]);
  expect(heldBack).toHaveLength(1);
});

test('a search is literal, ignores case, and says where to go on', () => {
  const text = `${'-'.repeat(1_000)}A.b(`.repeat(50);
  expect(searchText(text, 'a.B(', 0, 400)).toMatch(/^\[At offset 1000\][^]*Search again from offset \d+/);
  expect(searchText(text, 'axb', 0, 400)).toBe('[No match.]');
});
