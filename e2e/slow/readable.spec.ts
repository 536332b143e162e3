import { join } from 'node:path';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { filesystem } from '../support/servers.ts';

test('an edit and a write can be read before they are allowed, and afterwards', async ({
  trefoil,
  model,
}) => {
  const code = Array.from({ length: 30 }, (_, n) => `  if (stock[${n}] < wanted) order(${n});\n`).join('');
  const cart = trefoil.write('shop/cart.js', code);
  const notes = trefoil.write('shop/notes.txt', 'Prices\nkept from Claude\n\tindented\nadmin\n');
  const folder = join(trefoil.folder, 'shop');
  const page = await trefoil.launch({ servers: { files: filesystem(folder) } });
  const edits = [{ oldText: code, newText: code.replace('[17] <', '[17] >') }];
  model.script(
    use('mcp__files__edit_file', { path: cart, edits, dryRun: false }),
    use('mcp__files__write_file', { path: notes, content: 'Prices\n  indented\nad\u200bmin\n' }),
    use('mcp__files__write_file', {
      path: join(folder, 'tax.py'),
      content: 'def tax(sum):\n    return sum * 0.2\n',
    }),
    'All three are done.',
  );
  await trefoil.send('Mend the shop');
  const { dialog } = trefoil;

  await expect(dialog.locator('mark')).toHaveText(['<', '>']);
  await expect(dialog.locator('mark').last()).toBeInViewport();
  await expect(dialog).toContainText('dryRun');
  await expect(dialog).not.toContainText('stock[0]');
  await expect(dialog).not.toHaveAttribute('aria-disabled');
  await trefoil.inspect('readable-edit');
  await trefoil.answer('Show 14 unchanged lines');
  await expect(dialog).toContainText('stock[0]');
  await trefoil.answer('Details');
  await trefoil.answer('JSON');
  await expect(dialog).toContainText(JSON.stringify(code));
  await trefoil.answer('Allow once');

  await expect(dialog).toContainText('This file exists');
  await expect(dialog.locator('[data-change=removed]').first()).toContainText('kept from Claude');
  await expect(dialog.locator('[data-change=added] mark')).toContainText(['·', 'U+200B']);
  await page.setViewportSize({ width: 720, height: 700 });
  await expect(dialog).not.toHaveAttribute('aria-disabled');
  await trefoil.inspect('readable-overwrite');
  await trefoil.answer('Allow once');

  await expect(dialog).toContainText('New file');
  await expect(dialog.locator('.token').first()).toHaveText('def');
  await trefoil.answer('Allow once');
  await trefoil.finished('All three are done.');
  expect(JSON.stringify(model.requests)).not.toContain('kept from Claude');

  const card = await trefoil.openCards('edit_file');
  await expect(card.getByRole('group', { name: 'Arguments' }).locator('mark')).toHaveText(['<', '>']);
  await expect(card.getByRole('group', { name: 'What changed' }).locator('mark')).toHaveText(['<', '>']);
  await trefoil.inspect('readable-card');
  await expect((await trefoil.openCards('write_file')).first()).not.toContainText('kept from Claude');
});
