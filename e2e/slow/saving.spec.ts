import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { convertWithLibreOffice } from '../support/libreoffice.ts';
import { expect, test } from '../support/app.ts';

const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\``;
const textOf = (pdf) => execFileSync('pdftotext', ['-layout', pdf, '-'], { encoding: 'utf8' });

const report = (table) =>
  [
    '# Quarterly review',
    'Sales rose **12%** in CO<sub>2</sub> filters. See [the ledger](https://example.com/ledger), `a < b` and <b>this</b>.',
    '| Town | Id | Total |\n|---|---|---|\n| Bonn | 007 | 4,500.50 |\n| Ulm | 9007199254740993 | 9,000.00 |',
    fence(
      'vega-lite',
      JSON.stringify({
        title: 'Sales by town',
        data: { name: table },
        mark: 'bar',
        encoding: { y: { field: 'town' }, x: { field: 'amount', aggregate: 'sum' } },
      }),
    ),
    '## Next steps',
    '3. Order\n   - Paper\n   - Ink\n4. Ship\n9. Bill',
    '- [x] Agreed\n- [ ] Signed',
    '> The best quarter yet.',
    fence('mermaid', 'flowchart LR\n  A[Quote] -->|paid| B(Deliver)'),
    fence('svg', '<svg viewBox="0 0 200 40"><circle cx="100" cy="20" r="18" fill="teal"/></svg>'),
    'With $E = mc^2$, $(a+b)^2 \\in [0, 1)$, $|x^*|$, $\\ce{H2O}$ and $\\bar{x}_i$:',
    '$$\\sum_{i=1}^n \\frac{\\sqrt{x_i}}{2} = \\begin{pmatrix} a & b \\\\ c & d \\end{pmatrix}$$',
    '\\begin{align} y &= 2x \\\\ z &= \\int_0^1 x\\,dx \\end{align}',
    'שלום עולם, אנחנו כותבים C++ כל יום.',
    '| المدينة | المبلغ |\n|---|---|\n| القاهرة | 120 |',
    'Ελληνικά, русский, 日本語.',
    fence('python', 'def total(rows):\n    return sum(rows)'),
    fence('mermaid', 'nonsense here'),
    'And $\\SI{3}{m}$ too. That is all.',
  ].join('\n\n');

async function save(trefoil, item, name) {
  const path = join(trefoil.folder, name);
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Export reply').click();
  await trefoil.page.getByRole('menuitem', { name: item }).click();
  await expect.poll(() => existsSync(path) && readFileSync(path).length, { timeout: 60_000 }).toBeTruthy();
  await expect(trefoil.page.getByText(/Saved, but.*A diagram stays as its source.*\\SI/s)).toBeVisible();
  await trefoil.button(/^Dismiss/).click();
  return path;
}

test('a reply leaves as PDF, as Word and as rich text', async ({ trefoil, model }, info) => {
  test.setTimeout(240_000);
  const page = await trefoil.launch();
  await page.emulateMedia({ colorScheme: 'dark' });
  const rows = Array.from({ length: 9_000 }, (_, n) => `${n},${['Bonn', 'Ulm'][n % 2]},${1 + (n % 2)}`);
  await trefoil.answerFileDialogs(trefoil.write('sales.csv', ['id,town,amount', ...rows].join('\n')));
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(trefoil.button('Use every row')).toBeVisible();
  model.script((request) => report(/sales_[\da-f]{8}/.exec(JSON.stringify(request))[0]));
  await trefoil.send('Write it up');
  await trefoil.finished('That is all.');

  const pdf = await save(trefoil, 'Save as PDF', 'printed.pdf');
  copyFileSync(pdf, info.outputPath('printed.pdf'));
  const word = await save(trefoil, 'Save as Word', 'word.docx');
  convertWithLibreOffice(trefoil.folder, [word], 'pdf', info.outputPath());

  for (const text of [textOf(pdf), textOf(info.outputPath('word.pdf'))]) {
    expect(text).toMatch(/Bonn +007 +4,500\.50/);
    expect(text).toMatch(/Ulm +9007199254740993 +9,000\.00/);
    expect(text).toMatch(/3\. +Order.*Ink.*4\. +Ship\s+9\. +Bill/s);
    expect(text).toMatch(/1 ?\/ ?[23]/);
    expect(text).toMatch(/could not be drawn.*nonsense here/s);
    for (const words of ['<b>this</b>', 'C++', 'שלום', 'русский', '$\\SI{3}{m}$'])
      expect(text).toContain(words);
    expect(text).not.toMatch(/\\frac|¿|flowchart|"mark"/);
  }
  expect(textOf(pdf)).toMatch(/Sales by town.*Deliver/s);
  const files = unzipSync(readFileSync(word));
  const xml = strFromU8(files['word/document.xml']);
  expect(xml.match(/<w:drawing>/g)).toHaveLength(3);
  for (const part of ['"Heading1"', '<w:numPr>', '<w:tblHeader', '<m:nary>', '<w:bidi/>', '<w:bidiVisual/>'])
    expect(xml).toContain(part);
  expect(strFromU8(files['word/_rels/document.xml.rels'])).toContain('https://example.com/ledger');

  await trefoil.button('Copy reply').click();
  await expect.poll(() => trefoil.inMain(({ clipboard }) => clipboard.readText())).toContain('# Quarterly');
  await page.evaluate(() =>
    addEventListener(
      'paste',
      (event) => (document.body.dataset.pasted = event.clipboardData.getData('text/html')),
      true,
    ),
  );
  await page.getByRole('textbox').last().press('ControlOrMeta+V');
  await expect(page.locator('body')).toHaveAttribute('data-pasted', /<h1.*<strong>12%.*<table/s);
});
