import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { scripted, tool } from '../support/servers.ts';

const FORM = { message: 'Refund it?', requestedSchema: { type: 'object', properties: {} } };
const TOOLS = [
  tool('read', { title: 'Read ticket', annotations: { readOnlyHint: true } }),
  tool('delete', { title: 'Delete ticket' }),
  tool('refund', { title: 'Refund', does: { ask: FORM } }),
  tool('mail', { title: 'Send mail' }),
];

test('Activity accounts for every call, filters, saves, and leads to a call in another branch', async ({
  trefoil,
  model,
}) => {
  const desk = scripted(trefoil.folder, { tools: TOOLS });
  const page = await trefoil.launch({
    servers: { desk: desk.config },
    settings: { permissions: { allow: ['mcp__desk'], deny: ['mcp__desk__mail(to:audit*)'] } },
  });
  const table = page.getByRole('table', { name: 'Calls' });
  const row = (text) => table.getByRole('row').filter({ hasText: text });
  await trefoil.button('Activity').click();
  await expect(page.getByText('No tool has changed anything yet.')).toBeVisible();
  await page.keyboard.press('Escape');

  model.script(
    ...[1, 2, 3].map((id) => use('mcp__desk__read', { id })),
    ...[103, 109, 117].map((id) => use('mcp__desk__delete', { id })),
    use('mcp__desk__refund', { id: 105 }),
    use('mcp__desk__mail', { to: 'audit@example.test' }),
    'Triaged.',
  );
  await trefoil.send('Ticket triage');
  await trefoil.answer('Submit');
  await trefoil.finished('Triaged.');

  await trefoil.inMain(
    (_, path) => {
      const sqlite = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout: 10_000 });
      const first = sqlite.prepare('SELECT id AS callId, entry_id AS entryId FROM calls ORDER BY at').get();
      const source = { ...first, name: 'a result of Read ticket' };
      sqlite
        .prepare("UPDATE calls SET body = json_set(body, '$.strangers', json(?)) WHERE state = 'denied'")
        .run(JSON.stringify([{ kind: 'address', text: 'audit@example.test', argument: 'to', source }]));
      sqlite.close();
    },
    join(trefoil.home, 'trefoil.db'),
  );
  await trefoil.pick('activity', /Show activity/);
  await expect(row('Refund')).toContainText('You answered a form');
  await expect(row('audit@example.test')).toContainText('Denied by your rule');
  await expect(row('Send mail')).toContainText('It first appears in a result of Read ticket.');
  await expect(row('Read ticket desk')).toHaveCount(0);
  await trefoil.button(/^Delete ticket, 3 times/).press('Enter');
  await expect(row('Delete ticket')).toHaveCount(4);
  await trefoil.button(/^Refund/).press('Enter');
  await expect(row('Called by the model')).toContainText('105');
  await trefoil.inspect('activity');
  await page.setViewportSize({ width: 720, height: 620 });
  await trefoil.inspect('activity-narrow');

  await trefoil.button('Everything').click();
  const path = join(trefoil.folder, 'activity.csv');
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Save as CSV').click();
  const finished = () => readFileSync(path, 'utf8').match(/,Finished,/g);
  await expect(() => expect(finished()).toHaveLength(desk.calls().length)).toPass();
  await page.getByLabel('Days').selectOption('Yesterday');
  await trefoil.button('Clear the filters').click();

  await trefoil.button('Back to chat').click();
  await trefoil.button('Edit').click();
  model.script('Nothing to do.');
  await page.keyboard.type(' again');
  await page.keyboard.press('Enter');
  await trefoil.finished('Nothing to do.');
  await trefoil.button('Activity').click();
  await page.getByLabel('Search activity').fill('read 2');
  await expect(row('Read ticket')).toHaveCount(1);
  await trefoil.button(/In another branch/, row('Read ticket')).click();
  await expect(trefoil.card('read').filter({ hasText: 'Allowed by the rule' })).toBeInViewport();
});
