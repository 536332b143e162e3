import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { TableDatabase } from './database';

function open() {
  const columns = [
    { name: 'a', type: 'REAL', cells: [0.1, 1_700_000_000.123456] },
    { name: 'note', type: 'TEXT', cells: ['x', 'at 0.70000000000000007, or 0,60000000000000009'] },
  ];
  const database = new TableDatabase([['t', { columns, rowCount: 2, notes: [], cautions: [] }]]);
  onTestFinished(() => database.close());
  return (sql) => database.query(sql).rows[0][0];
}

/** What CAST gives on a SQLite that writes 17 digits, whichever one runs this test. */
const asNewer = (float) => `printf('%!.17g', ${float})`;

test.each([
  ['a + 0.2', 0.3],
  ['-19.99 * 3', -59.97],
  ['1.0 / 3', 0.333333333333333],
  ['avg(a * 3)', 0.3],
  ['9007199254740991', 9007199254740991],
])('%s is the number %s', (sql, expected) => {
  expect(open()(`SELECT ${sql} FROM t WHERE note = 'x'`)).toBe(expected);
});

test.each([
  ['CAST(@ AS TEXT)', '0.3'],
  ["'$' || @ || ' each.'", '$0.3 each.'],
  ["'It is ' || @ || '.'", 'It is 0.3.'],
  ["group_concat(@) || ',' || group_concat(@)", '0.3,0.3'],
  ["concat_ws('-', @, @)", '0.3-0.3'],
  ["json_object('n', json(@))", '{"n":0.3}'],
  ['json_group_array(json(@))', '[0.3]'],
])('%s gives %s', (sql, expected) => {
  for (const float of ['(a + 0.2)', asNewer('a + 0.2')])
    expect(open()(`SELECT ${sql.replaceAll('@', float)} FROM t WHERE note = 'x'`)).toBe(expected);
});

test.each([
  ['a', 1_700_000_000.123456],
  [asNewer('a'), '1700000000.123456'],
  ['note', 'at 0.70000000000000007, or 0,60000000000000009'],
  ["replace(substr(note, 28), ',', '.')", '0.60000000000000009'],
  ["'0.30000000000000004'", '0.30000000000000004'],
  ["(SELECT decimal_sum(column1) FROM (VALUES ('0.3'), ('4e-17')))", '0.30000000000000004'],
])('the digits that were given stay in %s', (sql, expected) => {
  expect(open()(`SELECT ${sql} FROM t WHERE note != 'x'`)).toBe(expected);
});

test('any computed float has at most 15 digits, as a number and as text', () => {
  const query = open();
  const cents = fc.integer({ min: 1, max: 1e7 });
  fc.assert(
    fc.property(
      cents,
      cents,
      fc.constantFrom('+', '-', '*', '/'),
      fc.integer({ min: -20, max: 6 }),
      (a, b, sign, power) => {
        const float = `((${a} / 100.0 ${sign} ${b} / 100.0) * 1e${power})`;
        const value = query(`SELECT ${float}`);
        fc.pre(!Number.isInteger(value) && Math.abs(value) < 1e14);
        expect(value).toBe(Number(value.toPrecision(15)));
        for (const text of [`${float} || ''`, `json_quote(${float})`, asNewer(float)]) {
          const written = Number(query(`SELECT ${text}`));
          expect(written).toBe(Number(written.toPrecision(15)));
          expect(written / value).toBeCloseTo(1, 12);
        }
      },
    ),
    { seed: 1, numRuns: 1_000 },
  );
});
