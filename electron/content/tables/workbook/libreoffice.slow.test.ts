import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { openInLibreOffice } from '../../../../e2e/support/workbooks.ts';
import { TableDatabase } from '../database';
import { saveResult, saveWritten } from './save';

function target() {
  const folder = mkdtempSync(join(tmpdir(), 'workbook-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'table.xlsx');
}

test('LibreOffice reads the values, types and looks of a written table', { timeout: 90_000 }, () => {
  const path = target();
  const header = ['id', '=note', 'amount', 'change', 'day', 'unclear', 'price'];
  saveWritten(
    [
      header,
      ['007', '=1+1', '$1,234.50', '+3.2%', '13 Apr 2024', '01/02/2024', '12.50 €'],
      [
        '12345678901234567',
        ' <a> & _x000A_\n東京 😀',
        '($12.00)',
        '-0.7%',
        '1 May 2024',
        '03/04/2024',
        'n/a',
      ],
    ],
    path,
  );
  const [heading, first, second] = openInLibreOffice(path);
  expect(heading).toEqual(header);
  expect(first).toEqual([
    '007',
    '=1+1',
    [expect.stringMatching(/float|currency/), 1234.5, '$1,234.50'],
    ['percentage', 0.032, '+3.2%'],
    ['date', '2024-04-13', '2024-04-13'],
    '01/02/2024',
    [expect.stringMatching(/float|currency/), 12.5, '12.50 €'],
  ]);
  expect(second).toEqual([
    '12345678901234567',
    ' <a> & _x000A_\n東京 😀',
    [expect.stringMatching(/float|currency/), -12, '($12.00)'],
    ['percentage', -0.007, '-0.7%'],
    ['date', '2024-05-01', '2024-05-01'],
    '03/04/2024',
    'n/a',
  ]);
  // LibreOffice has no window here, so it keeps no panes.
  expect(strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml'])).toContain('state="frozen"');
});

test('LibreOffice reads a query’s own types, in the order shown', { timeout: 90_000 }, () => {
  const path = target();
  const database = new TableDatabase([]);
  onTestFinished(() => database.close());
  const sql = `VALUES ('12', NULL, 1.234, 9007199254740993, '2024-04-13 08:30:15'), ('5', 123456789012345, 2, 1, NULL)`;
  saveResult(database, sql, path, [1, 0]);
  expect(openInLibreOffice(path).slice(1)).toEqual([
    ['5', ['float', 123456789012345, '123456789012345'], ['float', 2, '2'], '1'],
    [
      '12',
      null,
      ['float', 1.234, '1.234'],
      '9007199254740993',
      ['date', '2024-04-13T08:30:15', '2024-04-13 08:30:15'],
    ],
  ]);
});
