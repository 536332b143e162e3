import { expect, test } from 'vitest';
import { TableDatabase } from '../database';
import { describe } from '../describe';
import { readDelimited } from './delimited';
import { readUnknown } from './json';

const read = (text) => readDelimited(text, 'delimited');
const cellsOf = ({ columns }) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells]));
const column = (...cells) => read(['k;v', ...cells.map((cell) => `x;${cell}`)].join('\n')).columns[1];
const ask = (table, sql) => new TableDatabase([['t', table]]).query(sql);

const CLEAN = { item: ['Tea', 'Jam', 'Oil'], code: ['007', '12', '13'], price: [1234.5, -0.25, 3] };
const BODY = 'Tea,007,1234.5\nJam,12,-0.25\nOil,13,3';

test.each([
  ['clean', `item,code,price\n${BODY}\n`],
  ['semicolons and decimal commas', 'item;code;price\r\nTea;007;1.234,50\r\nJam;12;-0,25\r\nOil;13;3\r\n'],
  ['tabs and spaces in numbers', 'item\tcode\tprice\nTea\t007\t1 234,5\nJam\t12\t−0,25\nOil\t13\t3'],
  ['money', 'item,code,price\nTea,007,"$1,234.50"\nJam,12,($0.25)\nOil,13,$3'],
  ['sep=', `\ufeffsep=|\nitem|code|price\n${BODY.replaceAll(',', '|')}`],
  ['a title', `Prices,,\nExported,2024-01-05,\n,,\nitem,code,price\n${BODY}`],
  ['empty rows', `\nitem,code,price\n\n${BODY.replace('\n', '\n,,\n')}\n\n`],
  ['a totals row and a footnote', `item,code,price\n${BODY}\nTotal,,1237.25\n\nSource: the shop`],
  ['a totals row in another language', `item,code,price\n${BODY}\nYhteensä,,1237.25`],
  ['a totals row with more words', `item,code,price\n${BODY}\nAll items,any,1237.25`],
  ['a row of units', `item,code,price\n,,EUR\n${BODY}`],
  ['a repeated header', `item,code,price\n${BODY.replace('\n', '\nitem,code,price\n')}`],
  ['codes as formulas', 'item,code,price\nTea,="007",1234.5\nJam,"=""12""",-0.25\nOil,="13",3'],
  [
    'Markdown',
    `| item | code | price |\n|---|:-:|--:|\n${BODY.replaceAll(',', ' | ').replace(/^|$/gm, '|')}`,
  ],
  ['psql', ` item | code | price\n------+------+------\n${BODY.replaceAll(',', ' | ')}\n(3 rows)`],
  ['mysql', `+--+--+--+\n|item|code|price|\n+--+--+--+\n${BODY.replace(/,|^|$/gm, '|')}\n+--+--+--+`],
  ['trailing delimiters', `item,code,price,\n${BODY.replaceAll('\n', ',\n')},`],
])('%s reads as the clean file does', (_, text) => expect(cellsOf(read(text))).toEqual(CLEAN));

test('what is not counted as a row is shown in the outline', () => {
  const { text } = describe(read(`Prices\n\nitem,code,price\n${BODY}\nTotal,,1237.25`), 't');
  expect(text).toMatch(/Above the rows: row 1, "Prices"[^]*row 7, "Total \| 1237.25"/);
});

test.each([
  [['1,234', '999'], 'TEXT', ['1,234', '999'], /ambiguous.*1,234/],
  [['1.234', '2.500'], 'TEXT', ['1.234', '2.500'], /ambiguous.*1\.234/],
  [[' $1.50 ', ' $-   ', '$(2.00)'], 'REAL', [1.5, 0, -2]],
  [['1,234', '0,5'], 'REAL', [1.234, 0.5]],
  [['1,234', '1,000,000'], 'INTEGER', [1234, 1_000_000]],
  [['01/02/2024', '03/04/2024'], 'TEXT', ['01/02/2024', '03/04/2024'], /day\/month or month\/day/],
  [['01/02/2024', '13/04/2024 1:05 PM'], 'TEXT', ['2024-02-01', '2024-04-13 13:05']],
  [['1234567890123456789', '1'], 'INTEGER', [1234567890123456789n, 1]],
  [['12345678901234567890123', '1'], 'TEXT', ['12345678901234567890123', '1'], /as text/],
  [['0.12345678901234567891', '1'], 'TEXT', ['0.12345678901234567891', '1'], /as text/],
  [['999.63', '05', '2997.69'], 'TEXT', ['999.63', '05', '2997.69'], /as text, such as "05"/],
  [['01067', '99084'], 'TEXT', ['01067', '99084']],
  [['+4930123456', '12E3'], 'TEXT', ['+4930123456', '12E3']],
  [['1', '2', 'n/a', ''], 'MIXED', [1, 2, 'n/a', null], /1 cell of text such as "n\/a"/],
  [['31 Jan 2024', 'May 2, 2024'], 'TEXT', ['2024-01-31', '2024-05-02']],
  [['１２．５', '1'], 'REAL', [12.5, 1]],
  [['3.1', '3.10', '3.9'], 'TEXT', ['3.1', '3.10', '3.9'], /3\.10 and 3\.1 would be the same/],
  [['3.1', '3.10', '4'], 'REAL', [3.1, 3.1, 4], /version/],
  [['2.5', '3.10'], 'REAL', [2.5, 3.1], /version/],
  [['$1', '€2'], 'TEXT', ['$1', '€2'], /mixes \$ and €/],
])('the column %j is %s', (given, type, cells, caution) => {
  expect(column(...given)).toMatchObject({ type, cells });
  expect(column(...given).caution ?? '').toMatch(caution ?? /^$/);
});

test('blank and repeated headings, years as headings, no header, and ragged rows lose nothing', () => {
  expect(Object.keys(cellsOf(read(',a,A,a_2\n1,2,3,4\n5,6,7,8')))).toEqual(['column_1', 'a', 'A_3', 'a_2']);
  expect(cellsOf(read('town,2023,2024\nUlm,5,6\nRom,7,8'))[2024]).toEqual([6, 8]);
  expect(cellsOf(read('Ulm,5\nRom,7'))).toEqual({ column_1: ['Ulm', 'Rom'], column_2: [5, 7] });
  expect(cellsOf(read('price\n1,5\n2,25\n3'))).toEqual({ price: [1.5, 2.25, 3] });
  const ragged = read('a,b\n1,2\n3\n4,5,6\n7,8');
  expect(cellsOf(ragged)).toEqual({ a: [1, 3, 4, 7], b: [2, null, 5, 8], column_3: [null, null, 6, null] });
  expect(ragged.cautions.join()).toMatch(/Too many.*row 4.*Too few.*row 3/);
});

test('a blank heading over words alone leaves the header in its place', () => {
  const table = read(
    'Name,Email,City,\nAda,a@x.test,Rome,called\nBo,b@x.test,Ulm,wrote\nCy,c@x.test,Oslo,met',
  );
  expect(cellsOf(table)).toMatchObject({ Name: ['Ada', 'Bo', 'Cy'], column_4: ['called', 'wrote', 'met'] });
});

test.each(['Total Wine & More,,45', 'Total,3 items,1238'])(
  'the last row %s stays, with a caution',
  (last) => {
    const { rowCount, cautions } = read(`item,code,price\n${BODY}\n${last}`);
    expect(rowCount).toBe(4);
    expect(cautions).toEqual([expect.stringMatching(/count them twice: row 5/)]);
  },
);

test('amounts that rise evenly bring no caution, and do not hide their total', () => {
  const rows = Array.from({ length: 20 }, (_, n) => `x,y,${(n * 79.19).toFixed(2)}`);
  expect(read(['a,b,v', ...rows, 'Alle,,15046.10'].join('\n'))).toMatchObject({ rowCount: 20, cautions: [] });
});

test('a small number that happens to be a sum is no sign', () => {
  const table = read('name,returns,amount\na,1,5.25\nb,1,7.5\nc,1,2\nd,0,9\ne,3,14.1');
  expect(table).toMatchObject({ rowCount: 5, cautions: [] });
});

test.each(['version', 'python', 'price'])(
  '3.9 beside 3.10 brings a caution under the heading %s',
  (heading) => {
    expect(read(`k,${heading}\nx,3.9\ny,3.10\nz,3.11`).columns[1].caution).toContain('"3.10"');
    expect(column('3.90', '3.10', '3.11').caution).toBeUndefined();
  },
);

test.each([
  ['town,2023,,2024,\n,net,tax,net,tax', ['town', '2023 net', '2023 tax', '2024 net', '2024 tax']],
  [',Plan,,Actual,\ntown,Q1,Q2,Q1,Q2', ['town', 'Plan Q1', 'Plan Q2', 'Actual Q1', 'Actual Q2']],
  ['town,Plan,Plan,Actual,Actual\n,a,b,a,b', ['town', 'Plan a', 'Plan b', 'Actual a', 'Actual b']],
])('the two rows of headings %j are joined', (headings, names) => {
  const table = read(`${headings}\nUlm,5,1,7,2\nRom,8,3,4,9\nBonn,6,2,1,1`);
  expect(Object.keys(cellsOf(table))).toEqual(names);
  expect(table.rowCount).toBe(3);
});

test('a block with headings of its own is a table of its own', () => {
  const table = read(`item,code,price\n${BODY}\n\nrate,percent\nlow,7\nfull,19`);
  expect(cellsOf(table)).toEqual(CLEAN);
  expect(cellsOf(table.apart[0])).toEqual({ rate: ['low', 'full'], percent: [7, 19] });
});

test('an HTML table is read with its spans, entities and missing end tags', () => {
  const table = readUnknown(
    '<p>Sales</p><table><tr><th>town<th>item<th>price<tr><td rowspan=2>K&ouml;ln<td><b>Tea</b><td>1,200.50' +
      '<tr><td>Jam<td>3<tfoot><tr><td colspan="2">Yhteensä<td>1,203.50</table>',
  );
  expect(cellsOf(table)).toEqual({ town: ['Köln', 'Köln'], item: ['Tea', 'Jam'], price: [1200.5, 3] });
});

test('amounts that JSON gives as text stay text, with a caution', () => {
  const table = readUnknown('[{"amount":"999.63"},{"amount":"2997.69"}]');
  expect(ask(table, 'SELECT max(amount) FROM t').cautions).toEqual([expect.stringContaining('CAST')]);
});

test('medians, percentiles and deviations skip NULL, work in windows, and refuse text', () => {
  const table = read('k,v,w\na,2,1\nb,4,2\nc,9,n/a\nd,,4\ne,5,3');
  const row = (sql) => ask(table, `SELECT ${sql} FROM t`).rows.flat();
  expect(row('median(v), percentile(v, 25), percentile_cont(v, 1), percentile_disc(v, 0.5)')).toEqual([
    4.5, 3.5, 9, 4,
  ]);
  expect(row('var_pop(v), round(stddev(v), 4), stddev(v) FILTER (WHERE v = 2)')).toEqual([6.5, 2.9439, null]);
  expect(row('median(v) OVER (ROWS 1 PRECEDING)')).toEqual([2, 3, 6.5, 9, 5]);
  expect(() => row('median(w)')).toThrow('"n/a" is not a number');
  expect(() => row('percentile_cont(v, 90)')).toThrow('from 0 to 1');
});

test('a header with blanks over its index columns is no title', () => {
  const rows = 'a,Bonn,1\nb,Ulm,2\nc,Rome,3';
  expect(Object.keys(cellsOf(read(`,,amount\n${rows}`)))).toEqual(['column_1', 'column_2', 'amount']);
  expect(read(`Sales,,\n${rows}`).notes.join()).toMatch(/No header.*"Sales"/);
});

test('an open quotation mark is reported, except between tabs, where it is a character', () => {
  expect(() => read('a,b\n1,2\n"3,4\n5,6')).toThrow('line 3');
  expect(cellsOf(read('a\tb\nx\t1\ny\t2\nw\t3\n"Big" Al\t4\nz\t5')).a).toHaveLength(5);
});

test.each([
  '[{"id":1234567890123456789,"n":"007"},{"id":2}]',
  '{"id":1234567890123456789,"n":"007"}\n{"id":2}\n',
  '{"count":2,"data":{"rows":[{"id":1234567890123456789,"n":"007"},{"id":2,"n":null}]}}',
  '{"columns":["id","n"],"rows":[[1234567890123456789,"007"],[2,null]]}',
  '{"result":"id,n\\n1234567890123456789,007\\n2,"}',
])('rows are found in %s', (text) =>
  expect(cellsOf(readUnknown(text))).toEqual({ id: [1234567890123456789n, 2], n: ['007', null] }),
);

test.each(['2024-01-01 12:00:00,123 INFO started\n', 'Well, that is one line of prose.\n', '[INFO] a, b\n'])(
  '%j many times over is no table',
  (line) => expect(readUnknown(line.repeat(300))).toBeUndefined(),
);

test('sums are exact, also in windows and groups, and refuse text', () => {
  const table = read('k,v,big,w\na,0.1,9007199254740993,1\na,0.2,1,2\nb,-0.3,1,n/a');
  expect(
    ask(table, 'SELECT sum(v), sum(big), decimal_sum(v * 3), sum(v) FILTER (WHERE 0) FROM t').rows,
  ).toEqual([[0, 9007199254740995n, '0.0', null]]);
  expect(ask(table, 'SELECT sum(v), avg(v) FROM t GROUP BY k').rows).toEqual([
    [0.3, 0.15],
    [-0.3, -0.3],
  ]);
  expect(ask(table, 'SELECT sum(v) OVER (ROWS 1 PRECEDING) FROM t').rows.flat()).toEqual([0.1, 0.3, -0.1]);
  expect(() => ask(table, 'SELECT sum(w) FROM t')).toThrow(/"n\/a" is not a number[^]*column "w"/);
  expect(ask(table, 'SELECT max(w) FROM t').cautions).toHaveLength(1);
  expect(ask(table, "SELECT count(*) FROM t, json_each('[1,2]'); -- done").rows).toEqual([[6]]);
});

const INCOME = ['Salary,3200.50', 'Bonus,410.25', 'Interest,12.80'];
const flipped = (side) => side.split(',').reverse().join();
const ARRANGEMENTS = [
  ([left, right]) => [left, right],
  ([left, right]) => [right, left],
  ([left, right]) => [flipped(left), right],
  ([left, right]) => [left, flipped(right)],
  (sides) => sides.map(flipped),
];
const BILLS = ['Rent,1150.00', 'Food,482.35', 'Power,96.10', 'Car,240.75', 'Phone,35.99', 'Gym,42.00'];

test.each([
  ['a total beside a record', [...INCOME, 'Total,3623.55'], BILLS],
  ['both ending in one row', [...INCOME, 'Total,3623.55'], BILLS.slice(0, 4)],
  ['a label in another language', [...INCOME, 'Yhteensä,3623.55'], BILLS],
  ['no label', [...INCOME, ',3623.55'], BILLS],
  ['a round total', ['Salary,3000', 'Bonus,400', 'Gift,200', 'Total,3600'], BILLS],
  ['a rounded total', [...INCOME, 'Total,3624'], BILLS],
  ['a round total under any name', ['Salary,1300', 'Bonus,800', 'Gift,1000', 'Money in,3100'], BILLS],
  ['a total beside a blank', [...INCOME, 'Total,3623.55'], BILLS.toSpliced(3, 0, ',')],
  [
    'dates for names',
    [...INCOME, 'Total,3623.55'],
    BILLS.map((one, n) => one.replace(/\w+/, `2026-01-1${n}`)),
  ],
])(
  'two tables that share their lines lose no record, and count no total in silence: %s',
  (_, income, bills) => {
    const amountsIn = (rows) => rows.flatMap((row) => Number(row.split(',')[1]) || []);
    for (const gap of [',', ',,'])
      for (const turned of ARRANGEMENTS) {
        const lines = [['Income,In', 'Bill,Out'], ...bills.map((bill, n) => [income[n] ?? ',', bill])];
        const main = read(lines.map((sides) => turned(sides).join(gap)).join('\n'));
        const holding = (name) => [main, ...(main.apart ?? [])].find((one) => name in cellsOf(one));
        expect(cellsOf(holding('Out')).Out.filter(Boolean)).toEqual(amountsIn(bills));
        const counted = cellsOf(holding('In')).In.filter(Boolean);
        expect(counted.slice(0, 3)).toEqual(amountsIn(income).slice(0, 3));
        expect(counted.length === 3 || holding('In').cautions.join().includes('may be totals')).toBe(true);
      }
  },
);

test('a total with a mean price beside it still leaves a table of one side', () => {
  const table = read('item,qty,unit,price\nTea,1200,kg,4.5\nJam,34,jar,3\nOil,17,l,9\nTotal,1251,,5.5');
  expect([table.rowCount, table.cautions]).toEqual([3, []]);
});

test('orders whose names and amounts take turns bring no caution, though a column ends early', () => {
  const rows = [
    '1041,Ames,3,Tea,12.50,1.25',
    '1042,Total Fitness,8,Jam,806.86,',
    '1043,Cole,2,Oil,27.98,4.10',
    '1044,Dunn,7,Tea,410.10,',
  ];
  const table = read(['order,customer,qty,item,amount,discount', ...rows].join('\n'));
  expect([table.rowCount, table.cautions]).toEqual([4, []]);
});
