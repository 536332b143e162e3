import { resultsIn, run } from './model/double.ts';
import { expect, test } from './support/app.ts';
import { expectWallsToHold } from './support/scripts.ts';
import { answering, textResult, tool } from './support/servers.ts';

const TICKETS = textResult(
  JSON.stringify(Array.from({ length: 40 }, (_, id) => ({ id, spam: id % 10 === 0 }))),
);

test('a script reads, asks with one table, and ends in a file', async ({ trefoil, model }) => {
  const server = trefoil.scripted({
    tools: [
      answering('list', TICKETS, { title: 'List tickets', annotations: { readOnlyHint: true } }),
      tool('remove', { title: 'Delete ticket', annotations: { destructiveHint: true } }),
      tool('tag', { title: 'Tag ticket', annotations: { destructiveHint: false } }),
    ],
  });
  const page = await trefoil.launch({
    servers: { desk: server.config },
    settings: { permissions: { allow: ['mcp__desk__list'] } },
  });
  const code = `const { data } = await tools.mcp__desk__list();
const spam = data.filter((one) => one.spam);
const fates = await Promise.allSettled(spam.map(({ id }) => tools.mcp__desk__remove({ id })));
for (const { id } of data.slice(1, 26)) await tools.mcp__desk__tag({ id });
await files.write('spam.csv', 'id,fate\\n' + spam.map(({ id }, at) => id + ',' + fates[at].status).join('\\n'));
console.log(spam.length, 'were spam');`;
  model.script(run(code, 'Clear out the spam'), 'Three are gone.');
  await trefoil.send('Clear the spam');
  await expect(trefoil.dialog).toContainText('Delete ticket, 4 times');
  await page.getByLabel('Allow call 2').uncheck();
  await trefoil.inspect('script-table');
  await trefoil.answer('Allow 3, deny 1');
  await expect(trefoil.dialog).toContainText('Tag ticket');
  await trefoil.answer('Allow for this script');
  await trefoil.finished('Three are gone.');
  expect(resultsIn(model.last)[0].text).toContain('denied: mcp__desk__remove {"id":10}');

  const card = trefoil.card('trefoil_run');
  await expect(card).toContainText('Delete ticket 4 times (1 denied) · Tag ticket 25 times · List tickets');
  await trefoil.inspect('script-done');
  await trefoil.button(/Clear out the spam/).click();
  await expect(card).toContainText('4 were spam');
  await expect(card).toContainText('1 to 20 of 31');
  await trefoil.button('Later calls').click();
  await expect(card.getByRole('group', { name: 'Tool call trefoil_file' })).toBeVisible();
  await trefoil.inspect('script-open');
  await trefoil.button(/^spam\.csv Version 1/).click();
  await expect(page.getByRole('cell', { name: 'rejected' })).toBeVisible();
});

test('no way out of a script reaches a server or a file, and nothing outlives it', async ({
  trefoil,
  model,
}) => {
  await trefoil.launch();
  await expectWallsToHold(trefoil, model);
});
