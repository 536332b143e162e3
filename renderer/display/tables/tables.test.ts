import { describe, expect, it } from 'vitest';
import { parseJson } from '#shared/json/exact-json';
import { asCsv, asHtml, asTabbed } from '#shared/tables/spreadsheet';
import { sorted } from './sorting';
import { gridOf } from './sources/grid';

const sort = (rows, order = 'ascending') => sorted(rows, { column: 0, order }, String);
const column = (cells) => cells.map((cell) => [cell]);

describe('sorting', () => {
  it.each([
    [['($30.00)', '-$5', '$9.50', '$1,200', 'unknown', '']],
    [['−4%', '+3.2%', '12%', 'n/a']],
    [['2,5 €', '999,00 €', '1.200,00 €']],
    [['1234567890123456781', '1234567890123456782']],
    [['$900K', '~$1.5M', '$2B']],
    [['512 B', '900 kB', '1.2 GB']],
    [['45 minutes', '3 hours', '2 days', '1 week']],
    [['80 ms', '1.5 s', '2 min']],
    [['٩', '١٠', '١٠٠']],
    [['31/01/2023', '02/03/2023', '01/01/2024']],
    [['05/05/2023', '01/01/2024']],
    [['Dec 5, 2023', 'Feb 1, 2024', 'April 3, 2024']],
    [['2023-12-05', '2024-02-01T10:00:00Z']],
    [['Jan', 'Feb', 'October', 'Dec']],
    [['Dec 2023', 'Apr 2024']],
    [['12:15 AM', '9:00 AM', '11:00 AM', '12:00 PM', '1:30 PM', 'TBD', '']],
    [['midnight', '9am', '9:05:10 a.m.', 'Noon', '1\u202fPM', '14:00', '2.30pm ET']],
    [['9:00–10:30 AM', '11–1 PM', '12:30 to 2 PM', '1:00 PM – 2:00 PM', '11–12 AM']],
    [['00:30', '9:00', '11:00', '13:30']],
    [['5 pm', '53 pm', '120 pm']],
    [['1.9.2', '1.10', '1.10.1']],
    [['apple', 'Éclair', 'item 2', 'Item 10']],
  ])('orders %j', (cells) => expect(sort(column(cells.toReversed())).flat()).toEqual(cells));

  it('keeps ties in place, and blanks and totals last, in both orders', () => {
    const rows = ['1 a', ' b', '2 c', '1 d', '4 Total'].map((row) => row.split(' '));
    expect(sort(rows).map(([, name]) => name)).toEqual(['a', 'd', 'c', 'b', 'Total']);
    expect(sort(rows, 'descending').map(([, name]) => name)).toEqual(['c', 'a', 'd', 'b', 'Total']);
  });
});

describe('for a spreadsheet', () => {
  it.each(['=1+1', ' =1', '+A1', '-2+3', '@SUM(A1)', '-USD5', '+4712345678'])('%j stays text', (cell) => {
    for (const write of [asCsv, asTabbed, asHtml]) expect(write([[cell]])).toContain(`'${cell}`);
  });

  it('leaves numbers alone, and marks digits that would be lost', () => {
    const row = ['-5', '+3.2%', '−7', '-', '007', '1234567890123456789', 'a;b', 'x\n"y"'];
    expect(asCsv([row])).toBe('\ufeff-5,+3.2%,-7,-,"007","1234567890123456789","a;b","x\n""y"""\r\n');
    expect(asHtml([row]).match(/mso-number-format/g)).toHaveLength(2);
    expect(asHtml([['<b>&']])).toContain('&#60;b&#62;&#38;');
  });
});

describe('finding rows', () => {
  it('takes every field of every record, with all its digits', () => {
    expect(gridOf(parseJson('[{"id":1234567890123456789,"constructor":1},{"id":2,"tags":["a"]}]'))).toEqual({
      header: ['id', 'constructor', 'tags'],
      rows: [
        ['1234567890123456789', '1', ''],
        ['2', '', '["a"]'],
      ],
    });
  });

  it('names the columns of lists from beside them, or from the first', () => {
    expect(gridOf([[1]], { columns: [{ name: 'n' }] })).toEqual({ header: ['n'], rows: [['1']] });
    expect(gridOf([['n'], [1, 2]])).toEqual({ header: ['n'], rows: [['1', '2']] });
  });

  it.each([[[]], [[1, 2]], [[{}]], [[{ a: { b: 1 } }]]])('finds none in %j', (value) => {
    expect(gridOf(value)).toBeUndefined();
  });
});
