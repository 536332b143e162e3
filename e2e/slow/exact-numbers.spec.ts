import { expect, test } from '../support/app.ts';
import { ledger } from '../support/servers.ts';

test('a long id is shown, edited and sent with every digit', async ({ trefoil, model }) => {
  const page = await trefoil.launch({ servers: { s: ledger } });
  model.script(
    { calls: [{ name: 'mcp__s__confirm', json: '{"id":1234567890123456781,"far":[1e400]}' }] },
    'Done.',
  );
  await trefoil.send('Go');
  await expect(trefoil.dialog).toContainText('1234567890123456781');
  await trefoil.more('Edit arguments');
  const id = page.getByLabel(/^id/);
  await expect(id).toHaveValue('1234567890123456781');
  await id.fill('1234567890123456782');
  await trefoil.answer('Edit as JSON');
  await expect(page.getByLabel('Arguments as JSON')).toHaveValue(/"id": 1234567890123456782,[^]* 1e400\n/);
  await trefoil.answer('Allow once');

  await expect(trefoil.dialog).toContainText('Which?');
  await expect(id).toHaveValue('1234567890123456789');
  await trefoil.answer('Submit');
  await expect(page.getByText('Done.', { exact: true })).toBeVisible();
  expect(model.lastText).toContain('"input":{"id":1234567890123456781,"far":[1e400]}');
  await trefoil.card('confirm').getByRole('button').first().click();
  await expect(page.getByRole('group', { name: 'Arguments' })).toContainText('1234567890123456782');
  await expect(page.getByRole('group', { name: 'Structured result' })).toHaveText(
    'id 1234567890123456789rate 0.12345678901234567890123far 1e400',
  );
});
