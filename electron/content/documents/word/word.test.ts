import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { docx, dropDown, field, paragraph, run } from '../../../../e2e/support/documents/word.ts';
import { readOffice } from '../office/read';

const font = (name) => `<w:rFonts w:ascii="${name}"/>`;
const formula = (name, text) => `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;

test.each([
  ['a hyphen that does not break', `<w:r><w:noBreakHyphen/></w:r>${run('18')}`, '\u201118'],
  ['a letter in Symbol', run('m', font('Symbol')) + run('g'), 'μg'],
  ['an inserted symbol', '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', '✓'],
  ['a ticked box', field('FORMCHECKBOX', '', '<w:checkBox><w:checked/></w:checkBox>'), '☒'],
  [
    'a box that was unticked',
    field('FORMCHECKBOX', '', '<w:checkBox><w:default/><w:checked w:val="0"/></w:checkBox>'),
    '☐',
  ],
  ['a chosen item', dropDown(['Basic', 'Premium'], 1), 'Premium'],
  [
    'a change in a content control',
    `<w:sdt><w:sdtContent><w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>${run('90')}</w:ins></w:sdtContent></w:sdt>`,
    '90',
  ],
  ['hidden text', run('a ') + run('b', '<w:vanish/>'), 'a [Hidden text: b]'],
  ['a fraction', `<m:oMath><m:f>${formula('num', 1)}${formula('den', 2)}</m:f></m:oMath>`, '$\\frac{1}{2}$'],
])('%s arrives as it is shown', async (_, runs, content) => {
  expect(await readOffice(docx(paragraph(runs)))).toMatchObject({ content, losses: [] });
});

test.each([
  [
    'an unknown element',
    paragraph(`<w:novelty>${run('kept')}</w:novelty>`),
    'kept',
    'does not know (novelty)',
  ],
  ['an unknown symbol font', paragraph(run('\uf041', font('Runes'))), '\ufffd', 'symbols'],
  [
    'a body that is not there',
    '<w:altChunk r:id="none"/>',
    '[Not included: embedded document]',
    'embedded document',
  ],
])('%s marks the file incomplete', async (_, body, content, loss) => {
  expect(await readOffice(docx(body))).toMatchObject({ content, losses: [expect.stringContaining(loss)] });
});

test('an embedded body arrives in its place, and a footer’s picture is named', async () => {
  const footer = paragraph('<w:r><w:pict><v:shape><v:imagedata r:id="a"/></v:shape></w:pict></w:r>');
  const bytes = docx(`<w:altChunk r:id="aFChunk"/>${paragraph(run('End'))}`, {
    footer,
    html: '<ol start=4><li>10<sup>3</sup></ol>',
  });
  expect(await readOffice(bytes)).toMatchObject({
    content: '[Page footer: [Not included: picture]]\n\n4. 10<sup>3</sup>\n\nEnd',
    losses: ['Its text is read without 1 picture.'],
  });
});

test('a part that is cut anywhere, or has a changed byte, is damaged', async () => {
  const whole = docx(paragraph(run('177.11')));
  const parts = unzipSync(whole);
  const xml = strFromU8(parts['word/document.xml']);
  for (let end = 0; end < xml.length; end++)
    expect(
      await readOffice(zipSync({ ...parts, 'word/document.xml': strToU8(xml.slice(0, end)) })),
      `${end}`,
    ).toEqual({ isDamaged: true });
  const changed = Buffer.from(whole);
  changed.write('9', changed.indexOf('177.11'));
  expect(await readOffice(changed)).toEqual({ isDamaged: true });
});
