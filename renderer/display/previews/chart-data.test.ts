import { expect, test, vi } from 'vitest';
import { readChart } from './chart-data';

const sales = { columns: ['town', 'id'], rows: [['Ulm', 9007199254740993n]], isComplete: true };

test('a table that several layers name is fetched once, and keeps its digits in the Data tab', async () => {
  const rowsOf = vi.fn(async () => sales);
  const layer = { data: { name: 'sales' }, mark: 'bar' };
  const chart = await readChart(JSON.stringify({ layer: [layer, layer] }), rowsOf);
  expect(rowsOf.mock.calls).toEqual([['sales']]);
  expect(chart.spec.datasets).toEqual({ sales: [{ town: 'Ulm', id: 2 ** 53 }] });
  expect(chart.tables).toEqual([{ header: ['town', 'id'], rows: [['Ulm', '9007199254740993']] }]);
});

test('rows that a chart holds itself are not looked for in the chat', async () => {
  const rowsOf = vi.fn();
  const code = `{ "datasets": { "a": [{ "x": 1 }, { "data": { "url": "y" } }] }, "data": { "name": "a" }, // own
    "layer": [{ "data": { "name": "b", "values": [2] } }, { "data": { "name": "b" } }], }`;
  expect((await readChart(code, rowsOf)).tables.map(({ header }) => header)).toEqual([
    ['x', 'data'],
    ['data'],
  ]);
  expect(rowsOf).not.toHaveBeenCalled();
});

test.each([
  ['{"transform": [{"from": {"data": {"url": "cars.json"}}}]}', /no network/],
  ['{"data": {"name": "sales"}}', /sales is over the limit/],
  ['{"mark": bar}', /line 1/i],
])('%s is refused with its cause', async (code, cause) => {
  await expect(readChart(code, async () => ({ ...sales, isComplete: false }))).rejects.toThrow(cause);
});

const chartOf = (field: string, rest = {}) =>
  readChart(
    JSON.stringify({ data: { values: [{ 'a.b': 1, n: { m: 2 } }] }, encoding: { x: { field } }, ...rest }),
    vi.fn(),
  );

test.each([
  ['a.b', 'a\\.b'],
  ['a\\.b', 'a\\.b'],
  ['n.m', 'n.m'],
])('the field %s is read as %s', async (written, field) => {
  expect(await chartOf(written)).toMatchObject({ spec: { encoding: { x: { field } } }, warning: undefined });
});

test('a field that the rows lack is named, unless the chart may make it', async () => {
  expect((await chartOf('N')).warning).toBe('Its data has no column “N”. It has: a.b, n');
  for (const rest of [
    { transform: [{ calculate: '1', as: 'key' }] },
    { transform: [{ fold: ['n'] }] },
    { layer: [{ data: { values: 'key\n1', format: { type: 'csv' } } }] },
  ])
    expect((await chartOf('key', rest)).warning).toBeUndefined();
});

const untidy = (y: object, rest = {}) =>
  readChart(
    JSON.stringify({ data: { name: 't' }, encoding: { y: { field: 'Amount', ...y } }, ...rest }),
    async () => ({
      columns: ['Amount'],
      rows: [[12], [null], ['7.5'], ['1,858.00']],
      isComplete: true,
    }),
  );

test('a sum over text is refused, since its whole group would be left out', async () => {
  await expect(untidy({ aggregate: 'sum' })).rejects.toThrow(/“Amount”.*“1,858.00”.*totals would be wrong/);
});

test.each([
  [{ type: 'quantitative' }, {}],
  [{ aggregate: 'mean' }, { transform: [{ filter: 'datum.Amount > 0' }] }],
  [{ field: 'twice' }, { transform: [{ calculate: 'datum.Amount * 2', as: 'twice' }] }],
  [{ field: 'value' }, { transform: [{ fold: ['Amount'] }] }],
  [{ field: 'sum' }, { transform: [{ aggregate: [{ op: 'sum', field: 'Amount', as: 'sum' }] }] }],
])('text that %j %j may leave out brings a warning', async (y, rest) => {
  expect((await untidy(y, rest)).warning).toContain('“1,858.00”');
});

test.each([{}, { type: 'nominal' }, { aggregate: 'count', type: 'quantitative' }])(
  'text is no trouble to %j',
  async (y) => expect((await untidy(y)).warning).toBeUndefined(),
);

test('text that a filter names brings no warning', async () => {
  const transform = [{ filter: "datum.Amount != '1,858.00'" }];
  expect((await untidy({ aggregate: 'sum' }, { transform })).warning).toBeUndefined();
});

test.each([
  ['x', 'temporal', ['01/02/2024'], /dates that may be misread/],
  ['x', 'temporal', ['Jan'], /dates that may be misread/],
  ['theta', 'quantitative', [5, -300], /below zero/],
  ['x', 'temporal', ['2024-02-01', '2024-03', 2024, 'Jan 5 2024', '2024-02-01T10:00:00Z', null], /^none$/],
  ['y', 'quantitative', [5, -300, null, '1e3'], /^none$/],
])('%s as %s over %j warns of %s', async (channel, type, values, expected) => {
  const spec = {
    data: { values: values.map((v) => ({ v })) },
    encoding: { [channel]: { field: 'v', type } },
  };
  expect((await readChart(JSON.stringify(spec), vi.fn())).warning ?? 'none').toMatch(expected);
});
