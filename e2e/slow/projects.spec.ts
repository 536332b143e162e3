import { systemOf, textOf } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { sample, workshopStdio } from '../support/servers.ts';

test('a project is set up, starts its chats, takes one in, and is deleted without them', async ({
  trefoil,
  model,
}) => {
  let page = await trefoil.launch({ servers: { notebook: sample, workshop: workshopStdio } });
  await trefoil.turn('Trains to Porto');
  await trefoil.pick('New project');
  await page.getByLabel('Name').fill('Shop');
  await page.keyboard.press('Enter');
  await page.getByRole('switch', { name: 'Use notebook in this project' }).click();
  await trefoil.button('Pin a resource').click();
  await expect(trefoil.dialog).not.toContainText('notebook');
  await trefoil.option(/plan/i).click();
  await expect(page.getByText(/A new chat starts at about .* [1-9]\d* for what is pinned/)).toBeVisible();
  await trefoil.inspect('project');
  await page.getByLabel('Instructions').fill('Prices are in euros.');
  page = await trefoil.restart();

  await trefoil.button('Start a chat in Shop').click();
  await expect(trefoil.chips).toHaveText([/doc:\/\/plan/]);
  await trefoil.button(/^Used in this chat/).click();
  await expect(page.getByRole('menuitemcheckbox', { name: /workshop|notebook/ })).toHaveText([/workshop/]);
  await page.keyboard.press('Escape');
  await trefoil.turn('Cart quantities');
  expect([systemOf(model.last), textOf(model.last.messages[0])].join()).toMatch(/in euros[^]*Ship it/);
  expect(JSON.stringify(model.last)).not.toContain('notebook');

  await trefoil.button('Trains to Porto').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Move to project' }).click();
  await page.getByRole('radio', { name: 'Shop' }).check();
  await trefoil.answer('Move');
  await expect(page.getByRole('group', { name: 'Shop' })).toContainText(/Cart quantities.*Trains to Porto/);
  await trefoil.inspect('project-chat');

  await trefoil.button('Set up Shop').click();
  await trefoil.button('Delete project…').click();
  await trefoil.button('Delete project').click();
  await expect(page.getByRole('navigation', { name: 'Chats' })).toHaveText(
    /^TodayCart quantitiesTrains to Porto$/,
  );
});

test('a new chat from a project’s screen is in that project', async ({ trefoil, model }) => {
  const page = await trefoil.launch();
  await trefoil.button('New project').click();
  await trefoil.dialog.getByRole('textbox').fill('Work');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Instructions' }).fill('Be formal.');
  await trefoil.button('New chat').first().click();
  await trefoil.turn('Hello');
  expect(JSON.stringify(model.last)).toContain('Be formal.');
});
