import { expect, test } from 'vitest';
import { resultsIn, run, toolsIn, use } from '../../../e2e/model/double.ts';
import { harness } from '../../../e2e/support/core.ts';
import { restoreVersion } from '../../chat/files/editing';

async function started(files = {}, settings = {}) {
  const app = harness();
  await app.start({ settings });
  for (const [name, content] of Object.entries(files))
    await app.core.drafts.upload(app.chatId, name, Buffer.from(content));
  await expect
    .poll(() => app.core.drafts.chips(app.chatId).every(({ state }) => state === 'ready'))
    .toBe(true);
  const told = async (step) => {
    await app.turn('Go', typeof step === 'string' ? run(step) : step, 'Done.');
    return resultsIn(app.model.last)[0].text;
  };
  return { app, told };
}

test('a script can query the table that it has just written', async () => {
  const { told } = await started();
  const code = `const { tables } = await files.write('n.csv', 'k,n\\na,4\\nb,7'); return query('SELECT sum(n) AS s FROM ' + tables[0])`;
  expect(await told(code)).toContain('{ s: 11 }');
});

test('a query gives every row, with 64-bit ids whole', async () => {
  const rows = Array.from(
    { length: 25_000 },
    (_, index) => `${1234567890123450000n + BigInt(index)},${index % 7}`,
  );
  const { app, told } = await started({ 'orders.csv': ['id,units', ...rows].join('\n') });
  const [table] = app.core.drafts.chips(app.chatId)[0].attachment.tables;
  expect(
    await told(
      `const rows = await query("SELECT * FROM ${table}"); console.log(rows.length, String(rows.at(-1).id))`,
    ),
  ).toBe('25000 1234567890123474999');
  expect(await told(`return query("SELECT units FROM ${table} WHERE id = ?", [1234567890123450003])`)).toBe(
    '[ { units: 3 } ]',
  );
  expect(await told('await query("SELECT ?, ?", 1)')).toContain('given no value');
  expect(await told('await query("SELECT * FROM nowhere")')).toContain(`The tables are: ${table}`);
  expect(await told(`await query("SELECT id, units AS id FROM ${table}")`)).toContain(
    'Two columns are called id',
  );
});

test('an attachment is read as its original bytes, or as its text', async () => {
  const bytes = Buffer.from('\ufeffcafé\r\n', 'utf16le');
  const { told } = await started({ 'note.txt': bytes });
  expect(
    await told(
      'console.log((await files.read("note.txt")).toString("hex"), (await files.text("note.txt")).trim(), (await files.list())[0].name)',
    ),
  ).toBe(`${bytes.toString('hex')} café note.txt`);
  expect(await told('await files.read("other.txt")')).toContain('The files are: ["note.txt"]');
});

test('a CSV file that a script writes is read back, and becomes a table', async () => {
  const { app, told } = await started();
  const said = await told('await files.write("out.csv", "region,units\\nAPAC,3\\nEMEA,4\\n")');
  expect(said).toMatch(/Saved "out.csv" \(version 1, 27 B\w*\)\. Table (\w+), 2 rows and 2 columns/i);
  expect(toolsIn(app.model.last).map(({ name }) => name)).toContain('trefoil_query');
  expect(
    await told(use('trefoil_query', { sql: `SELECT sum(units) FROM ${/Table (\w+)/.exec(said)[1]}` })),
  ).toContain('7');
});

test('a damaged file is said to be so, and an earlier version of a binary file can be restored', async () => {
  const { app, told } = await started();
  const write =
    'import * as docx from "docx"; const bytes = await docx.Packer.toBuffer(new docx.Document({ sections: [{ children: [new docx.Paragraph("Hello"), new docx.Paragraph(5)] }] }));';
  expect(await told(`${write} await files.write("a.docx", bytes)`)).toContain('from "Hello 5"');
  expect(await told(`${write} await files.write("a.docx", bytes.subarray(0, 900))`)).toMatch(
    /version 2.*damaged/,
  );
  const { versions } = app.core.store.filesOf(app.chatId);
  restoreVersion(versions, versions.all.get('a.docx')[0].version);
  expect(await told(use('trefoil_file', { action: 'read', name: 'a.docx' }))).toMatch(
    /Version 3 of 3[^]*Hello/,
  );
});

test('rules about files and queries hold inside a script', async () => {
  const { told } = await started(
    { 'a.csv': 'a,b\n1,2\n' },
    { permissions: { deny: ['trefoil_file', 'trefoil_query'] } },
  );
  for (const code of [
    'await files.read("a.csv")',
    'await files.write("b.txt", "b")',
    'await query("SELECT 1")',
  ])
    expect(await told(code)).toMatch(/CallDenied.*rule trefoil_/);
});

test('text that a PDF’s standard font lacks is refused, and never drawn as question marks', async () => {
  const { told } = await started();
  expect(
    await told(
      'import { PDFDocument } from "pdf-lib"; (await PDFDocument.create()).addPage().drawText("Łódź")',
    ),
  ).toContain('cannot draw "Ł"');
});

test('a script can write a file that is larger than an attachment, up to 100 MB', async () => {
  const { told } = await started();
  expect(await told('await files.write("a.bin", new Uint8Array(40e6))')).toContain('(version 1, 40 MB)');
  expect(await told('await files.write("b.bin", new Uint8Array(101e6))')).toContain('at most 100 MB');
});

test('a sum whose stored value is not what its formula gives is named in the read-back', async () => {
  const { told } = await started();
  const withTotal = (formula) =>
    told(`import ExcelJS from 'exceljs';
      const workbook = new ExcelJS.Workbook();
      workbook.addWorksheet('S').addRows([['n'], [0.1], [0.2], ['n/a'], [4], [{ formula: '${formula}', result: 4.3 }]]);
      await files.write('a.xlsx', await workbook.xlsx.writeBuffer());`);
  expect(await withTotal('SUM(A2:A4)')).toContain(
    'A6 was saved as 4.3, but its formula SUM(A2:A4) comes to 0.3.',
  );
  expect(await withTotal('SUM(A$1:A5)')).not.toContain('was saved as');
});
