import { expect, test } from 'vitest';
import { harness } from '../../e2e/support/core.ts';
import { suggestionOption } from '../../renderer/chat/composer/options';
import { isGoodMatch } from '../../renderer/chat/composer/picking';

const resources = [
  { uri: 'u://1', name: 'alice', title: 'User profile' },
  { uri: 'u://2', name: 'bob', title: 'User profile' },
  { uri: 'u://3', name: 'q3.csv', title: 'Autumn sales' },
];

test.each([
  ['alice', ['alice / User profile · u://1']],
  ['profile bob', ['bob / User profile · u://2']],
  ['profile', ['alice / User profile · u://1', 'bob / User profile · u://2']],
  ['q3', ['Autumn sales / q3.csv · u://3']],
  ['autumn', ['Autumn sales / q3.csv · u://3']],
])('@%s finds %j', async (query, expected) => {
  const app = harness();
  const { suggester, servers } = await app.start({ servers: { s: app.scripted({ resources }).config } });
  await expect.poll(() => servers.get('s').catalog.resources).toHaveLength(3);
  const { items } = await suggester.suggest(app.chat().scope, { query, files: false });
  const shown = items.map((item) => suggestionOption(item, () => {}));
  expect(shown.map(({ label, detail }) => `${label} / ${detail}`).toSorted()).toEqual(expected);
  expect(isGoodMatch(query.split(' ')[0], items[0])).toBe(true);
});
