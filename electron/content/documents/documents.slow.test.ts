import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { resultsIn, textOf, use } from '../../../e2e/model/double.ts';
import { attach, behindGateway, blocksIn, plainList } from '../../../e2e/model/gateway.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { DOCUMENTS } from '../../../e2e/support/documents/expected.ts';
import { pdf } from '../../../e2e/support/media.ts';
import { answering } from '../../../e2e/support/servers.ts';
import { asSentTo, lostInHandover } from '../../chat/request/fitting';

const saved = (name) => readFileSync(join(import.meta.dirname, '../../../e2e/support/documents/saved', name));
const pages = (count, options) =>
  Buffer.from(pdf(count, { text: (page) => `Words on page ${page}`, ...options }), 'base64');

async function started() {
  const app = harness();
  await app.start({});
  return app;
}

/** The chip, and the text that goes with it. */
async function read(app, name, bytes = saved(name)) {
  const attachment = await app.read(name, bytes);
  const text = attachment.blocks.map((block) => block.text ?? '').join('');
  return { ...asSentTo(app.chat().scope, attachment, app.core.store.blobs), text };
}

function edited(name, changes) {
  const parts = unzipSync(saved(name));
  for (const [path, change] of Object.entries(changes)) parts[path] = strToU8(change(strFromU8(parts[path])));
  return zipSync(parts);
}

test('each kind of office file keeps its structure, and says what it lacks', async () => {
  const app = await started();
  for (const { name, holds, loss } of DOCUMENTS) {
    const { text, warning, parts } = await read(app, name);
    for (const passage of holds) {
      expect(text, name).toContain(passage);
      expect(parts[0].read.text, name).toContain(passage);
    }
    expect(warning, name).toBe(loss);
    expect(text).toContain(loss ?? 'Charts are not sent');
  }
});

test('a workbook as other programs write it: 1904 dates, inline text, no addresses, and no saved values', async () => {
  const rows =
    '<row><c t="inlineStr"><is><r><t>a&#x1F600;</t></r><r><t>_x000A_b</t></r><rPh><t>x</t></rPh></is></c>' +
    '<c s="2"><v>0</v></c><c><v>0.30000000000000004</v></c><c><v>123456789012345</v></c><c t="b"><v>1</v></c><c><f>C1*2</f><v/></c></row>';
  const bytes = edited('budget.xlsx', {
    'xl/workbook.xml': (xml) => xml.replace('<workbookPr ', '<workbookPr date1904="1" '),
    'xl/worksheets/sheet2.xml': (xml) => xml.replace(/<row .*<\/row>/s, rows),
  });
  const { text, warning } = await read(await started(), 'other.xlsx', bytes);
  expect(text).toContain('|1|a😀<br>b|01.01.1904|0.3|123456789012345|TRUE|=C1*2|');
  expect(warning).toMatch(/saved without their values/);
});

test('a file that cannot be read, or read exactly, says why', async () => {
  const app = await started();
  const declaredHuge = Buffer.from(
    zipSync({ 'word/document.xml': randomBytes(500_000), '_rels/.rels': strToU8('<r/>') }),
  );
  declaredHuge.writeUInt32LE(4.5e8, declaredHuge.indexOf('PK\x01\x02') + 24);
  const repeated = edited('budget.ods', {
    'content.xml': (xml) =>
      xml.replace(
        '</table:table>',
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="1000"><text:p>x</text:p></table:table-cell></table:table-row>$&',
      ),
  });
  for (const [name, bytes, reason] of [
    ['password.docx', undefined, 'needs a password'],
    ['password.odt', undefined, 'needs a password'],
    ['password.pdf', undefined, 'needs a password'],
    ['report.doc', undefined, 'binary Office format'],
    ['cut.docx', saved('report.docx').subarray(0, 3000), 'damaged'],
    ['huge.docx', declaredHuge, 'unpacks to more than 400 MB'],
    ['repeated.ods', repeated, 'longer than 50,000,000 characters'],
    ['notes.bin', Uint8Array.of(0, 1, 2), 'cannot read this kind of file'],
  ]) {
    const { warning, text } = await read(app, name, bytes);
    expect(warning, name).toContain(reason);
    expect(text, name).toContain(reason);
  }
});

test('a tool’s document is read like a file, whatever type it claims', async () => {
  const app = harness();
  const resource = {
    uri: 'drive://1',
    mimeType: 'application/octet-stream',
    blob: saved('talk.pptx').toString('base64'),
  };
  const tools = [answering('get', { content: [{ type: 'resource', resource }] })];
  await app.start({ servers: { s: app.scripted({ tools }).config }, settings: BYPASS });
  await app.turn('Go', use('mcp__s__get'));
  expect(JSON.stringify(resultsIn(app.model.last))).toContain('Thank the harbour master.');
});

test('a PDF that is protected or too long for any model goes as its text', async () => {
  const app = await started();
  expect(await read(app, 'protected.pdf')).toMatchObject({
    text: expect.stringContaining('North\t007\t40'),
    remark: expect.stringMatching(/^Sent as text.*protected/),
    warning: undefined,
  });
  expect(await read(app, 'book.pdf', pages(601))).toMatchObject({
    text: expect.stringContaining('[Page 601]\nWords on page 601'),
    remark: expect.stringContaining('more than 600 pages'),
  });
  expect((await read(app, 'scan.pdf', pages(601, { text: () => '' }))).warning).toMatch(/no text.*scan/);
});

test('a model that reads no PDFs gets the text, at the cost of the text', async () => {
  const { app } = await behindGateway({ list: plainList({ id: 'small', context_length: 32_768 }) });
  await app.turn('Hello', 'Hello');
  const chip = await read(app, 'paper.pdf', pages(20));
  expect([chip.remark, chip.warning, chip.tokens < 500]).toEqual([
    expect.stringContaining('small cannot read PDFs'),
    undefined,
    true,
  ]);
  const half = pages(2, { text: (page) => (page === 1 ? 'Cover' : '') });
  expect((await read(app, 'half.pdf', half)).warning).toContain('No text was found on 1 page');
  expect((await read(app, 'scan.pdf', pages(1, { text: () => '' }))).warning).toMatch(
    /cannot read PDFs.*no text/,
  );

  await attach(app, 'paper.pdf', pages(20).toString('base64'));
  await app.turn('Read this', 'Done');
  expect(textOf(app.model.last.messages.at(-1))).toContain('Words on page 20');
  expect([blocksIn(app.model.last, 'document'), app.cost().total - app.cost().tools < 1_500]).toEqual([
    [],
    true,
  ]);
});

test('a PDF goes as it is until its pages or its bytes are too many for the model', async () => {
  const app = await started();
  expect(await read(app, 'short.pdf', pages(2))).toMatchObject({ remark: undefined, warning: undefined });
  expect((await read(app, 'long.pdf', pages(400))).remark).toMatch(/^Sent as text/);
  expect((await read(app, 'heavy.pdf', pages(1, { padding: 26e6 }))).remark).toContain('32 MB');
});

test('a model that takes over says which PDFs are too long or too large for it, and a left-out scan costs nothing', async () => {
  const app = await started();
  await attach(app, 'paper.pdf', pages(5).toString('base64'));
  await attach(app, 'scan.pdf', pages(5, { text: () => '' }).toString('base64'));
  await app.turn('Read these', 'Done');
  const { blobs } = app.core.store;
  const other = (traits) => ({ ...app.chat().scope.model, id: 'other', ...traits });
  expect(lostInHandover(app.path(), other({}), blobs)).toBeUndefined();
  for (const limit of [{ mediaLimit: 4 }, { requestBytes: 100 }, { pdfs: false }])
    expect(lostInHandover(app.path(), other(limit), blobs)).toContain(
      'will not see 1 PDF, and will get only the text of 1 PDF',
    );
  const scan = app.path().find(({ kind }) => kind === 'user').attachments[1];
  expect([
    scan.tokens > 1_000,
    asSentTo({ model: other({ pdfs: false }) }, scan, blobs).tokens < 100,
  ]).toEqual([true, true]);
});

async function total(app, text) {
  const [, table] = /of the table (\w+)/.exec(text);
  return (await app.core.tables.query({ chatId: app.chatId }, `SELECT sum(amount) FROM ${table}`)).rows[0][0];
}

test('a large sheet is outlined by name, and adds up from the values behind its cells', async () => {
  const words = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = Array.from(
    { length: 3_000 },
    (_, n) => `<row>${words(`Item ${n}`)}<c><v>${n}.125</v></c></row>`,
  );
  const bytes = edited('budget.xlsx', {
    'xl/worksheets/sheet2.xml': (xml) =>
      xml.replace(
        /<row .*<\/row>/s,
        `<row r="3">${words('Stock')}</row><row r="5">${words('item')}${words('amount')}</row>${rows.join('')}`,
      ),
  });
  const app = await started();
  const { text, remark } = await read(app, 'large.xlsx', bytes);
  expect(text).toContain('row 3, "Stock"');
  expect(remark).toMatch(/Sheet “.+”: Its 3,000 rows/);
  expect(text).toMatch(/as the sheet shows it: \|\d+\|Item \d+\|/);
  expect(await total(app, text)).toBe(4_498_875);
});

test('a large .xls is outlined too, and says that its numbers are as shown', async () => {
  const app = await started();
  const { text, warning } = await read(app, 'large.xls');
  expect(warning).toContain('rounded as they are shown');
  expect(await total(app, text)).toBe(45_150);
});

test('RTF goes as its text, and is incomplete only if it holds what is not read', async () => {
  const app = await started();
  const rtf = (body) => read(app, 'note.rtf', Buffer.from(`{\\rtf1\\ansi ${body}\\par}`));
  const plain = await rtf("K\\'f6ln {\\b now}");
  expect(plain.text).toContain('Köln **now**');
  expect(plain.warning).toBeUndefined();
  expect((await rtf('10{\\super 3}')).warning).toContain('Superscripts');
  const fonts = '{\\fonttbl{\\f0 Arial;}{\\f1\\fnil\\fcharset2 Symbol;}}';
  expect((await rtf(`${fonts}5 {\\f1 m}g`)).warning).toContain('symbol font');
  expect((await rtf(`${fonts}{\\listtext\\f1 \\'b7\\tab}Rope`)).warning).toBeUndefined();
  const list =
    "{\\*\\listtable{\\list{\\listlevel\\levelnfc0\\levelstartat1{\\leveltext\\'02\\'00.;}{\\levelnumbers\\'01;}}\\listid1}}{\\*\\listoverridetable{\\listoverride\\listid1\\ls1}}";
  const numbered = (label) => rtf(`${list}{\\listtext\\pard ${label}.\\tab}\\ls1 Rope`);
  expect((await numbered(1)).warning).toBeUndefined();
  expect((await numbered(5)).warning).toContain('list numbers');
  expect((await rtf('log{\\sub 2}8')).warning).toContain('Subscripts');
});

test.each([
  ['position w:val="8"', '10<sup>6</sup>'],
  ['position w:val="-8"', '10<sub>6</sub>'],
  ['vertAlign w:val="subscript"', '10<sub>6</sub>'],
])('text with the %s is marked', async (property, marked) => {
  const power = `<w:p><w:r><w:t>10</w:t></w:r><w:r><w:rPr><w:${property}/></w:rPr><w:t>6</w:t></w:r></w:p>`;
  const bytes = edited('report.docx', {
    'word/document.xml': (xml) => xml.replace('<w:body>', `$&${power}`),
  });
  expect((await read(await started(), 'power.docx', bytes)).text).toContain(marked);
});
