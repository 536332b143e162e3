import { expect, test } from '../support/app.ts';

test('a reply, its chat and the month show what they cost, and what has no price', async ({
  trefoil,
  model,
}) => {
  const models = { 'claude-sonnet-5': { name: 'Team model', sameAs: 'team-model' } };
  const page = await trefoil.launch({ settings: { providers: { default: { models } } } });
  const chatCost = page.getByRole('complementary', { name: 'Context' }).getByTitle(/^This chat/);
  await trefoil.openContext();
  model.script({ text: 'Lisbon is mild.', cached: 20 });
  await trefoil.send('How is Lisbon?');
  await trefoil.finished('mild');
  const replyCost = trefoil.transcript.getByTitle(/20 from cache[^]*list price.*may charge another price/);
  await expect(replyCost).toHaveText(/^\$0\.00\d+ /);
  await expect(chatCost).toHaveText(/^\$0\.00\d+ /);

  await trefoil.button(/^Model/).click();
  await page.getByRole('menuitemradio', { name: 'Team model' }).click();
  await trefoil.turn('And Porto?');
  await expect(trefoil.transcript.getByTitle('Tokens, as the API reported them')).toBeVisible();
  await expect(chatCost).toHaveText(/^\$0\.00\d+\+ .*Leaves out Team model/);
  await trefoil.inspect('cost');

  await trefoil.button('Settings').click();
  const month = page.getByRole('table', { name: 'This month' });
  await expect(month.getByRole('row', { name: /^Claude Opus 5\.6/ })).toContainText('$0.00');
  await expect(month.getByRole('row', { name: /^Team model/ })).toContainText('No price');
  await expect(month.getByRole('row', { name: /^Total/ })).toContainText('+');
  await trefoil.inspect('spending');
});

test('a dear message says so before it is sent, unless the cache holds most of it', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  const note = page.getByText(/^Sending this will cost about \$0\.\d+/);
  await trefoil.composer.fill('A short one');
  await trefoil.answerFileDialogs(trefoil.write('long.txt', 'Some words to read. '.repeat(12_000)));
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(note).toBeVisible();
  await page.setViewportSize({ width: 1_000, height: 700 });
  await trefoil.button('See why').click();
  await expect(page.getByRole('meter')).toBeVisible();
  await trefoil.inspect('dear');
  model.script('Read.');
  await trefoil.button('Send').click();
  await trefoil.finished('Read.');
  await expect(page.locator('main > header')).toContainText('$0.');
  await trefoil.composer.fill('And now?');
  await expect(trefoil.button('Send')).toBeEnabled();
  await expect(note).toBeHidden();
});
