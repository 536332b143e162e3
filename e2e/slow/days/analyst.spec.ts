import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { strFromU8, unzipSync } from 'fflate';
import { resultsIn, run, use } from '../../model/double.ts';
import { expect, test } from '../../support/app.ts';
import { saveFile } from '../../support/scripts.ts';
import { answering, textResult } from '../../support/servers.ts';

const REGIONS = ['APAC', 'APAC', 'APAC', 'EMEA', 'EMEA', 'Americas'];
const CUSTOMERS = Array.from({ length: 60 }, (_, id) => ({ id, region: REGIONS[id % 6] }));

/** With a title above its header, and a total below its rows. */
async function messyOrders() {
  const workbook = new ExcelJS.Workbook();
  const orders = Array.from({ length: 3_000 }, (_, n) => [`A-${n}`, n % 60, 100 + (n % 6) * 10]);
  const total = { formula: 'SUM(C4:C3003)', result: 375_000 };
  workbook
    .addWorksheet('Orders')
    .addRows([
      ['Orders, fourth quarter'],
      [],
      ['order', 'customer', 'amount'],
      ...orders,
      ['Total', null, total],
    ]);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

const joining = (table) => `import ExcelJS from 'exceljs';
const { data } = await tools.mcp__crm__customers();
const regionOf = new Map(data.map(({ id, region }) => [id, region]));
const byRegion = Map.groupBy(await query('SELECT customer, amount FROM ${table}'), ({ customer }) => regionOf.get(customer));
const rows = [...byRegion].map(([region, orders]) => [region, orders.reduce((sum, { amount }) => sum + amount, 0)]);
const workbook = new ExcelJS.Workbook();
workbook.addWorksheet('Revenue').addRows([['region', 'revenue'], ...rows]);
await files.write('revenue.xlsx', await workbook.xlsx.writeBuffer());
console.log(rows.join(' '));`;

const chartOf = (table) => ({
  data: { name: table },
  mark: 'bar',
  height: 130,
  encoding: {
    y: { field: 'region', sort: '-x', title: null },
    x: { field: 'revenue', type: 'quantitative', title: null },
  },
});

const reportOn = (table) => `# The fourth quarter

Revenue was **$375,000**, from 3,000 orders. APAC brought in 44% of it, and the Americas had the largest orders.

\`\`\`vega-lite
${JSON.stringify(chartOf(table))}
\`\`\`

## What to watch

Only ten customers are in the Americas, so losing one would show.`;

const tableIn = (request, name) =>
  new RegExp(`\\b${name}\\w*_\\w+`).exec(JSON.stringify(request.messages))[0];

test('an analyst turns a messy workbook and a server’s records into a report and a workbook', async ({
  trefoil,
  model,
}) => {
  const labels = { title: 'List customers', annotations: { readOnlyHint: true } };
  const crm = trefoil.scripted({
    tools: [answering('customers', textResult(JSON.stringify(CUSTOMERS)), labels)],
  });
  const page = await trefoil.launch({ servers: { crm: crm.config } });
  await page.setViewportSize({ width: 1_366, height: 730 });
  await trefoil.answerFileDialogs(trefoil.write('orders.xlsx', await messyOrders()));
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(trefoil.chips).toContainText('tokens');

  model.script(
    (request) => run(joining(tableIn(request, 'orders')), 'Join orders to customers'),
    (request) =>
      use('trefoil_file', {
        action: 'write',
        name: 'Report.md',
        text: reportOn(tableIn(request, 'revenue')),
      }),
    'The report opens with APAC, and the workbook has the figures behind it.',
  );
  await trefoil.send('Report on revenue by region');
  await trefoil.answer('Allow once');
  await trefoil.finished('the figures behind it');
  expect(resultsIn(model.requests[1])[0].text).toContain('APAC,165000 EMEA,135000 Americas,75000');
  await expect(page.frameLocator('iframe').getByText('Americas')).toBeVisible();
  await trefoil.inspect('analyst');

  const word = join(trefoil.folder, 'Report.docx');
  await trefoil.answerFileDialogs(word);
  await trefoil.button('Save').first().click();
  await page.getByRole('menuitem', { name: /Word/ }).click();
  await expect.poll(() => existsSync(word)).toBe(true);
  expect(Object.keys(unzipSync(readFileSync(word))).join()).toContain('word/media/');
  const saved = unzipSync(readFileSync(await saveFile(trefoil, 'revenue.xlsx')));
  expect(strFromU8(saved['xl/worksheets/sheet1.xml'])).toContain('<v>165000</v>');
});
