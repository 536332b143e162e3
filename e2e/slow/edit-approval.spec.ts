import { readFileSync } from 'node:fs';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { filesystem } from '../support/servers.ts';

test('an edit shows with its surrounding lines in a small window, and an edited path is compared anew', async ({
  trefoil,
  model,
}) => {
  const lines = Array.from({ length: 40 }, (_, n) => `line ${n};`);
  const cart = trefoil.write('shop/cart.js', lines.join('\n'));
  const other = trefoil.write('shop/other.js', 'precious\n');
  const page = await trefoil.launch({ servers: { files: filesystem(`${trefoil.folder}/shop`) } });
  await page.setViewportSize({ width: 700, height: 520 });
  model.script(
    use('mcp__files__edit_file', { path: cart, edits: [{ oldText: 'line 20;', newText: 'line 200;' }] }),
    use('mcp__files__write_file', { path: `${trefoil.folder}/shop/new.js`, content: 'fresh\n' }),
    'Done.',
  );
  await trefoil.send('Edit');
  await expect(trefoil.dialog).toContainText('line 19;');
  await expect(trefoil.dialog.locator('[data-change=added]')).toBeInViewport({ ratio: 1 });
  await expect(trefoil.dialog).not.toContainText(/edit_file|oldText|sandbox/);
  await expect(trefoil.dialog).not.toHaveAttribute('aria-disabled');
  await trefoil.inspect('approval-small');
  await trefoil.answer('Allow once');

  await expect(trefoil.dialog).toContainText('New file');
  trefoil.write('shop/new.js', 'saved meanwhile\n');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText(/saved meanwhile[^]*has changed since it was shown/);
  await trefoil.more('Edit arguments');
  await trefoil.dialog.getByLabel('path').fill(other);
  await expect(trefoil.dialog).toContainText('This file exists');
  await expect(trefoil.dialog.locator('[data-change=removed]')).toContainText('precious');
  await trefoil.inspect('approval-edited');
  await trefoil.answer('Deny');
  await trefoil.finished('Done.');
  expect(readFileSync(other, 'utf8')).toBe('precious\n');

  await page.setViewportSize({ width: 1_100, height: 600 });
  await trefoil.button('Activity').click();
  await trefoil.button('Undo').click();
  await expect(trefoil.button('Redo')).toBeVisible();
  expect(readFileSync(cart, 'utf8')).toBe(lines.join('\n'));
  await trefoil.inspect('activity-undo');
});
