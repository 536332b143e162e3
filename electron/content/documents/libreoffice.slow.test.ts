import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { convertWithLibreOffice } from '../../../e2e/support/libreoffice.ts';
import { harness } from '../../../e2e/support/core.ts';
import {
  docx,
  dropDown,
  field,
  level,
  numbered,
  paragraph,
  run,
} from '../../../e2e/support/documents/word.ts';

const SEED = Number(process.env.SEED ?? 1);
const DOCUMENTS = 20;
const CHANGE = 'w:id="1" w:author="A"';

/**
 * Each takes a source of words that occur nowhere else. There are no deletions, beside which LibreOffice shows two numbers, and no
 * content controls around paragraphs, in which it shows field codes.
 */
const INLINES = [
  (word) => run(word()),
  (word) => run(word().slice(0, 2)) + run(word()),
  (word) => run(word(), '<w:b/>'),
  (word) => run(word(), '<w:vertAlign w:val="superscript"/>'),
  (word) => run(word(), '<w:vanish/>'),
  (word) => `${run(word())}<w:r><w:noBreakHyphen/></w:r>${run('12')}`,
  (word) => `${run(word())}<w:r><w:br/></w:r>${run(word())}`,
  (word) => `<w:ins ${CHANGE}>${run(word())}</w:ins>`,
  (word) => `<w:sdt><w:sdtPr/><w:sdtContent>${run(word())}</w:sdtContent></w:sdt>`,
  (word) => `<w:smartTag w:element="place">${run(word())}</w:smartTag>`,
  (word) => `<w:hyperlink w:anchor="top">${run(word())}</w:hyperlink>`,
  (word) => field('ADDIN citation', run(word())),
  (word) => dropDown([word(), word(), word()], 1),
];
const cell = (runs) => `<w:tc>${paragraph(runs)}</w:tc>`;
const BLOCKS = [
  (runs) => paragraph(runs()),
  ...['H1', 'H2'].map((style) => (runs) => paragraph(runs(), `<w:pStyle w:val="${style}"/>`)),
  ...[0, 0, 1, 1, 2].map((at) => (runs) => paragraph(runs(), numbered(2, at))),
  (runs) => paragraph(runs(), numbered(3, 0)),
  (runs) =>
    `<w:tbl><w:tblGrid><w:gridCol w:w="4000"/><w:gridCol w:w="4000"/></w:tblGrid><w:tr>${cell(runs())}${cell(runs())}</w:tr></w:tbl>${paragraph('')}`,
];
const heading = (at) =>
  `<w:style w:type="paragraph" w:styleId="H${at + 1}"><w:name w:val="heading ${at + 1}"/><w:pPr>${numbered(1, at)}<w:outlineLvl w:val="${at}"/></w:pPr></w:style>`;
const NUMBERING = [
  `<w:abstractNum w:abstractNumId="1">${level(0, 'decimal', '%1')}${level(1, 'decimal', '%1.%2')}</w:abstractNum>`,
  `<w:abstractNum w:abstractNumId="2">${level(0, 'decimal', '%1.', 7)}${level(1, 'lowerLetter', '(%2)')}${level(2, 'upperRoman', '%1.%2.%3')}</w:abstractNum>`,
  ...[1, 2].map((id) => `<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`),
  '<w:num w:numId="3"><w:abstractNumId w:val="2"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="40"/></w:lvlOverride></w:num>',
].join('');
/** Tall enough for any of them, so that the header comes once. */
const PAGE =
  '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:pgSz w:w="12000" w:h="30000"/></w:sectPr>';

function written(plan) {
  let words = 0;
  const word = () => `w${++words}`;
  const body = plan.map(([block, inlines]) =>
    block(() => [run(word()), ...inlines.map((inline) => inline(word))].join(run(' '))),
  );
  return docx(body.join('') + PAGE, {
    styles: heading(0) + heading(1),
    numbering: NUMBERING,
    header: paragraph(run(word())),
  });
}

const tokens = (text) => text.match(/[a-z\d]+(?:\.[a-z\d]+)*/gi) ?? [];

function firstMissing(shown, sent) {
  let at = 0;
  const lost = shown.findIndex((token) => (at = sent.indexOf(token, at) + 1) === 0);
  return lost < 0 ? undefined : shown.slice(lost, lost + 2).join(' ');
}

test.skipIf(spawnSync('soffice', ['--version']).error)(
  'every word and number that LibreOffice shows arrives, in order, from Word and from OpenDocument',
  { timeout: 300_000 },
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'trefoil-documents-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const block = fc.tuple(
      fc.constantFrom(...BLOCKS),
      fc.array(fc.constantFrom(...INLINES), { maxLength: 4 }),
    );
    const plans = fc.sample(fc.array(block, { minLength: 12, maxLength: 20 }), {
      seed: SEED,
      numRuns: DOCUMENTS,
    });
    for (const [at, plan] of plans.entries()) writeFileSync(join(folder, `${at}.docx`), written(plan));
    const convert = (from, to, into) => {
      const files = plans.map((_, at) => `${at}.${from}`);
      convertWithLibreOffice(folder, files, to, into);
    };
    convert('docx', 'odt', '.');
    const app = harness();
    await app.start({});
    const read = (path) => app.read(path, readFileSync(join(folder, path)));
    for (const format of ['docx', 'odt']) {
      convert(
        format,
        'pdf:writer_pdf_Export:{"ExportFormFields":{"type":"boolean","value":"false"}}',
        format,
      );
      for (const at of plans.keys()) {
        const name = `${at}.${format}`;
        const shown = tokens(
          (await read(`${format}/${at}.pdf`)).parts[0].read.text.replace(/\[Page \d+\]/g, ''),
        );
        const { parts, warning } = await read(name);
        expect(shown.length, name).toBeGreaterThan(12);
        expect.soft(warning, name).toBeUndefined();
        expect.soft(firstMissing(shown, tokens(parts[0].read.text)), name).toBeUndefined();
      }
    }
  },
);
