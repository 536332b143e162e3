import { expect, test } from 'vitest';
import { rowsThatFit } from './limits';
import { queryColumn, writtenColumns } from './typing';

const column = (texts) => writtenColumns([['a'], ...texts.map((text) => [text])])[0];

test.each([
  [['1', '-20', 'n/a', ''], [1, -20, 'n/a', null], '0'],
  [['1.5', '2.25'], [1.5, 2.25], 'General'],
  [['1.50', '2.25'], [1.5, 2.25], '0.00'],
  [['1,234', '1,234,567'], [1234, 1234567], '#,##0'],
  [['1.234,50 €', '0'], [1234.5, 0], '#,##0.00\\ "€"'],
  [['1.1%', '57%'], [0.011, 0.57], '0.0%'],
  [['13/04/2024', '01/05/2024', 'Total'], [45395, 45413, 'Total'], 'yyyy-mm-dd'],
  [['2024-04-13T12:00'], [45395.5], 'yyyy-mm-dd hh:mm'],
])('%j is typed', (texts, cells, format) => {
  expect(column(texts)).toMatchObject({ cells, format });
});

test.each([
  ['007', '12'],
  ['1234567890123456', '1'],
  ['0.12345678901234567891', '1'],
  ['+4915112345678'],
  ['192.168.100.200'],
  ['12E3'],
  ['3.9', '3.10'],
  ['1,234', '12'],
  ['1.5', '1,5'],
  ['$5', '€5'],
  ['5%', '0.2'],
  ['5', '6', 'seven'],
  ['01/02/2024', '03/04/2024'],
  ['13/04/24'],
  ['2024-02-30'],
  ['1899-12-31'],
  ['2024-04-13T12:00:00+02:00'],
  ['3 Markets 2024'],
])('a column with %s stays as written', (...texts) => {
  expect(column(texts)).toEqual({ name: 'a', cells: texts });
});

test('a doubtful column follows the decimal mark of the others', () => {
  const second = (other) =>
    writtenColumns([
      ['a', 'b'],
      [other, '1,234'],
    ])[1].cells;
  expect(second('2.5')).toEqual([1234]);
  expect(second('2,5')).toEqual([1.234]);
});

test('a query keeps its own types, but one long id makes its column text', () => {
  expect(queryColumn('a', ['12', null]).cells).toEqual(['12', null]);
  expect(queryColumn('a', [1.234, 'x', null]).cells).toEqual([1.234, 'x', null]);
  expect(queryColumn('a', [9007199254740993n, 1]).cells).toEqual(['9007199254740993', '1']);
});

function* endless() {
  for (;;) yield [1];
}

test.each([
  ['at most 1,048,575 rows', ['a'], endless()],
  ['at most 16,384 columns', Array(16_385).fill('a'), []],
  ['Column 1 of row 2 has 32,768 characters', ['a'], [['x'.repeat(32_767)], ['x'.repeat(32_768)]]],
  ['Column 2 of the heading has the character U+001B', ['a', '\x1b'], []],
  ['Column 1 of row 2 has the character U+D83D', ['a'], [['😀'], ['\ud83d']]],
])('it refuses: %s', (reason, header, rows) => {
  expect(() => rowsThatFit(header, rows)).toThrow(reason);
});
