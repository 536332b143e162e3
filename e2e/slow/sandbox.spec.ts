import { dirname, join } from 'node:path';
import { expect, test } from '../support/app.ts';
import { doASandboxedJob } from '../support/sandboxed-job.ts';
import { ROOT } from '../support/servers.ts';

test('servers are sandboxed from the review and from a card', async ({ trefoil }) => {
  await doASandboxedJob(trefoil);
});

test('a sandbox offers what its entry names, and is never lost unsaid', async ({ trefoil }) => {
  test.slow();
  const [shop, notes] = ['shop/a', 'notes/a'].map((name) => dirname(trefoil.write(name, '')));
  const errands = { command: 'node', args: [join(ROOT, 'e2e/servers/errands.mjs')], env: { NOTES: notes } };
  const page = await trefoil.launch({ servers: { errands } });
  const card = page.getByRole('region', { name: 'errands' });
  const toggle = trefoil.button('Sandbox errands');
  const entry = page.getByLabel('Entry');
  await trefoil.button('Servers').click();
  await page.setViewportSize({ width: 720, height: 800 });

  await trefoil.button('Edit errands').click();
  await expect(entry).toHaveValue(/NOTES/);
  await entry.fill(JSON.stringify({ ...errands, timeout: 9000 }));
  await page.keyboard.press('Escape');
  await trefoil.button('Unsaved edit').click();
  await expect(trefoil.dialog).toContainText('a draft that you have not saved');
  await trefoil.inspect('edit-draft');
  await page.keyboard.press('Escape');

  await toggle.click();
  await trefoil.button('Save and restart').click();
  await expect(card).toContainText('Sandboxed to ~/notes, no network');
  await expect(trefoil.button('Unsaved edit')).toBeHidden();
  await trefoil.button('Edit errands').click();
  await expect(trefoil.dialog).toContainText('that draft is gone');
  await expect(entry).toHaveValue(/"sandbox"/);
  await entry.fill(JSON.stringify(errands));
  await trefoil.answer('Review');
  await expect(trefoil.dialog).toContainText('This takes its sandbox away');
  await trefoil.inspect('sandbox-loss');
  await trefoil.answer('Cancel');
  await trefoil.answer('Cancel');

  await trefoil.answerFileDialogs(shop);
  await trefoil.button('Shared folders', card).click();
  await trefoil.button('Share a folder').click();
  await expect(card).toContainText('which you shared with it');
  await trefoil.inspect('sandbox-offer');
  await trefoil.button(`Allow changes: ${shop}`).click();
  await expect(card).toContainText('Sandboxed to ~/notes and ~/shop');
  await expect(card).not.toContainText('which you shared with it');

  await trefoil.button('Limits').click();
  await trefoil.button('Turn the sandbox off').click();
  await expect(card).toContainText('Its limits are saved');
  await toggle.click();
  await trefoil.button('Save and restart').click();
  await expect(card).toContainText('Sandboxed to ~/notes and ~/shop');

  trefoil.write('home/mcp.json', JSON.stringify({ mcpServers: { errands } }));
  await expect(card).toContainText('took its sandbox away');
  await trefoil.button('Leave it off').click();
  await expect(card).toContainText('Its limits are saved');
});
