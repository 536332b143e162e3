import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resultsIn, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { protectedWorkshop } from '../support/remote.ts';
import { isRunning, NODE, tool } from '../support/servers.ts';

test('an import is shown in full first, asks for its input, and can be edited, switched off and removed', async ({
  trefoil,
}) => {
  const server = trefoil.scripted({ tools: [tool('work')], stderr: 'my key is typed-secret\n' });
  const servers = {
    mine: { ...server.config, env: { KEY: '${input:k}', MODE: 'fast' } },
    far: { url: 'http://127.0.0.1:1/mcp', headers: { 'X-Key': '${MY_TOKEN}' }, headersHelper: 'touch ran' },
  };
  trefoil.write('.config/Code/User/mcp.json', `// mine\n${JSON.stringify({ servers })}`);
  const page = await trefoil.launch();
  await trefoil.button('Servers').click();
  await trefoil.button('VS Code').click();
  for (const shown of [
    server.config.args[1],
    'MODE=fast',
    'can do anything you can',
    'sent the value of MY_TOKEN',
    'never run',
  ])
    await expect(trefoil.dialog).toContainText(shown);
  await trefoil.inspect('review-servers');
  await page.getByLabel('Add far').uncheck();
  await trefoil.answer('Add server');

  const card = page.getByRole('region', { name: 'mine' });
  await card.getByLabel('k', { exact: true }).fill('typed-secret');
  await trefoil.inspect('server-input');
  expect(server.starts()).toEqual([]);
  await trefoil.button('Save and start').click();
  await expect(card).toContainText('Connected');
  await trefoil.button('Details').click();
  await expect(card).toContainText('stdio');
  await trefoil.button('Log').click();
  await page.getByLabel('Search the log').fill('my key');
  await expect(page.getByRole('group', { name: 'Log of mine' })).toHaveText(/^[\d:]+ stderr my key is ••••$/);
  await trefoil.button('Copy the log').click();
  await expect
    .poll(() => trefoil.inMain(({ clipboard }) => clipboard.readText()))
    .toContain('my key is ••••');

  await trefoil.button('Edit mine').click();
  const entry = page.getByLabel('Entry');
  await expect(entry).toHaveValue(/fast/);
  await trefoil.inspect('edit-server');
  await entry.fill((await entry.inputValue()).replace('fast', 'slow'));
  await trefoil.answer('Review');
  await trefoil.answer('Save');
  await expect.poll(() => server.starts().at(-1).env).toMatchObject({ KEY: 'typed-secret', MODE: 'slow' });
  expect(trefoil.filesHolding('typed-secret')).toEqual([]);

  await page.getByRole('switch', { name: 'Run mine' }).click();
  await expect.poll(() => server.starts().some(({ started }) => isRunning(started))).toBe(false);
  await trefoil.button('Remove mine').click();
  await trefoil.button('Remove').click();
  await expect(card).toBeHidden();
  expect(JSON.parse(readFileSync(join(trefoil.home, 'mcp.json'), 'utf8'))).toEqual({ mcpServers: {} });
});

test('started from an icon, a server finds the terminal’s programs, gets no API key, and ends with the app', async ({
  trefoil,
}) => {
  test.skip(process.platform === 'win32', 'Windows has no login shell');
  const server = trefoil.scripted({ stubbornChild: true });
  trefoil.write('versions/v22/bin/my-node', `#!/bin/sh\nexec "${NODE}" "$@"\n`, 0o755);
  trefoil.write('.profile', 'echo Welcome\nexport PATH="$HOME/versions/v22/bin:$PATH" FROM_PROFILE=yes\n');
  const page = await trefoil.launch({
    servers: { s: { ...server.config, command: 'my-node', env: { GIVEN: '${FROM_PROFILE}' } } },
    env: { PATH: '/usr/bin:/bin' },
  });
  await trefoil.button('Servers').click();
  await trefoil.button('Log').click();
  await expect(page.getByRole('group', { name: 'Log of s' })).toContainText('versions/v22/bin/my-node');
  const [{ env, started, child }] = server.starts();
  expect([env.GIVEN, env.FROM_PROFILE, env.ANTHROPIC_API_KEY]).toEqual(['yes', undefined, undefined]);
  await trefoil.app.close();
  await expect.poll(() => [started, child].map(isRunning)).toEqual([false, false]);
});

test('a sign-in goes through the browser, is encrypted by the keyring, and lasts until Sign out', async ({
  trefoil,
  model,
}) => {
  const remote = await protectedWorkshop();
  trefoil.cleanups.push(remote.close);
  const page = await trefoil.launch({
    servers: { work: remote.config },
    settings: allowing('work'),
    ...(await trefoil.keyring()),
  });
  await expect(page.getByText('work needs you to sign in')).toBeVisible();
  await trefoil.button('Servers').click();
  await trefoil.inspect('sign-in');
  await trefoil.button('Sign in').click();
  await expect.poll(trefoil.opened).toHaveLength(1);
  expect(await (await fetch(trefoil.opened()[0])).text()).toContain('go back to Trefoil');
  await expect(trefoil.button('Sign out')).toBeVisible();

  await trefoil.restart();
  await trefoil.turn('Add', use('mcp__work__add', { a: 1, b: 2 }));
  expect(resultsIn(model.last)[0].text).toBe('Sum: 3');
  expect(remote.issued.flatMap((token) => trefoil.filesHolding(token))).toEqual([]);
  await trefoil.button('Servers').click();
  await trefoil.button('Sign out').click();
  await expect(trefoil.button('Sign in')).toBeVisible();
});

test('a token inside a value is hidden, values are edited in the review, and one secret is replaced', async ({
  trefoil,
}) => {
  const server = trefoil.scripted({});
  const env = { W_HEADERS: '{"Authorization": "Bearer wk_first1"}', API_KEY: 'kept-key', SITE: 'acme' };
  const page = await trefoil.launch();
  await trefoil.button('Servers').click();
  await page.setViewportSize({ width: 720, height: 800 });
  await page.getByLabel('Command, URL or JSON').fill(JSON.stringify({ wiki: { ...server.config, env } }));
  await trefoil.button('Review').click();
  await trefoil.answer('Edit values');
  await trefoil.dialog.getByLabel('SITE').fill('harbour');
  await trefoil.inspect('review-values');
  await trefoil.answer('Done');
  await expect(trefoil.dialog).toContainText('SITE=harbour');
  await expect(trefoil.dialog).not.toContainText('wk_first1');
  await trefoil.answer('Add server');
  await expect.poll(() => server.starts().at(-1)?.env).toMatchObject({ ...env, SITE: 'harbour' });
  expect(trefoil.filesHolding('wk_first1')).toEqual([]);

  const card = page.getByRole('region', { name: 'wiki' });
  await trefoil.button('Replace secrets').click();
  await expect(trefoil.button('Replace and start')).toBeDisabled();
  await expect(card).toContainText('Connected');
  await card.getByLabel('Authorization').fill('wk_second2');
  await trefoil.inspect('replace-secrets');
  await trefoil.button('Replace and start').click();
  await expect
    .poll(() => server.starts().at(-1).env)
    .toMatchObject({ W_HEADERS: '{"Authorization": "Bearer wk_second2"}', API_KEY: 'kept-key' });
});
