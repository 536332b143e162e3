import { expect, test } from 'vitest';
import { answer, workbook } from '../../../../e2e/support/tables.ts';
import { SheetWriter } from '../../documents/sheets/sheet';
import { describe } from '../describe';
import { readDelimited } from './delimited';
import { readUnknown } from './json';
import { readSheet } from './sheet';

test('a sheet’s numbers and text are not parsed, whatever stands beside them', async () => {
  const { columns } = await workbook([
    ['price', 'pumps'],
    [1.659, '1,2'],
    [1.729, '3,4'],
  ]);
  expect(columns.map(({ cells }) => cells)).toEqual([
    [1.659, 1.729],
    ['1,2', '3,4'],
  ]);
});

test('net, tax and the amount due after a gap are left out, with no caution', async () => {
  const records = [10.25, 20.5, 7.75, 31.1].map((amount) => ['R', 'Name', amount]);
  const summary = [
    ['', 'Net', 69.6],
    ['', 'VAT', 13.92],
    ['', 'Due', 83.52],
  ];
  const table = await workbook([['region', 'name', 'amount'], ...records, [], ...summary]);
  expect(answer(table)).toEqual({ got: [69.6, 4], cautions: [] });
});

test('numbers that count along the first row are headings', async () => {
  const table = await workbook([
    ['item', 1, 2, 3, 4, 5, 6],
    ['a', 6, 9, 1, 1, 4, 2],
    ['b', 2, 8, 4, 5, 8, 8],
  ]);
  expect(table).toMatchObject({ rowCount: 2, cautions: [] });
  expect(table.columns.map(({ name }) => name).join()).toBe('item,1,2,3,4,5,6');
});

test('a defined table says where its headings and totals are, and what is beside it is kept apart', async () => {
  const table = await workbook(
    [
      ['item', 'amount', '', 'rate'],
      ['a', 5, '', 7],
      ['b', 6],
      ['c', 2],
      ['Mean', 4.33],
    ],
    '<table ref="A1:B5" totalsRowCount="1"/>',
  );
  expect(answer(table)).toEqual({ got: [13, 3], cautions: [] });
  expect(table.apart[0].columns).toMatchObject([{ name: 'rate', cells: [7] }]);
});

const csv = (...lines) => readDelimited(lines.join('\n'), 'delimited');
const INVOICES = [12.5, 806.86, 27.98, 410.1, 99.99, 310.4].map((amount, n) => `INV-${n},${amount}`);

test.each([
  [
    ['Date,Payee,amount,Ref', '2024-01-13,Shop,250,A1', '2024-01-14,Shop,250,A2', '2024-01-15,Garage,500,'],
    [1_000, 3],
  ],
  [
    ['Name,amount,Manager', 'Al,1000,Di', 'Bo,1500,Di', 'Cy,2500,Di', 'Di,5000,'],
    [10_000, 4],
  ],
  [
    ['Id,amount,Paid', ...INVOICES.map((line) => `${line},yes`), '', 'INV-9,2.17,'],
    [1_670, 7],
  ],
])('a record with a blank cell stays: %j', (lines, got) => {
  expect(answer(csv(...lines)).got).toEqual(got);
});

test.each([
  [['Id,amount', ...INVOICES, 'Mittel,277.97', 'Höchst,806.86']],
  [['Id,amount', ...INVOICES, 'Razem,1660.00']],
  [['City;amount;Growth', 'A;12.500;1.5%', 'B;3.200;2.25%', 'C;950;0.5%']],
  [['Item,amount', 'a,10%', 'b,0.15', 'c,20%']],
  [['Rent,2019', 'Food,500', 'Car,310']],
])('%j brings a caution', (lines) => {
  expect(describe(csv(...lines), 't').cautions).not.toEqual([]);
});

test('a merged label goes to each of its rows, and currencies and struck-out rows are cautioned', () => {
  const sheet = new SheetWriter('S', false, { characters: 0 });
  const text = (shown) => ({ shown });
  sheet.addRow(1, [text('region'), text('item'), text('amount')]);
  sheet.addRow(2, [text('North'), text('a'), { shown: '$10', exact: 10 }]);
  sheet.addRow(3, [undefined, text('b'), { shown: '¥900', exact: 900 }]);
  sheet.merges.push('A2:A3');
  sheet.strike(3);
  const { columns, cautions } = readSheet(sheet.finish().values.text);
  expect(columns[0].cells).toEqual(['North', 'North']);
  expect(cautions).toEqual([expect.stringContaining('mixes $ and ¥'), expect.stringContaining('Struck-out')]);
});

const TOWNS = ['Oulu', 'Turku', 'Espoo', 'Vaasa'];
const SALES = Array.from({ length: 40 }, (_, n) => [
  `INV-${n}`,
  TOWNS[n % 4],
  ((n * n * 7919) % 90_001) / 100,
]);
const HEADER = ['ref', 'town', 'amount'];
const inTown = (town) => SALES.filter((sale) => sale[1] === town);
const totalOf = (sales) => Math.round(sales.reduce((sum, sale) => sum + sale[2], 0) * 100) / 100;
const EXACTLY = { got: [totalOf(SALES), 40], cautions: [] };

test.each([[[]], [[['Grand Total', 'all', totalOf(SALES)]]]])(
  'a pivot table’s sums over their groups are left out, and so is its end %j',
  async (end) => {
    const groups = TOWNS.flatMap((town) => [[town, town, totalOf(inTown(town))], ...inTown(town)]);
    expect(answer(await workbook([HEADER, ...groups, ...end]))).toEqual(EXACTLY);
  },
);

test('a total for each town is left out if it has a formula, and is otherwise named in a caution', async () => {
  const totals = (cell) => TOWNS.map((town) => ['Yhteensä', town, cell(totalOf(inTown(town)))]);
  const formula = (value) => ({ value, formula: 'SUMIF(B2:B41,B42,C2:C41)' });
  expect(answer(await workbook([HEADER, ...SALES, ...totals(formula)]))).toEqual(EXACTLY);
  for (const rows of [
    [...SALES, ...totals(Number)],
    [...totals(Number), ...SALES],
    [...SALES, ...totals(Number), ['Kaikki', 'x', totalOf(SALES)]],
  ])
    expect(answer(await workbook([HEADER, ...rows])).cautions.join()).toMatch(/Oulu.*Turku.*Espoo.*Vaasa/);
});

test('blocks with the same headings are kept apart by their titles, and are otherwise cautioned', async () => {
  const titled = await workbook([['Actual'], HEADER, ...SALES, [], ['Budget'], HEADER, ...SALES.slice(9)]);
  expect(answer(titled).got).toEqual(EXACTLY.got);
  expect(titled.apart[0]).toMatchObject({ rowCount: 31, notes: [expect.stringContaining('Budget')] });
  const bare = await workbook([HEADER, ...SALES, [], HEADER, ...SALES.slice(9)]);
  expect(answer(bare).cautions.join()).toContain('may be several');
  const pages = await workbook(
    SALES.flatMap((sale, n) => [[`Page ${n}`], HEADER, sale, ['x', 'y', n + 0.5], []]),
  );
  expect(answer(pages).got[1]).toBe(80);
});

test('a total among JSON records brings a caution, and a record with a missing field does not', () => {
  const records = SALES.map(([ref, town, amount], id) => ({ id, ref, town, amount }));
  const cautionsWith = (last) => answer(readUnknown(JSON.stringify([...records, last]))).cautions;
  expect(cautionsWith({ ref: 'Yhteensä', amount: totalOf(SALES) }).join()).toContain('row 41');
  expect(cautionsWith({ id: 40, ref: 'INV-40', amount: 3 })).toEqual([]);
});

test.each([
  [
    'nested',
    'North,10865.67 France,4082.77 a,1037.93 b,2276.3 c,768.54 Spain,6782.9 a,1970.01 b,4812.89 South,1869.45 Peru,1869.45 a,1723.41 b,146.04',
    /North.*France.*Spain.*South.*Peru/,
  ],
  [
    'with a group of one',
    'a,3849.3 b,1187.45 Fruit,5036.75 c,1455.74 Bakery,1455.74 d,946.06 e,620.3 Veg,1566.36',
    /Fruit.*Bakery.*Veg/,
  ],
  ['rounded', 'Fruit,3903 a,1257 b,605 c,2040 Veg,1286 d,859 e,426', /Fruit.*Veg/],
  [
    'running',
    'a,90000 b,31250 Revenue,121250 c,-41300 Gross,79950 d,-20000 e,-16400 Profit,43550',
    /Revenue.*Gross.*Profit/,
  ],
])('the sums of a table that is %s are named in a caution', (_, rows, named) => {
  expect(answer(csv('name,amount', ...rows.split(' '))).cautions.join()).toMatch(named);
});

test('tables side by side are kept apart, and the halves of one are not', async () => {
  const sides = await workbook([
    ['income', 'amount', '', 'cost', 'amount'],
    ['Pay', 3210, '', 'Rent', 1200],
    ['Tips', 401, '', 'Food', 595],
    ['Total', 3611, '', 'Gym', 45],
    ['', '', '', 'Total', 1840],
  ]);
  expect([sides, ...sides.apart].map(answer).map(({ got }) => got)).toEqual([
    [1840, 3],
    [3611, 2],
  ]);
  const halves = await workbook([
    ['town', 'amount', '', 'plan', 'tax'],
    ['Ulm', 5, '', 7, 1],
    ['Rom', 9, '', 4, 2],
    ['Bonn', 3],
  ]);
  expect(halves.apart).toBeUndefined();
});

test('each Markdown table keeps its own title, and bold cells are read', () => {
  const table = readUnknown(
    '## Jan\n\n|k|amount|\n|-|-|\n|a|5|\n|b|7|\n\n## Feb\n\n|k|amount|\n|-|-|\n|a|**120**|\n|b|3|\n|c|9|\n|d|4|',
  );
  expect(answer(table).got).toEqual([136, 4]);
  expect([table, ...table.apart].map(({ notes }) => notes.join().match(/Jan|Feb/g))).toEqual([
    ['Feb'],
    ['Jan'],
  ]);
});

test('raised digits in an HTML cell do not join the number', () => {
  const table = readUnknown(
    '<table><tr><th>k<th>amount<tr><td>a<td>4<sup>50</sup><tr><td>b<td>7<tr><td>c<td>2</table>',
  );
  expect(table.columns[1].cells).toEqual(['4^50', 7, 2]);
});
