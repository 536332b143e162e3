// Visits the screens that no other test inspects.
import { join } from 'node:path';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { png, wav } from '../support/media.ts';
import { answering, everything, filesystem, sample, textResult } from '../support/servers.ts';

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
  await trefoil.inspect('welcome');
  await trefoil.button('Skip for now').click();
  await trefoil.inspect('empty');

  const broken = trefoil.scripted({ stderr: 'Error: DATABASE_URL is not set\n', exit: 1 });
  trefoil.configure({
    servers: { notebook: sample, postgres: broken.config },
    settings: {
      folders: ['~/projects'],
      permissions: {
        allow: ['mcp__notebook__search_notes', '*'],
        deny: ['mcp__postgres__drop_*'],
        trustedServers: ['notebook'],
      },
    },
  });
  // The servers' rows push the button up as they appear, and a click at that moment is lost.
  await expect(trefoil.button('postgres Failed')).toBeVisible();
  await trefoil.button('Servers').click();
  await trefoil.button('Tools 4').click();
  await expect(page.getByText('DATABASE_URL')).toBeVisible();
  await trefoil.inspect('servers');
  await trefoil.button('Settings').click();
  await trefoil.inspect('settings');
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
  await trefoil.inspect('attach');
  await page.keyboard.press('Enter');
  await trefoil.send('Does the Lisbon budget still hold?');
  await trefoil.finished('480 euros');
  await expect(page.locator('.token').first()).toBeVisible();
  await trefoil.openContext();
  await trefoil.composer.fill('Now compare it with @lisb');
  await expect(trefoil.option(/receipts/)).toBeVisible();
  await trefoil.inspect('chat');
  await trefoil.button('Close the panel').click();

  await trefoil.composer.fill('/');
  await trefoil.inspect('commands');
  await trefoil.composer.fill('/mcp__notebook__draft_note cats ');
  await trefoil.button(/^Permission mode/).click();
  await trefoil.inspect('modes');
  await page.getByRole('menuitemradio', { name: 'Allow safe tools' }).click();
  await trefoil.inspect('trust');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('note');
  await expect(trefoil.option(/^search_notes/)).toBeVisible();
  await trefoil.inspect('palette');
  await trefoil.option(/draft_note/).click();
  await trefoil.inspect('prompt-form');
  await page.keyboard.press('Escape');

  await trefoil.turn(
    'Add a line',
    use('mcp__notebook__write_note', { title: 'Trip to Lisbon', text: 'Pack a raincoat.' }),
  );
  await trefoil.button('changed since').click();
  await expect(trefoil.dialog).toContainText('raincoat');
  await trefoil.inspect('difference');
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
  await trefoil.inspect('approval');
  await trefoil.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(720, 600));
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(720);
  await trefoil.inspect('approval-narrow');
  await trefoil.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1200, 820));
  await trefoil.answer('Deny');
  await trefoil.answer('Submit');
  await trefoil.inspect('form');
  await trefoil.answer('Decline');
  await expect(trefoil.button('Open in browser')).toBeVisible();
  await trefoil.inspect('browser-step');
  await trefoil.answer('Cancel');
  await expect(trefoil.dialog).toContainText('Name this trip');
  await trefoil.inspect('sampling');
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
    servers: { postgres: postgres.config },
    settings: { permissions: { defaultMode: 'bypassPermissions' } },
  });
  await trefoil.turn(
    'Look for duplicates',
    use('mcp__postgres__dump'),
    use('mcp__postgres__chart'),
    use('mcp__postgres__query', { sql: 'select lower(email), count(*) from users' }),
  );
  await trefoil.inspect('results');
  await trefoil.card('query').getByRole('button').click();
  await trefoil.button('Compare what was sent and received').click();
  await page.getByText('Claude received').scrollIntoViewIfNeeded();
  await trefoil.inspect('result-open');
  await trefoil.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(720, 600));
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(720);
  await trefoil.inspect('chat-narrow');
});
