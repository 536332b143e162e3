import { expect, test } from '../support/app.ts';
import { sample, tool } from '../support/servers.ts';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" fill="#2f6fde"/><circle cx="4" cy="4" r="2" fill="#fff"/></svg>',
)}`;
const TEXT = { type: 'object', properties: { words: { type: 'string' } }, required: ['words'] };

async function inspectNarrow(trefoil, name) {
  await trefoil.page.setViewportSize({ width: 720, height: 800 });
  await trefoil.inspect(`${name}-narrow`);
  await trefoil.page.setViewportSize({ width: 1200, height: 800 });
}

test('an author runs a tool on its card, under the rules, and reads the exchange in the log', async ({
  trefoil,
}) => {
  const server = trefoil.scripted({
    serverInfo: { title: 'Echo Chamber', description: 'Says things back.', icons: [{ src: ICON }] },
    tools: [
      tool('echo', { title: 'Echo', description: 'Repeats its words.', inputSchema: TEXT }),
      tool('hang', { does: { hang: true }, outputSchema: TEXT }),
      tool('wipe'),
    ],
    stderr: Array.from({ length: 1_200 }, (_, index) => `line ${index}\n`).join(''),
  });
  const page = await trefoil.launch({
    servers: { mine: server.config },
    settings: { permissions: { allow: ['mcp__mine__hang'], deny: ['mcp__mine__wipe'] } },
  });
  await trefoil.button('Servers').click();
  const card = page.getByRole('region', { name: 'mine' });
  await expect(card.getByRole('heading')).toHaveText('Echo Chamber mine');
  await expect(card.locator('img')).toHaveJSProperty('complete', true);
  await trefoil.inspect('one-server');
  await trefoil.button('Tools 3').click();
  const row = (name) => card.getByRole('listitem').filter({ hasText: name });
  const run = (name) => row(name).getByRole('button', { name: /^Run/ }).click();

  await row('echo').getByRole('button').click();
  await expect(card.getByRole('group', { name: 'Input schema' })).toContainText('"words"');
  await card.getByLabel('words').fill('marmalade');
  await run('echo');
  await trefoil.answer('Details');
  await expect(trefoil.dialog).toContainText('calls itself Echo Chamber');
  await trefoil.inspect('tool-approval');
  await trefoil.answer('Allow once');
  await expect(card.getByRole('group', { name: 'Result of echo' })).toContainText('marmalade');
  await trefoil.button('Back to chat').click();
  await expect(trefoil.transcript).not.toContainText('marmalade');
  await trefoil.button('Servers').click();
  await trefoil.button('Tools 3').click();
  await trefoil.button('Run again').click();
  await trefoil.answer('Allow once');
  await expect
    .poll(() => server.received('tools/call').map((call) => call.arguments.words))
    .toEqual(['marmalade', 'marmalade']);
  await trefoil.inspect('tool-run');
  await inspectNarrow(trefoil, 'tool-run');

  await row('hang').getByRole('button').click();
  await expect(row('hang').getByRole('group', { name: 'Output schema' })).toContainText('"words"');
  await run('hang');
  await expect.poll(() => server.received('tools/call')).toHaveLength(3);
  await trefoil.button('Cancel call').click();
  await expect.poll(() => server.received('notifications/cancelled')).not.toEqual([]);
  await row('wipe').getByRole('button').click();
  await run('wipe');
  await expect(row('wipe').getByRole('status')).toContainText('Denied by the rule');
  expect(server.received('tools/call')).toHaveLength(3);
  await expect(page.getByRole('complementary', { name: 'Sidebar' })).not.toContainText('echo');

  await trefoil.button('Log').click();
  const log = page.getByRole('group', { name: 'Log of mine' });
  await expect(log.getByText('No answer')).toBeInViewport();
  await page.getByLabel('Search the log').fill('#');
  await expect(log).toContainText(/tools\/call #\d+.*marmalade.*Answered in \d+ ms.*marmalade/);
  await trefoil.inspect('server-log');
  await inspectNarrow(trefoil, 'server-log');

  await trefoil.restart();
  await expect.poll(() => trefoil.filesHolding('marmalade').filter((path) => /blobs/.test(path))).toEqual([]);
  await trefoil.button('Activity').click();
  const echoes = trefoil.page.getByRole('row').filter({ hasText: 'marmalade' });
  await expect(echoes).toHaveText([/Servers screen/, /Servers screen/]);
  await echoes.first().getByRole('button').first().click();
  await trefoil.button('Erase these values…').click();
  await trefoil.button('Erase').click();
  await expect(echoes).toHaveCount(1);
});

test('many servers fold into one row, and one in trouble keeps its own', async ({ trefoil }) => {
  const names = ['calendar', 'docs', 'drive', 'files', 'github', 'jira', 'linear', 'mail', 'notes', 'slack'];
  const page = await trefoil.launch({
    servers: {
      postgres: { command: 'no-such-program' },
      ...Object.fromEntries(names.map((name) => [name, sample])),
      weather: { ...sample, disabled: true },
    },
  });
  await expect(page.getByRole('list', { name: 'Server status' }).getByRole('listitem')).toHaveText([
    '10 connected',
    /postgres.*Failed/,
  ]);
  await trefoil.button('Servers').click();
  await trefoil.inspect('many-servers');
  await inspectNarrow(trefoil, 'many-servers');
});

test('a missing uvx says how to get it, and Try again finds it once it is installed', async ({ trefoil }) => {
  test.skip(process.platform === 'win32', 'Windows has no login shell');
  const { command, args } = trefoil.scripted({}).config;
  const page = await trefoil.launch({
    servers: { py: { command: 'uvx', args } },
    env: { PATH: '/usr/bin:/bin' },
  });
  await trefoil.button(/^Servers/).click();
  await expect(page.getByRole('main')).toContainText(/uvx.*install/is);
  trefoil.write('uv/uvx', `#!/bin/sh\nexec '${command}' "$@"\n`, 0o755);
  trefoil.write('.profile', `PATH="$PATH:${trefoil.folder}/uv"\n`);
  await trefoil.button('Try again').click();
  await expect(page.getByRole('main')).toContainText('Connected');
});
