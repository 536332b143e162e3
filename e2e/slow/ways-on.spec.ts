import { liveJob } from '../live/job.ts';
import { LIVE_SCRIPT } from '../live/script.ts';
import { gate, KEY, textOf, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { tool } from '../support/servers.ts';

test('the steps of the live test pass on the double', async ({ trefoil, model }) => {
  model.script(...LIVE_SCRIPT);
  await liveJob(trefoil, { key: KEY, address: model.url });
});

test('a call shows as it is written, and what Claude said before it is in sight while it waits', async ({
  trefoil,
  model,
}) => {
  await trefoil.launch({ servers: { files: trefoil.scripted({ tools: [tool('remove')] }).config } });
  const midway = gate();
  const [call] = use('mcp__files__remove', { path: 'a.txt', why: 'word '.repeat(40) }).calls;
  model.script(
    { thinking: 'a.txt has no backup, so deny this if you need it.', calls: [{ ...call, midway }] },
    'Done.',
  );
  await trefoil.send('Tidy up');
  await expect(trefoil.transcript).toContainText(/writing a call to remove… \d+ characters/);
  midway.open();
  await expect(trefoil.dialog).toBeVisible();
  await expect(trefoil.page.getByText('has no backup')).toBeInViewport();
  await trefoil.inspect('said-before-a-call');
  await trefoil.answer('Allow once');
  await trefoil.finished('Done.');
  await expect(trefoil.page.getByText('has no backup')).toBeHidden();
});

test('a refusal offers Edit and another model, which becomes the default only when asked', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch({ settings: {} });
  const decline = { stopReason: 'refusal' };
  model.script(decline, decline, 'Answered.');
  await trefoil.send('First wording');
  await expect(trefoil.button('Edit the message')).toBeVisible();
  await trefoil.inspect('declined');
  await trefoil.button('Edit the message').click();
  await page.keyboard.type(', improved');
  await page.keyboard.press('Enter');
  await expect.poll(() => model.requests.length).toBe(2);
  await trefoil.button('Try Claude Sonnet 5').click();
  await trefoil.finished('Answered.');
  expect([model.last.model, model.last.messages.map(textOf)]).toEqual([
    'claude-sonnet-5',
    ['First wording, improved'],
  ]);
  expect(trefoil.settings()).toEqual({});

  await trefoil.button(/^Model/).click();
  await page.getByRole('menuitem', { name: 'Start new chats with this choice' }).click();
  await expect.poll(() => trefoil.settings()).toEqual({ model: 'claude-sonnet-5' });
});

test('a new chat stays in the project, and one answer replaces a missing provider', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  await page.evaluate(async () => {
    const { value: projectId } = await window.trefoil.request('projects.create', { name: 'Trip' });
    await window.trefoil.request('projects.change', {
      projectId,
      change: { model: { provider: 'Work', id: 'claude-sonnet-5' } },
    });
  });
  await trefoil.button('Start a chat in Trip').click();
  await expect(page.getByText('used the provider “Work”')).toBeVisible();
  await trefoil.inspect('missing-provider');
  await trefoil.button(/^Use /).click();
  await trefoil.turn('One');
  await trefoil.send('/new');
  await expect(page.getByText('Reply 0 is done.')).toBeHidden();
  await trefoil.turn('Two');
  expect(JSON.stringify(model.last)).toMatch(/claude-sonnet-5".*Trip/);
});
