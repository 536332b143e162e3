import { gate, textOf, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { everything, sample, tool, workshopStdio } from '../support/servers.ts';

test('each dialog keeps the focus, and gives it back to a composer that takes typing', async ({
  trefoil,
}) => {
  const page = await trefoil.launch({ servers: { notebook: sample } });
  const openers = [
    () => page.keyboard.press('ControlOrMeta+k'),
    () => trefoil.pick('draft_note'),
    () => trefoil.pick('write_note'),
    () => trefoil.send('/export'),
    () => trefoil.send('/help'),
  ];
  for (const open of openers) {
    await open();
    await expect(trefoil.dialog).toBeVisible();
    for (let tab = 0; tab < 8; tab++) {
      await page.keyboard.press('Tab');
      expect(await page.evaluate(() => document.activeElement.matches('dialog, dialog *, body'))).toBe(true);
    }
    await page.keyboard.press('Escape');
    await expect(trefoil.dialog).toBeHidden();
    await page.keyboard.type('@welc');
    await expect(trefoil.option(/welcome/)).toBeVisible();
    await trefoil.composer.fill('');
  }
});

test('a screen takes the focus, and Escape leads back to the composer from anywhere but a field', async ({
  trefoil,
}) => {
  const page = await trefoil.launch();
  await page.keyboard.press('ControlOrMeta+,');
  await expect(page.locator('main :focus')).toContainText('Providers');
  await page.getByLabel('New rule').press('Escape');
  await page.getByRole('switch', { name: 'Write titles' }).press('Escape');
  await expect(trefoil.composer).toBeFocused();

  await trefoil.send('/context');
  await trefoil.button('Close the panel').press('Escape');
  await expect(page.getByRole('complementary', { name: 'Context' })).toBeHidden();
});

test('a question does not take the keyboard from another text field', async ({ trefoil, model }) => {
  const page = await trefoil.launch({ servers: { w: workshopStdio }, settings: allowing('w') });
  const typing = gate();
  model.script({ text: [typing, 'Asking.'], ...use('mcp__w__greet') });
  await trefoil.send('Greet me');
  await trefoil.button('Servers').click();
  await trefoil.button('Add').click();
  const box = page.getByLabel('Command, URL or JSON');
  await box.pressSequentially('npx pkg');
  typing.open();
  await expect(trefoil.dialog).toBeVisible();
  await page.keyboard.type(' --token secret');
  await page.keyboard.press('Escape');
  await expect(box).toHaveValue('npx pkg --token secret');
  await expect(page.getByLabel('Your name')).toHaveValue('');
});

test('Enter sends a package name or a path as it was typed, whatever loosely matches it', async ({
  trefoil,
  model,
}) => {
  trefoil.write('project/src/types/node.ts', '');
  await trefoil.launch({ servers: { everything }, settings: { folders: [`${trefoil.folder}/project`] } });
  for (const text of ['Install @types/node', '/etc']) {
    await trefoil.turn(text);
    expect(textOf(model.last.messages.at(-1))).toBe(text);
  }
});

test('a tool’s form stays open when its schema refuses a value, and a long argument hides no other', async ({
  trefoil,
}) => {
  const properties = { content: { type: 'string' }, code: { type: 'string', pattern: '^[A-Z]+$' } };
  const page = await trefoil.launch({
    servers: {
      s: trefoil.scripted({ tools: [tool('store', { inputSchema: { type: 'object', properties } })] }).config,
    },
  });
  await trefoil.pick('store');
  await page.getByLabel('content').fill('long '.repeat(2_000));
  await page.getByLabel('code').fill('abc');
  await trefoil.answer('Submit');
  await expect(trefoil.dialog).toContainText('pattern');
  await page.getByLabel('code').fill('ABC');
  await trefoil.answer('Submit');
  await expect(page.getByRole('group', { name: 'Arguments' }).getByText('ABC')).toBeInViewport();
});

test('search goes to the word in a long reply, and a visit to Settings keeps the place', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  model.script(`${'Before\n\n'.repeat(80)}A quince\n\n${'After\n\n'.repeat(80)}`);
  await trefoil.send('Write');
  await trefoil.finished('After');
  await trefoil.pick('quince');
  await expect(trefoil.transcript.getByText('A quince')).toBeInViewport();
  await trefoil.button('Settings').click();
  await trefoil.button('Back to chat').click();
  await expect(trefoil.transcript.getByText('A quince')).toBeInViewport();
  await expect(page.getByRole('log')).toHaveAttribute('aria-busy', 'false');
});
