import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { strFromU8, unzipSync } from 'fflate';
import { jsonTokens } from '../../electron/content/tokens';
import { resultsIn, use } from '../model/double.ts';
import { row, under } from './rows.ts';

async function savingAsExcel(rig, page, name) {
  await rig.send('List them', use('trefoil_query', { sql: `SELECT * FROM ${name}` }), 'Those are all.');
  await page.getByText('Those are all.').first().waitFor();
  const card = page.getByRole('group', { name: 'Tool call trefoil_query' }).last();
  await card.getByRole('button').first().click();
  const button = card.getByRole('button', { name: 'Save as Excel' });
  await button.waitFor();
  const path = join(rig.home, 'sales.xlsx');
  await rig.pick(path);
  await page.evaluate(() => {
    globalThis.tasks = [0];
    new PerformanceObserver((list) =>
      globalThis.tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
  });
  let time;
  const blocked = await rig.longestBlock(async () => {
    const startedAt = performance.now();
    await button.click();
    while (!existsSync(path) && performance.now() - startedAt < 60_000) await delay(20);
    time = performance.now() - startedAt;
  });
  const task = await page.evaluate(() => Math.max(...globalThis.tasks));
  const saved =
    strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml']).split('<row ').length - 2;
  if (saved !== 100_000) throw new Error(`The workbook has ${saved} rows.`);
  return [
    under('saving all its rows as Excel', time, 10_000),
    under('main or the window blocked meanwhile', Math.max(blocked, task), 100),
  ];
}

export async function table(rig) {
  const cents = Array.from({ length: 100_000 }, (_, n) => (n * 7_919) % 1_000_003);
  const regions = ['North', 'South', 'East', 'West'];
  const rows = cents.map(
    (amount, n) =>
      `${n},2024-03-${10 + (n % 20)},${regions[n % 4]},Customer ${n % 997},${(amount / 100).toFixed(2)}`,
  );
  const path = join(rig.home, 'sales.csv');
  writeFileSync(path, ['id,date,region,customer,amount', ...rows].join('\n'));
  const page = await rig.open();
  await rig.pick(path);
  const query = (request) =>
    use('trefoil_query', {
      sql: `SELECT sum(amount) FROM ${/sales_[\da-f]{8}/.exec(JSON.stringify(request))[0]}`,
    });
  await page.getByRole('button', { name: 'Attach', exact: true }).click();
  const startedAt = performance.now();
  await page.getByRole('dialog').getByRole('button', { name: /file/i }).click();
  await page.getByRole('button', { name: 'Use every row' }).waitFor();
  await rig.send('What is the total?', query, 'That is the total.');
  await page.getByText('That is the total.').first().waitFor();
  const time = performance.now() - startedAt;
  const { last } = rig.model;
  const total = resultsIn(last)[0].text.split('\n')[1];
  const isExact = total === String(cents.reduce((sum, amount) => sum + amount) / 100);
  const tokens = jsonTokens([last.tools.filter(({ name }) => name === 'trefoil_query'), last.messages]);
  return [
    row(
      'total of a large table, tokens',
      `${tokens}, ${isExact ? 'exact' : 'WRONG'}`,
      '2000',
      isExact && tokens < 2_000,
    ),
    row('  with Trefoil’s other tools', String(jsonTokens([last.tools, last.messages]))),
    under('attaching that table to its total', time, 3_000),
    ...(await savingAsExcel(rig, page, /sales_[\da-f]{8}/.exec(JSON.stringify(last))[0])),
  ];
}
