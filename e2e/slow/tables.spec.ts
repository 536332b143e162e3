import { existsSync, readFileSync } from 'node:fs';
import { resultsIn, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';

test('an untidy table of 100,000 rows is outlined, and Claude gets its exact totals', async ({
  trefoil,
  model,
}) => {
  const rows = Array.from(
    { length: 100_000 },
    (_, n) => `${String(n).padStart(6, '0')};${['Köln', 'Ulm'][n % 2]};1.000,0${1 + (n % 2)}`,
  );
  const page = await trefoil.launch();
  await trefoil.answerFileDialogs(
    trefoil.write('sales.csv', ['Sales;;', '', 'order;town;amount', ...rows].join('\r\n')),
  );
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(trefoil.button('Use every row')).toBeVisible();
  await trefoil.inspect('table-chip');

  await trefoil.turn('What did each town sell?', (request) => {
    const [name] = /sales_[\da-f]{8}/.exec(JSON.stringify(request));
    return use('trefoil_query', {
      sql: `SELECT town, sum(amount) AS total, min("order") AS first\nFROM ${name}\nGROUP BY town`,
    });
  });
  expect(resultsIn(model.last)[0].text).toMatch(/Köln \| 50000500 \| 000000\nUlm {2}\| 50001000 \| 000001/);
  expect(JSON.stringify(model.last.messages).length).toBeLessThan(2_500);
  await trefoil.openCards('trefoil_query');
  await expect(page.getByText('Query tables')).toBeVisible();
  await trefoil.inspect('table-query');
});

test('a caution takes one line until it is clicked, and Save and Copy take every row of a result', async ({
  trefoil,
}) => {
  const rows = Array.from({ length: 12_000 }, (_, n) => `${n},Tool ${n},3.${n % 12}`);
  const page = await trefoil.launch();
  const path = trefoil.write('tools.csv', ['id,name,python', ...rows].join('\n'));
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(trefoil.button(/Details/)).toBeVisible();
  await expect(page.getByText('would be the same')).toBeHidden();
  await trefoil.inspect('table-caution');
  await trefoil.button(/Details/).click();
  await expect(trefoil.dialog).toContainText('3.10 and 3.1 would be the same');
  await trefoil.inspect('table-details');
  await page.keyboard.press('Escape');

  await trefoil.turn('List them', (request) =>
    use('trefoil_query', { sql: `SELECT * FROM ${/tools_[\da-f]{8}/.exec(JSON.stringify(request))[0]}` }),
  );
  await trefoil.openCards('trefoil_query');
  await trefoil.button('Copy table').click();
  await expect
    .poll(async () => (await trefoil.inMain(({ clipboard }) => clipboard.readText())).split('\n').length)
    .toBe(12_001);
  const saved = `${path}.saved`;
  await trefoil.answerFileDialogs(saved);
  await trefoil.button('Save as CSV').click();
  await expect.poll(() => existsSync(saved)).toBe(true);
  expect(readFileSync(saved, 'utf8').trimEnd().split('\r\n').slice(1)).toEqual(rows);
  await trefoil.inspect('table-every-row');
});
