import { join } from 'node:path';
import { use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { protectedWorkshop } from '../support/remote.ts';
import { answering, listen, ROOT } from '../support/servers.ts';

test('a closed path and a blocked host are allowed from the chat', async ({ trefoil }) => {
  const site = await listen((_request, reply) => reply.end('hello'));
  trefoil.cleanups.push(site.close);
  const path = trefoil.write('diary/monday.txt', 'Rain.');
  const s = { command: 'node', args: [join(ROOT, 'e2e/servers/errands.mjs')], sandbox: true };
  const page = await trefoil.launch({ servers: { s }, settings: allowing('s') });
  const calls = [use('mcp__s__read', { path }), use('mcp__s__fetch', { url: site.origin, strict: true })];
  await trefoil.turn('Try', ...calls);
  await expect(trefoil.card('read')).toContainText('The sandbox does not let s read ~/diary/monday.txt.');
  await page.setViewportSize({ width: 720, height: 700 });
  await trefoil.inspect('barriers');
  await page.setViewportSize({ width: 1200, height: 800 });
  await trefoil.button('Allow ~/diary/monday.txt').click();
  await expect(trefoil.card('read')).toContainText('s can now read ~/diary/monday.txt');
  await trefoil.button(`Allow 127.0.0.1:${site.port}`).click();
  await expect(trefoil.card('fetch')).toContainText('s can now reach');
  await expect(page.getByRole('list', { name: 'Server status' })).toContainText('4 tools');
  await trefoil.turn('Again', ...calls);
  expect(JSON.stringify(trefoil.model.last.messages)).toMatch(/Rain\..*hello/);
});

test('a sign-in that expires is renewed from the chat', async ({ trefoil }) => {
  const remote = await protectedWorkshop();
  trefoil.cleanups.push(remote.close);
  const page = await trefoil.launch({
    servers: { s: remote.config },
    settings: allowing('s'),
    ...(await trefoil.keyring()),
  });
  const signIn = async (within, times) => {
    await trefoil.button('Sign in', within).click();
    await expect.poll(trefoil.opened).toHaveLength(times);
    await fetch(trefoil.opened().at(-1));
    await expect(page.getByRole('list', { name: 'Server status' })).toContainText('tools');
  };
  await trefoil.button('Servers').click();
  await signIn(page.getByRole('region', { name: 's', exact: true }), 1);
  await trefoil.button('New chat').click();
  remote.revoke();
  const add = use('mcp__s__add', { a: 1, b: 2 });
  await trefoil.turn('Add', add, add);
  await expect(trefoil.transcript).not.toContainText('401');
  await trefoil.inspect('sign-in-from-chat');
  await signIn(trefoil.transcript, 2);
  await expect(trefoil.transcript).toContainText('You have signed in since');
  await trefoil.turn('Again', add);
  await expect(trefoil.card('add').last()).toContainText('Finished');
});

test('what is only for the person is marked, and resources show both their names', async ({ trefoil }) => {
  const content = [
    { type: 'text', text: 'The order was placed.' },
    { type: 'text', text: 'Your door code is 4417.', annotations: { audience: ['user'] } },
  ];
  const resources = ['alice', 'bob'].map((name, at) => ({ uri: `u://${at}`, name, title: 'User profile' }));
  const { config } = trefoil.scripted({ tools: [answering('order', { content })], resources });
  await trefoil.launch({ servers: { s: config }, settings: allowing('s') });
  await trefoil.turn('Order', use('mcp__s__order'));
  await expect(trefoil.card('order').getByRole('group', { name: 'Only shown to you' })).toContainText('4417');
  await trefoil.composer.pressSequentially('@ali');
  await expect(trefoil.option('alice')).toContainText('User profile');
  await trefoil.inspect('only-shown');
});
