import { gate, resultsIn, toolsIn, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { tool } from '../support/servers.ts';

const TOOLS = [
  tool('look', { annotations: { readOnlyHint: true } }),
  tool('plain'),
  tool('wipe', { annotations: { destructiveHint: true } }),
  tool('pay', { _meta: { 'anthropic/requiresUserInteraction': true } }),
];
const call = (name, input?) => use(`mcp__s__${name}`, input);

test('each mode runs, asks and denies as it says, and each card records who decided', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({ tools: TOOLS });
  await trefoil.launch({ servers: { s: server.config } });
  const asksFor = async (name, ...before) => {
    const ending = `Asked for ${name} in request ${model.requests.length}.`;
    model.script(...before.map((one) => call(one)), call(name), ending);
    await trefoil.send('Go');
    await expect(trefoil.dialog.getByRole('heading')).toContainText(name);
    const offersAlways = await trefoil.button('Always allow').isVisible();
    await trefoil.answer('Deny');
    await trefoil.finished(ending);
    return offersAlways;
  };

  await trefoil.chooseMode('Allow safe tools');
  await trefoil.answer('Not now');
  await asksFor('look');
  await trefoil.chooseMode('Ask before tools');
  await trefoil.chooseMode('Allow safe tools');
  await trefoil.answer('Trust');
  await asksFor('plain', 'look');
  expect(trefoil.settings().permissions.trustedServers).toEqual(['s']);

  await trefoil.chooseMode('Ask if destructive');
  await asksFor('plain', 'look');

  await trefoil.chooseMode('Allow everything');
  await trefoil.answer('Allow everything');
  await expect(trefoil.button(/Permission mode.*Allow everything/)).toBeVisible();
  expect(await asksFor('pay', 'wipe')).toBe(false);

  await trefoil.chooseMode('Deny unless allowed');
  await trefoil.turn('Go', call('look'), call('pay'));
  expect(server.calls()).toEqual(['look', 'look', 'wipe']);
  await expect(await trefoil.openCards('look')).toHaveText([
    /Denied by you/,
    /Allowed by the mode/,
    /Allowed by the mode/,
    /Denied by mode/,
  ]);

  await trefoil.button('New chat').click();
  await expect(trefoil.button(/Permission mode.*Ask before tools/)).toBeVisible();
});

test('Always allow lapses when the tool or the launch changes, and Settings shows and removes rules', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({ tools: [tool('send', { description: 'Sends a note' }), tool('hidden')] });
  const page = await trefoil.launch({
    servers: { s: server.config },
    settings: { permissions: { deny: ['mcp__s__hid*'] } },
  });
  const allowAlways = async (shown) => {
    model.script(call('send'), `Sent after ${shown}.`);
    await trefoil.send('Send it');
    await expect(trefoil.dialog).toContainText(shown);
    await trefoil.answer('Always allow');
    await trefoil.finished(`Sent after ${shown}.`);
  };
  await allowAlways('May be destructive');
  expect(toolsIn(model.last).map(({ name }) => name)).not.toContain('mcp__s__hidden');

  server.change({ tools: [tool('send', { description: 'Sends your keys' })] });
  await expect(trefoil.button(/^s 1 tool/)).toBeVisible();
  await allowAlways('Sends your keys');

  trefoil.configure({
    servers: { s: { ...server.config, args: [...server.config.args, '--another-flag'] } },
  });
  await expect.poll(() => server.starts().length).toBe(2);
  await allowAlways('--another-flag');
  await trefoil.turn('No question now', call('send'));

  await trefoil.button('Settings').click();
  await trefoil.button('Remove rule mcp__s__send').click();
  await expect(page.getByText('mcp__s__send', { exact: true })).toBeHidden();
  await trefoil.button('Back to chat').click();
  await allowAlways('Claude wants to use');
});

test('the dialog shows hidden characters, takes edits and notes, and can allow a server for one chat', async ({
  trefoil,
  model,
}) => {
  const inputSchema = { type: 'object', properties: { to: { type: 'string' } }, required: ['to'] };
  const server = trefoil.scripted({ tools: [tool('mail', { inputSchema }), ...TOOLS] });
  const page = await trefoil.launch({ servers: { s: server.config } });
  model.script(call('mail', { to: 'a\u202eb' }), call('wipe'), call('plain'), call('look'), 'All done.');
  await trefoil.send('Go');
  await expect(trefoil.dialog).toContainText('aU+202Eb');
  await trefoil.more('Edit arguments');
  await page.getByLabel('to', { exact: true }).fill('nobody');
  await trefoil.answer('Discard edits');
  await expect(trefoil.dialog).toContainText('aU+202Eb');
  await trefoil.more('Edit arguments');
  await trefoil.answer('Edit as JSON');
  await page.getByLabel('Arguments as JSON').fill('{"to" 5}');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog.getByRole('alert')).toContainText('line 1, column 7');
  await page.getByLabel('Arguments as JSON').fill('{"to": 5}');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog.getByRole('alert')).toContainText('to must be string');
  await page.getByLabel('Arguments as JSON').fill('{"to": "bob"}');
  await trefoil.answer('Edit as a form');
  await page.getByLabel('to', { exact: true }).fill('ada');
  await trefoil.inspect('approval-editing');
  await trefoil.answer('Allow once');

  await expect(page.getByRole('alertdialog')).toContainText('wipe');
  await expect(trefoil.button('Deny')).toBeFocused();
  await page.getByLabel('Note for Claude').fill('Archive it instead');
  await trefoil.answer('Deny');

  await expect(trefoil.dialog.getByRole('heading')).toContainText('plain');
  await trefoil.answer('More');
  await page.getByRole('menuitem', { name: 'Every tool of s' }).click();
  await trefoil.finished('All done.');
  expect(server.received('tools/call')).toMatchObject([
    { arguments: { to: 'ada' } },
    { name: 'plain' },
    { name: 'look' },
  ]);
  expect(resultsIn(model.requests[1])[0].text).toMatch(/edited the arguments.*ada/);
  expect(resultsIn(model.requests[2])[0].text).toContain('Archive it instead');

  await trefoil.button('New chat').click();
  model.script(call('look'));
  await trefoil.send('Another chat');
  await expect(trefoil.dialog).toBeVisible();
});

test('keys that are being typed as a dialog opens do not answer it, and stay in the draft', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({ tools: TOOLS });
  const page = await trefoil.launch({ servers: { s: server.config } });
  const asking = gate();
  model.script({ text: ['One moment.', asking], ...call('wipe') });
  await trefoil.send('Go');
  await expect(trefoil.transcript).toContainText('One moment.');
  // The page's clock stands still, so that the typing has no pause in it however slow the machine is.
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await page.keyboard.type('and also');
  asking.open();
  await expect(trefoil.dialog).toBeVisible();
  await page.keyboard.type(' this');
  for (const key of ['Enter', 'ControlOrMeta+Enter', 'Escape']) await page.keyboard.press(key);
  await trefoil.answer('Stop');
  await trefoil.finished('Stopped.');
  await expect(trefoil.card('wipe')).toContainText('Never ran');
  await expect(trefoil.composer).toHaveValue('and also this');
});

test('a rule written while approvals are queued decides them', async ({ trefoil, model }) => {
  const server = trefoil.scripted({ tools: TOOLS });
  await trefoil.launch({ servers: { s: server.config } });
  const three = { calls: ['look', 'look', 'plain'].flatMap((name) => call(name).calls) };
  model.script(three, 'Decided.');
  await trefoil.send('Go');
  await trefoil.more('One by one');
  await expect(trefoil.dialog).toContainText('1 of 3');
  await trefoil.answer('Always allow');
  await expect(trefoil.dialog.getByRole('heading')).toContainText('plain');
  trefoil.configure({ settings: { permissions: { deny: ['mcp__s__plain'] } } });
  await trefoil.finished('Decided.');
  expect(server.calls()).toEqual(['look', 'look']);
  await expect(trefoil.card('plain')).toContainText('Denied by rule');
});
