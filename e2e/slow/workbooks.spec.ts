import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { openInLibreOffice } from '../support/workbooks.ts';

async function save(trefoil, path) {
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Save as Excel').last().click();
  await expect.poll(() => existsSync(path)).toBe(true);
  return openInLibreOffice(path);
}

async function query(trefoil, sql) {
  const path = trefoil.write('tools.csv', 'id,name\n1,Saw\n2,Drill');
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(trefoil.button(/tools\.csv/).first()).toBeVisible();
  await trefoil.turn('List them', use('trefoil_query', { sql }));
  await trefoil.openCards('trefoil_query');
  return join(dirname(path), 'table.xlsx');
}

const counting = (last) => `WITH c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ${last})`;

test('a Markdown table is saved as Excel in the order shown', async ({ trefoil, model }) => {
  await trefoil.launch();
  model.script(
    '| Code | Share | Cost |\n|-|-|-|\n| **007** | 12.5% | 10<sup>6</sup> |\n| =A1 | 3.0% | ~~500~~ 450 |',
  );
  await trefoil.send('Shares?');
  await trefoil.finished('3.0%');
  await trefoil.button('Share').click();
  expect(await save(trefoil, join(dirname(trefoil.write('here', '')), 'table.xlsx'))).toEqual([
    ['Code', 'Share', 'Cost'],
    ['=A1', ['percentage', 0.03, '3.0%'], '~~500~~ 450'],
    ['007', ['percentage', 0.125, '12.5%'], '10^6'],
  ]);
  await trefoil.inspect('table-excel');
});

test('Save as Excel takes every row of a result', async ({ trefoil }) => {
  await trefoil.launch();
  const path = await query(trefoil, `${counting(12_000)} SELECT n, '' || n AS code FROM c`);
  expect((await save(trefoil, path)).slice(1)).toEqual(
    Array.from({ length: 12_000 }, (_, n) => [['float', n + 1, `${n + 1}`], `${n + 1}`]),
  );
});

test('a result that Excel cannot hold is refused, and leaves no file', async ({ trefoil }) => {
  const page = await trefoil.launch();
  const path = await query(trefoil, `${counting(1_048_576)} SELECT n FROM c`);
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Save as Excel').click();
  await expect(page.getByText('A sheet holds at most 1,048,575 rows')).toBeVisible({ timeout: 30_000 });
  expect(readdirSync(dirname(path)).filter((name) => name.includes('xlsx'))).toEqual([]);
});

test('a short result keeps the query’s types, and the order shown', async ({ trefoil }) => {
  await trefoil.launch();
  const path = await query(trefoil, `SELECT 2 AS rank, '12' AS code UNION ALL SELECT 1.234, NULL`);
  await trefoil.button('rank').click();
  expect((await save(trefoil, path)).slice(1)).toEqual([
    [['float', 1.234, '1.234']],
    [['float', 2, '2'], '12'],
  ]);
});
