import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { harness } from '../../../e2e/support/core.ts';
import { docx, paragraph, run } from '../../../e2e/support/documents/word.ts';

const PNG = /binary-data>([^<]+)/.exec(
  readFileSync(join(import.meta.dirname, '../../../e2e/support/documents/report.fodt'), 'utf8'),
)[1];
const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, one]) => [path, typeof one === 'string' ? strToU8(one) : one]),
    ),
  );

async function reader() {
  const app = harness();
  await app.start({});
  return async (name, bytes) => {
    const chip = await app.read(name, Buffer.from(bytes));
    const images = chip.blocks.filter(({ type }) => type === 'image').length;
    return { ...chip, images, text: chip.blocks.map((block) => block.text ?? '').join('') };
  };
}

test('an e-mail is decoded, and its attachments are read like any file', async () => {
  const read = await reader();
  const attached = (name, type, base64) =>
    `--b\nContent-Type: ${type}; name=${name}\nContent-Transfer-Encoding: base64\n\n${base64}\n`;
  const mail =
    'From: =?utf-8?q?J=C3=B6rg?= <j@example.com>\nContent-Type: multipart/mixed; boundary=b\n\n' +
    '--b\nContent-Type: text/html; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n<p>K=F6ln</p>\n' +
    attached(
      'a.docx',
      'application/octet-stream',
      Buffer.from(docx(paragraph(run('Terms')))).toString('base64'),
    ) +
    attached('b.png', 'image/png', PNG);
  const whole = await read('a.eml', `${mail}--b--\n`);
  expect(whole.text).toMatch(/From: Jörg <j@example.com>\n\nKöln.*a.docx">\nTerms/s);
  expect(whole).toMatchObject({ images: 1, warning: undefined });
  expect((await read('cut.eml', mail)).warning).toContain('cut short');
  expect((await read('plain.eml', 'Only words')).text).toContain('Only words');
});

test('a notebook gives its cells, outputs and plots, and names what it cannot show', async () => {
  const read = await reader();
  const outputs = [
    { output_type: 'stream', text: ['4\r41\r', '\u001b[1m42\u001b[0m\n'] },
    { output_type: 'display_data', data: { 'image/png': PNG } },
    { output_type: 'display_data', data: { 'application/vnd.plotly.v1+json': {} } },
  ];
  const json = JSON.stringify({ cells: [{ cell_type: 'code', source: ['plot()'], outputs }] });
  const chip = await read('a.ipynb', json);
  expect(chip.text).toContain('## Cell 1 (code)\n\n```\nplot()\n```\n\nOutput:\n```\n42\n```');
  expect(chip).toMatchObject({ images: 1, warning: 'Its text is read without 1 embedded object.' });
  expect((await read('cut.ipynb', json.slice(0, -9))).warning).toContain('damaged');
});

test('a book is read in the order of its spine', async () => {
  const book = zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfile full-path="b/book.opf"/></container>',
    'b/book.opf':
      '<package><metadata><dc:title>Tides</dc:title></metadata><manifest><item id="a" href="a%201.xhtml"/><item id="z" href="z.xhtml"/></manifest><spine><itemref idref="z"/><itemref idref="a"/></spine></package>',
    'b/a 1.xhtml': '<html><body><p>Ebb&nbsp;2</p></body></html>',
    'b/z.xhtml': '<html><head><title/></head><body><h1>Flood</h1></body></html>',
  });
  expect(await (await reader())('a.epub', book)).toMatchObject({
    text: expect.stringContaining('Title: Tides\n\n# Flood\n\nEbb\u00a02'),
    warning: undefined,
  });
});

test('style sheets mark what is raised, struck out, hidden or in the Symbol font', async () => {
  const read = await reader();
  const css =
    '.s{font-family:"Symbol1"} .up{position:relative;top:-.33em} p .old{text-decoration:line-through} .old{text-decoration:none}' +
    '#h{display:none} p::before{display:none} @media print{p{display:none}}';
  const body =
    '<p>5 <span class="s">m</span>g, 10<span class="up">3</span>, <i class="old">500</i>450<b id="h" style="display:inline">!</b></p>';
  const book = zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfile full-path="book.opf"/></container>',
    'book.opf':
      '<package><manifest><item id="a" href="t/a.xhtml"/></manifest><spine><itemref idref="a"/></spine></package>',
    't/a.xhtml': `<html><head><link href="../my%20look.css"/></head><body>${body}</body></html>`,
    'my look.css': css,
  });
  const mail = (sheet) =>
    read('a.eml', `From: a@example.com\nContent-Type: text/html\n\n<style><!-- ${sheet} --></style>${body}`);
  const text = expect.stringMatching(/\n5 [µμ]g, 10<sup>3<\/sup>, ~~500~~450\*\*!\*\*/);
  for (const chip of [await read('a.epub', book), await mail(css)])
    expect(chip).toMatchObject({ text, warning: undefined });
  expect((await mail('.old{')).warning).toContain('style sheet cannot be read');
});

test.each([
  ['<span class="line">2</span><span class="line">15.00</span>', /2\n+15\.00/],
  ['Order 1042<span style="float:right">25.00</span>', /1042\s+25\.00/],
  ['<div style="display:flex"><span>Table 4</span><span>18.00</span></div>', /Table 4 18\.00/],
  ['$19<span style="vertical-align:top;font-size:50%">99</span>', /19<sup>99/],
  ['10<span style="vertical-align:33%">3</span>', /10<sup>3/],
  ['<span class="neg">45.00</span>', /−45\.00/],
  ['<ol style="list-style-type:lower-alpha"><li>One</ol>', /a\. One/],
  [
    '<div style="vertical-align:top;font-size:9px">Plain <span style="display:inline-block;vertical-align:top;font-size:9px">words</span></div>',
    /\nPlain words/,
  ],
])('an e-mail’s %s reads as it shows', async (body, shown) => {
  const style = '<style>.line{display:block} .neg:before{content:"\\2212"}</style>';
  const { text } = await (
    await reader()
  )('a.eml', `From: a@example.com\nContent-Type: text/html\n\n${style}${body}`);
  expect(text).toMatch(shown);
});

test('a zip gives its listing and its files, and says which limit left any out', async () => {
  const read = await reader();
  const small = await read('a.zip', zip({ '../größe.txt': 'seven', 'in.zip': zip({ 'b.md': 'eight' }) }));
  expect(small.text).toMatch(/2 files:\n- \.\.\/größe.txt.*seven.*eight/s);
  expect(small.warning).toBeUndefined();
  const nested = (depth) => zip(depth > 0 ? { 'in.zip': nested(depth - 1) } : { 'a.txt': 'a' });
  for (const [bytes, reason] of [
    [nested(3), 'nested more than 3 deep'],
    [zip({ 'long.md': 'word '.repeat(200_000) }), 'long.md (too long to fit)'],
    [zip({ huge: new Uint8Array(33e6) }), 'huge (larger than 32 MB)'],
    [
      zip(Object.fromEntries(Array.from({ length: 201 }, (_, at) => [`${at}.md`, 'a']))),
      '200.md (over the limit',
    ],
    [nested(0).subarray(0, 60), 'This file is damaged'],
  ])
    expect((await read('a.zip', bytes)).warning).toContain(reason);
});
