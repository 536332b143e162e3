import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { use } from '../model/double.ts';
import { expect } from './app.ts';
import { filesystem, ROOT } from './servers.ts';

/** Sandboxes one server in its review and one on its card, uses both, and allows a blocked host. */
export async function doASandboxedJob(trefoil) {
  const site = createServer((_request, reply) => reply.end('hello')).listen(0, '127.0.0.1');
  await once(site, 'listening');
  trefoil.cleanups.push(() => site.close());
  const host = `127.0.0.1:${site.address().port}`;
  const cart = trefoil.write('shop/cart.txt', 'empty');
  const errands = { command: 'node', args: [join(ROOT, 'e2e/servers/errands.mjs')] };
  const page = await trefoil.launch({ servers: { errands } });
  const card = (name) => page.getByRole('region', { name, exact: true });

  await trefoil.button('Servers').click();
  await trefoil.button('Add').click();
  await page.getByLabel('Command, URL or JSON').fill(JSON.stringify({ shop: filesystem(dirname(cart)) }));
  await trefoil.button('Review').click();
  await trefoil.dialog.getByRole('switch', { name: 'Sandbox shop' }).click();
  await expect(trefoil.dialog).toContainText('Sandboxed to ~/shop, no network');
  await trefoil.button('Limits', trefoil.dialog).click();
  await trefoil.answer('Add server');
  await trefoil.button('Sandbox errands').click();
  await trefoil.button('Save and restart').click();
  await expect(card('errands')).toContainText('Sandboxed, none of your folders, no network');
  for (const name of ['shop', 'errands']) await expect(card(name)).toContainText('Connected');

  await trefoil.button('New chat').click();
  trefoil.model.script(
    use('mcp__shop__write_file', { path: cart, content: 'full' }),
    use('mcp__errands__fetch', { url: `http://${host}/` }),
    'Both tried.',
  );
  await trefoil.send('Fill the cart');
  await trefoil.answer('Details');
  await expect(trefoil.dialog).toContainText('Sandboxed to ~/shop, no network');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('errands');
  await trefoil.answer('Details');
  await expect(trefoil.dialog).toContainText('none of your folders');
  await trefoil.answer('Allow once');
  await trefoil.finished('Both tried.');
  expect(readFileSync(cart, 'utf8')).toBe('full');

  await trefoil.button('Servers').click();
  await trefoil.button(`Allow ${host}`).click();
  await expect(card('errands')).toContainText(`reaches ${host}`);
  await expect(card('errands')).toContainText('Connected');
}
