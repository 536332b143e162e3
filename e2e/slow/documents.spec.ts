import { writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { convertWithLibreOffice } from '../support/libreoffice.ts';
import { textOf } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { DOCUMENTS } from '../support/documents/expected.ts';

const SOURCES = { report: 'report.fodt', budget: 'budget.fods', talk: 'talk.fodp' };
const source = (name) => join(import.meta.dirname, '../support/documents', SOURCES[name]);
const sent = (model) => textOf(model.last.messages.findLast(({ role }) => role === 'user'));

/** Has LibreOffice save `path` in `format`, which is an extension and perhaps a filter. */
function saveAs({ folder }, path, format) {
  convertWithLibreOffice(folder, [path], format);
  return join(folder, `${parse(path).name}.${format.split(':')[0]}`);
}

async function attach(trefoil, path) {
  await trefoil.answerFileDialogs(path);
  await trefoil.button('Attach').click();
  await trefoil.button('Choose files…').click();
  await expect(trefoil.chips).toHaveText([/tokens|incomplete/], { timeout: 60_000 });
}

test('office files and a protected PDF that LibreOffice made arrive as they look', async ({
  trefoil,
  model,
}) => {
  test.slow();
  const page = await trefoil.launch();
  for (const { name, holds, loss } of DOCUMENTS) {
    const [stem, format] = name.split('.');
    await attach(trefoil, saveAs(trefoil, source(stem), format));
    if (loss) await expect(page.getByText(loss).last()).toBeVisible();
    model.script(`I have read ${name}.`);
    await trefoil.send('Read this');
    if (loss) await trefoil.answer('Send anyway');
    await trefoil.finished(`I have read ${name}.`);
    for (const passage of holds) expect(sent(model), name).toContain(passage);
  }

  const protection = {
    RestrictPermissions: { type: 'boolean', value: 'true' },
    PermissionPassword: { type: 'string', value: 'owner' },
  };
  await attach(
    trefoil,
    saveAs(trefoil, source('report'), `pdf:writer_pdf_Export:${JSON.stringify(protection)}`),
  );
  await expect(page.getByText(/Sent as text.*protected/)).toBeVisible();
  await trefoil.turn('Read the PDF');
  expect(sent(model)).toContain('North\t007\t40');

  await trefoil.button('talk.pptx', trefoil.transcript).click();
  await expect(page.getByRole('group', { name: 'Text of talk.pptx' })).toContainText(
    'Thank the harbour master.',
  );
  await trefoil.inspect('document-text');
});

test('an e-mail in a zip is decoded, and the chip names what is left out', async ({ trefoil, model }) => {
  const page = await trefoil.launch();
  const path = join(trefoil.folder, 'post.zip');
  const mail = 'Subject: Receipt\nContent-Transfer-Encoding: base64\n\nVGhlIHRvdGFsIGlzIDQyLg==';
  writeFileSync(path, zipSync({ 'receipt.eml': strToU8(mail), 'tool.bin': Uint8Array.of(0, 1, 2) }));
  await attach(trefoil, path);
  await expect(page.getByText(/tool\.bin: Only a description is sent/)).toBeVisible();
  model.script('Read.');
  await trefoil.send('Read this');
  await trefoil.answer('Send anyway');
  await trefoil.finished('Read.');
  expect(sent(model)).toContain('The total is 42.');
  await trefoil.button('post.zip', trefoil.transcript).click();
  await expect(page.getByRole('group', { name: 'Text of post.zip' })).toContainText('Subject: Receipt');
  await trefoil.inspect('zip-text');
});
