import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { use } from '../../model/double.ts';
import { expect, test } from '../../support/app.ts';
import { filesystem, tool } from '../../support/servers.ts';

const edit = (path, oldText, newText) =>
  use('mcp__files__edit_file', { path, edits: [{ oldText, newText }] });
const OUTPUT = `${'npm notice A new version is out\n'.repeat(4)}✖ totals add up\nAssertionError: 2 !== 5`;

test('a developer fixes a bug across files, regrets one edit, and returns the next day', async ({
  trefoil,
  model,
}) => {
  const cart = trefoil.write('shop/cart.js', 'export const total = (items) => items.length;\n');
  const page = trefoil.write('shop/page.js', 'show(total(items));\n// Old\n');
  const result = { isError: true, content: [{ type: 'text', text: OUTPUT }] };
  const shell = trefoil.scripted({ tools: [tool('run', { does: { result } })] });
  await trefoil.launch({ servers: { files: filesystem(join(trefoil.folder, 'shop')), shell: shell.config } });

  model.script(
    use('mcp__shell__run', { command: 'npm test' }),
    edit(cart, 'items.length', 'sum(items)'),
    edit(page, 'show(', 'alert('),
    edit(page, '// Old', '// New'),
    'The cart counts quantities.',
  );
  await trefoil.send('Fix the total');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('sum(items)');
  await expect(trefoil.card('run')).toContainText('AssertionError');
  await expect(trefoil.card('run')).not.toContainText('npm notice');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('alert(');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('New');
  await trefoil.answer('Allow once');
  await trefoil.finished('The cart counts quantities.');

  await trefoil.restart();
  await trefoil.button('Review').click();
  await trefoil.button('One call at a time').click();
  await trefoil.button('Edit File page.js').first().click();
  await trefoil.inspect('undo-calls');
  await trefoil.button('Undo Edit File: page.js').first().click();
  await expect(trefoil.button('Keep the other changes')).toBeVisible();
  await trefoil.inspect('undo-merge');
  await trefoil.button('Keep the other changes').click();
  await expect.poll(() => readFileSync(page, 'utf8')).toBe('show(total(items));\n// New\n');
  expect(readFileSync(cart, 'utf8')).toContain('sum(items)');
  await expect(trefoil.button('Redo Edit File: page.js')).toBeVisible();
  await trefoil.button('Close', trefoil.dialog).click();
  await trefoil.turn('Where were we?');
  expect(JSON.stringify(model.last.messages.slice(-2))).toMatch(/undid changes.*page\.js/);
});
