import { gate } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { sample } from '../support/servers.ts';

test('an empty chat offers prompts, a failure in the background is marked, and the look is kept', async ({
  trefoil,
  model,
}) => {
  let page = await trefoil.launch({ servers: { notebook: sample } });
  await expect(page.getByRole('list', { name: 'Prompts to start with' }).getByRole('button')).not.toHaveCount(
    0,
  );
  await trefoil.openContext();
  const filled = await page
    .getByRole('meter')
    .evaluate((bar) => [...bar.children].reduce((sum, part) => sum + part.clientWidth, 0) / bar.clientWidth);
  expect(filled).toBeLessThan(0.05);
  await trefoil.inspect('empty-chat');

  const later = gate();
  model.script(async () => (await later, { error: { status: 400, message: 'No good' } }));
  await trefoil.send('Doomed');
  await trefoil.button('New chat').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('New chat');
  later.open();
  await expect(trefoil.button('Doomed Failed')).toBeVisible();

  await trefoil.button('Settings').click();
  await page.getByLabel('Theme').selectOption('dark');
  await page.getByLabel('Custom instructions').fill('Be brief.');
  await page.keyboard.press('ControlOrMeta+n');
  await page.keyboard.press('ControlOrMeta+b');
  await expect(page.getByRole('complementary', { name: 'Sidebar' })).toBeHidden();
  page = await trefoil.restart();
  expect(await trefoil.inMain(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true);
  expect(trefoil.settings()).toMatchObject({ theme: 'dark', instructions: 'Be brief.' });
  await trefoil.button('Show the sidebar, where a chat needs you').click();
  await trefoil.button('Doomed Failed').click();
  await expect(trefoil.button('Doomed')).toBeVisible();
});
