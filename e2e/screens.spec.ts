// Visits every screen in both themes, checks it with axe, and leaves a picture of it in test-results/screens.
import { join } from 'node:path';
import axe from 'axe-core';
import { use } from './model/double.ts';
import { expect, test } from './support/app.ts';
import { png, wav } from './support/media.ts';
import { answering, everything, filesystem, ROOT, sample, textResult } from './support/servers.ts';

async function inspect({ page }, name) {
  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.screenshot({ path: join(ROOT, `test-results/screens/${name}-${colorScheme}.png`) });
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ resultTypes: ['violations'], preload: false }),
    );
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(
        grave.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
        `${name}, ${colorScheme}`,
      )
      .toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

const ANSWER = `The budget holds: **480 euros** are left after the hotel.

| Item | Cost | Booked |
| --- | --- | --- |
| Hotel | 420 | Yes |
| Day trip to Sintra | 65 | Not yet |

\`\`\`python
left = budget - sum(item.cost for item in booked)  # 480
\`\`\``;

test('first run, settings and servers', async ({ trefoil }) => {
  const page = await trefoil.launch({ env: { ANTHROPIC_API_KEY: undefined } });
  await page.getByLabel('API key').fill('wrong');
  await trefoil.button('Continue').click();
  await expect(page.getByRole('alert')).toBeVisible();
  await inspect(trefoil, 'welcome');
  await trefoil.button('Skip for now').click();
  await inspect(trefoil, 'empty');

  const broken = trefoil.scripted({ stderr: 'Error: DATABASE_URL is not set\n', exit: 1 });
  trefoil.configure({
    servers: { notebook: sample, postgres: broken.entry },
    settings: {
      folders: ['~/projects'],
      permissions: {
        allow: ['mcp__notebook__search_notes', '*'],
        deny: ['mcp__postgres__drop_*'],
        trustedServers: ['notebook'],
      },
    },
  });
  await trefoil.button('Servers').click();
  await trefoil.button('Tools 4').click();
  await expect(page.getByText('DATABASE_URL')).toBeVisible();
  await inspect(trefoil, 'servers');
  await trefoil.button('Settings').click();
  await inspect(trefoil, 'settings');
});

test('a chat, its menus and its panel', async ({ trefoil, model }) => {
  trefoil.write('project/trips/lisbon-receipts.csv', 'item,cost\nhotel,420\n');
  const project = join(trefoil.folder, 'project');
  const page = await trefoil.launch({
    servers: { notebook: sample, files: filesystem(project) },
    settings: { folders: [project], permissions: { defaultMode: 'default', allow: ['mcp__notebook'] } },
  });
  await trefoil.turn('Release notes for 4.2');
  await trefoil.button('New chat').click();
  model.script(
    {
      text: 'I’ll check what else the notebook says about it.',
      ...use('mcp__notebook__search_notes', { query: 'Sintra' }),
    },
    ANSWER,
  );
  await trefoil.button('Attach').click();
  await page.keyboard.type('lisbon');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('Sintra');
  await inspect(trefoil, 'attach');
  await page.keyboard.press('Enter');
  await trefoil.send('Does the Lisbon budget still hold?');
  await trefoil.finished('480 euros');
  await expect(page.locator('.token').first()).toBeVisible();
  await trefoil.button(/^Context/).click();
  await trefoil.composer.fill('Now compare it with @lisb');
  await expect(trefoil.option(/receipts/)).toBeVisible();
  await inspect(trefoil, 'chat');
  await trefoil.button('Close the panel').click();

  await trefoil.composer.fill('/');
  await inspect(trefoil, 'commands');
  await trefoil.composer.fill('/mcp__notebook__draft_note cats ');
  await trefoil.button(/^Permission mode/).click();
  await inspect(trefoil, 'modes');
  await page.getByRole('menuitemradio', { name: 'Allow safe tools' }).click();
  await inspect(trefoil, 'trust');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('note');
  await expect(trefoil.option(/search_notes/)).toBeVisible();
  await inspect(trefoil, 'palette');
  await trefoil.option(/draft_note/).click();
  await inspect(trefoil, 'prompt-form');
  await page.keyboard.press('Escape');

  await trefoil.turn(
    'Add a line',
    use('mcp__notebook__write_note', { title: 'Trip to Lisbon', text: 'Pack a raincoat.' }),
  );
  await trefoil.button('changed since').click();
  await expect(trefoil.dialog).toContainText('raincoat');
  await inspect(trefoil, 'difference');
});

test('questions', async ({ trefoil, model }) => {
  const page = await trefoil.launch({
    servers: { notebook: sample, everything },
    settings: { permissions: { allow: ['mcp__everything'] } },
  });
  model.script(
    {
      text: 'I’ll remove that recipe.',
      ...use('mcp__notebook__delete_note', { name: 'sourdough\u200b-recipe' }),
    },
    use('mcp__everything__trigger-elicitation-request'),
    use('mcp__everything__trigger-url-elicitation', {
      url: 'https://login.example.com.account.test/connect?flow=8f2c',
    }),
    use('mcp__everything__trigger-sampling-request', { prompt: 'Name this trip' }),
  );
  await trefoil.send('Clean up my notes');
  await expect(trefoil.dialog).toBeVisible();
  await inspect(trefoil, 'approval');
  await trefoil.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(720, 600));
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(720);
  await inspect(trefoil, 'approval-narrow');
  await trefoil.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1200, 820));
  await trefoil.answer('Deny');
  await trefoil.answer('Submit');
  await inspect(trefoil, 'form');
  await trefoil.answer('Decline');
  await expect(trefoil.button('Open in browser')).toBeVisible();
  await inspect(trefoil, 'browser-step');
  await trefoil.answer('Cancel');
  await expect(trefoil.dialog).toContainText('Name this trip');
  await inspect(trefoil, 'sampling');
});

test('results', async ({ trefoil }) => {
  const rows = [
    { email: 'ada@example.com', accounts: 2 },
    { email: 'lin@example.com', accounts: 3 },
  ];
  const content = [
    { type: 'image', mimeType: 'image/png', data: png(240, 70) },
    { type: 'audio', mimeType: 'audio/wav', data: wav() },
    { type: 'resource_link', uri: 'db://report', name: 'report.pdf' },
  ];
  const postgres = trefoil.scripted({
    tools: [
      answering('dump', textResult('row of data\n'.repeat(9_000))),
      answering('chart', { content }),
      answering('query', { content: [], structuredContent: { rows } }),
    ],
  });
  const page = await trefoil.launch({
    servers: { postgres: postgres.entry },
    settings: { permissions: { defaultMode: 'bypassPermissions' } },
  });
  await trefoil.turn(
    'Look for duplicates',
    use('mcp__postgres__dump'),
    use('mcp__postgres__chart'),
    use('mcp__postgres__query', { sql: 'select lower(email), count(*) from users' }),
  );
  await inspect(trefoil, 'results');
  await trefoil.card('query').getByRole('button').click();
  await trefoil.button('Compare what was sent and received').click();
  await page.getByText('Claude received').scrollIntoViewIfNeeded();
  await inspect(trefoil, 'result-open');
  await trefoil.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(720, 600));
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(720);
  await inspect(trefoil, 'chat-narrow');
});
