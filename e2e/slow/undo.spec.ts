import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { filesystem, tool } from '../support/servers.ts';

const CART = 'export function total(items) {\n  return items.length;\n}\n';

test('changes are reviewed, undone, redone, and offered when the chat goes back', async ({
  trefoil,
  model,
}) => {
  const cart = trefoil.write('shop/src/cart.js', CART);
  const folder = join(trefoil.folder, 'shop');
  const notes = join(folder, 'NOTES.md');
  const page = await trefoil.launch({ servers: { files: filesystem(folder) }, settings: allowing('files') });
  await page.setViewportSize({ width: 720, height: 620 });
  model.script(
    use('mcp__files__edit_file', { path: cart, edits: [{ oldText: 'items.length', newText: 'sum(items)' }] }),
    use('mcp__files__write_file', { path: 'NOTES.md', content: 'Quantities count.\n' }),
    'The cart now counts quantities.',
  );
  await trefoil.send('Count quantities');
  await trefoil.finished('The cart now counts quantities.');
  const bar = page.getByRole('group', { name: 'Changed files' });
  await expect(bar).toContainText('2 files changed+2−1');
  await trefoil.transcript.getByText('Count quantities').hover();
  await expect(trefoil.transcript.locator('time').first()).toBeVisible();
  await trefoil.inspect('changes');

  await trefoil.button('Review').click();
  const review = page.getByRole('dialog', { name: 'Changed files' });
  await expect(review).toContainText('sum(items)');
  await trefoil.inspect('changes-review');
  await trefoil.button('Undo NOTES.md').press('Enter');
  await expect(trefoil.button('Redo NOTES.md')).toBeFocused();
  expect(existsSync(notes)).toBe(false);
  await page.keyboard.press('Escape');
  await expect(review).toBeHidden();

  writeFileSync(cart, `${CART}// Mine\n`);
  await trefoil.button('Undo changes').click();
  await expect(page.getByRole('dialog', { name: 'Overwrite 1 file?' })).toContainText('// Mine');
  await trefoil.inspect('changes-conflict');
  await trefoil.button('Overwrite').click();
  await expect(bar).toContainText('Changes to 2 files undone');
  expect(readFileSync(cart, 'utf8')).toBe(CART);
  await trefoil.button('Redo changes').click();
  await expect(bar).toContainText(/1 file changed.*1 file undone/);
  expect(readFileSync(cart, 'utf8')).toContain('// Mine');
  await trefoil.button('Review').click();
  await trefoil.button('Redo NOTES.md').click();
  await expect(trefoil.button('Undo NOTES.md')).toBeVisible();
  await page.keyboard.press('Escape');

  const offer = page.getByRole('dialog', { name: 'Undo the changes too?' });
  await trefoil.button('Edit').click();
  await page.getByLabel('Edited text').press('Enter');
  await expect(offer).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByLabel('Edited text')).toBeFocused();
  await page.keyboard.press('Escape');

  model.script('Another way.');
  await trefoil.button('Regenerate').click();
  await expect(offer).toContainText('cart.js');
  await trefoil.inspect('changes-rewind');
  await trefoil.button('Undo changes', offer).click();
  await trefoil.button('Skip this file').click();
  await trefoil.finished('Another way.');
  expect(existsSync(notes)).toBe(false);
  expect(readFileSync(cart, 'utf8')).toContain('// Mine');
});

test('a kill in the middle of a call leaves an undo that asks', async ({ trefoil, model }) => {
  const cart = trefoil.write('shop/cart.js', CART);
  const server = trefoil.scripted({ tools: [tool('format', { does: { hang: true } })] });
  await trefoil.launch({ servers: { s: server.config }, settings: allowing('s') });
  model.script(use('mcp__s__format', { path: cart }));
  await trefoil.send('Format it');
  await expect.poll(server.calls).toEqual(['format']);
  writeFileSync(cart, 'half');
  await trefoil.kill();

  const page = await trefoil.launch();
  const bar = page.getByRole('group', { name: 'Changed files' });
  await expect(bar).toContainText(
    /Trefoil closed during a call.*Anything else that format did can’t be undone/,
  );
  await trefoil.inspect('changes-killed');
  await trefoil.button('Undo changes').click();
  await trefoil.button('Overwrite').click();
  await expect.poll(() => readFileSync(cart, 'utf8')).toBe(CART);
});
