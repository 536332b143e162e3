import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { convertWithLibreOffice } from '../support/libreoffice.ts';
import { resultsIn, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { openInLibreOffice } from '../support/workbooks.ts';

const ORDERS = Array.from({ length: 3_000 }, (_, n) => [`A${n}`, `00${n % 3}`, (n % 97) + 10.25]);
const TOTAL = ORDERS.reduce((sum, [, , amount]) => sum + amount, 0);
const NAME = 'Report.md';

const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
const textOf = (pdf) => run('pdftotext', '-layout', pdf, '-');

function report(result) {
  const chart = {
    title: 'Sales by region',
    data: { name: result },
    mark: 'bar',
    encoding: { y: { field: 'region' }, x: { field: 'total', type: 'quantitative' } },
  };
  const sections = [1, 2, 3, 4, 5].map(
    (n) => `## Part ${n}\n\nDraft ${n}. ${'Orders held steady through the quarter. '.repeat(14)}`,
  );
  return ['# The quarter', `\`\`\`vega-lite\n${JSON.stringify(chart)}\n\`\`\``, ...sections].join('\n\n');
}

test('a messy workbook becomes a report that both revise, and leaves as Word and PDF beside an Excel file', async ({
  trefoil,
  model,
}) => {
  test.slow();
  const { folder } = trefoil;
  const lines = [
    'Orders of the quarter',
    '',
    'order,shop,amount',
    ...ORDERS.map(([id, shop, amount]) => `${id},S${shop},${amount}`),
    '',
    `,Summe,${TOTAL}`,
  ];
  convertWithLibreOffice(folder, [trefoil.write('orders.csv', lines.join('\n'))], 'xlsx');
  const page = await trefoil.launch();
  await trefoil.answerFileDialogs([
    join(folder, 'orders.xlsx'),
    trefoil.write('shops.csv', 'shop,region\nS000,APAC\nS001,EMEA\nS002,Americas'),
  ]);
  await trefoil.button('Attach').click();
  await trefoil.button('Choose files…').click();
  await expect(trefoil.chips).toContainText(['tokens', 'tokens']);

  const joined = (request) => {
    const [orders, shops] = new Set(
      JSON.stringify(request.messages[0]).match(/\b(orders|shops)\w*_[\da-f]{8}\b/g),
    );
    return `FROM ${orders} JOIN ${shops} USING (shop)`;
  };
  await trefoil.turn(
    'Write the report',
    (request) =>
      use('trefoil_query', { sql: `SELECT region, sum(amount) AS total ${joined(request)} GROUP BY 1` }),
    (request) =>
      use('trefoil_file', {
        action: 'write',
        name: NAME,
        text: report(/result_\w+/.exec(resultsIn(request)[0].text)[0]),
      }),
  );
  for (const n of [1, 2, 3, 4, 5])
    await trefoil.turn(
      'Revise',
      use('trefoil_file', { action: 'replace', name: NAME, old: `Draft ${n}.`, new: `Final ${n}.` }),
    );
  const panel = page.getByRole('complementary', { name: 'Panel' });
  await trefoil.button('Edit', panel).click();
  await expect(panel.getByLabel(`Text of ${NAME}`)).toBeFocused();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('Signed by Pat.');
  await trefoil.button('Read', panel).click();
  await expect(panel).toContainText('7 of 7');

  const save = async (name, choose) => {
    await trefoil.answerFileDialogs(join(folder, name));
    await choose();
    await expect.poll(() => existsSync(join(folder, name))).toBe(true);
    return join(folder, name);
  };
  const fromMenu = (name) => async () => {
    await trefoil.button('Save', panel).first().click();
    await page.getByRole('menuitem', { name }).click();
  };
  const word = await save('report.docx', fromMenu('Save as Word'));
  const pdf = await save('report.pdf', fromMenu('Save as PDF'));
  convertWithLibreOffice(folder, [word], 'pdf', join(folder, 'word'));
  for (const text of [textOf(pdf), textOf(join(folder, 'word/report.pdf'))]) {
    expect(text).toMatch(/The quarter[^]*Final 1[^]*Final 5[^]*Signed\s+by\s+Pat/);
    expect([text.includes('Draft'), text.includes('"mark"'), text.split('\f').length - 1]).toEqual([
      false,
      false,
      2,
    ]);
  }
  expect(textOf(pdf)).toMatch(/Sales by region[^]*APAC/);

  await trefoil.button('Close the panel').click();
  await trefoil.turn(
    'And the rows',
    use('trefoil_query', { sql: `SELECT "order", region, amount ${joined(model.last)}` }),
  );
  await trefoil.openCards('trefoil_query');
  const [, ...rows] = await openInLibreOffice(
    await save('rows.xlsx', () => trefoil.button('Save as Excel').last().click()),
  );
  await trefoil.button('New chat').click();
  await trefoil.composer.fill('@Report');
  await trefoil.option(/Report.md/).click();
  await expect(trefoil.chips).toContainText('tokens');
  await trefoil.turn('Look');
  await trefoil.button('1 file').click();
  await page.getByRole('menuitem', { name: NAME }).click();
  await trefoil.button('Data', panel).click();
  await expect(panel).toContainText('Americas');
  expect([rows.length, rows.reduce((sum, [, , [, amount]]) => sum + amount, 0)]).toEqual([
    ORDERS.length,
    TOTAL,
  ]);
});
