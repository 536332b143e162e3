import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { imageSize } from 'image-size';
import { textOf } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { png } from '../support/media.ts';

const fixture = (name) => join(import.meta.dirname, '../files', name);
const imagesIn = ({ content }) =>
  content.flatMap(({ source }) => (source ? [Buffer.from(source.data, 'base64')] : []));

/** The colour in an image's top left corner, as it is stored: any EXIF orientation has been checked for apart. */
const cornerOf = (trefoil, bytes) =>
  trefoil.inMain(({ nativeImage }, base64) => {
    const [blue, , red] = nativeImage.createFromBuffer(Buffer.from(base64, 'base64')).toBitmap();
    return red > 200 && blue < 60 ? 'red' : 'other';
  }, bytes.toString('base64'));

test('photos arrive upright and converted, text in the encoding that was picked, and Send asks about the rest', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  await trefoil.answerFileDialogs([
    ...['turned.jpg', 'turned.tiff', 'photo.heic', 'excel-1252.csv'].map(fixture),
    trefoil.write('long.png', Buffer.from(png(1_200, 14_000), 'base64')),
    trefoil.write('program.bin', Buffer.from([0, 1, 2, 3])),
  ]);
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(page.getByText('long.png: It is cut into 8 overlapping parts')).toBeVisible();
  await expect(trefoil.chips.filter({ hasText: 'incomplete' })).toHaveText([/excel-1252/, /program/]);
  await trefoil.inspect('incomplete-chips');

  await trefoil.send('Look at these');
  await expect(trefoil.dialog).toContainText('2 attachments can’t be sent in full');
  await trefoil.answer('Read as');
  await expect(page.getByLabel('Preview')).toContainText('Jörg Müller;Köln');
  await trefoil.inspect('read-as');
  await trefoil.answer('Read as Western European');
  await expect(trefoil.chips.filter({ hasText: 'incomplete' })).toHaveCount(1);
  expect(model.requests).toEqual([]);

  await trefoil.button('Send').click();
  await trefoil.answer('Send anyway');
  await trefoil.finished('OK.');
  const message = model.last.messages.findLast(({ role }) => role === 'user');
  expect(textOf(message)).toContain('Jörg Müller;Köln');
  const images = imagesIn(message);
  expect(
    images
      .map((bytes) => imageSize(bytes))
      .map(({ width, height, orientation }) => [width, height, orientation]),
  ).toEqual(
    [[40, 60], [40, 60], [40, 60], [600, 400], ...Array(8).fill([1_200, 1_814])].map((size) => [
      ...size,
      undefined,
    ]),
  );
  expect(await Promise.all(images.slice(0, 3).map((bytes) => cornerOf(trefoil, bytes)))).toEqual([
    'red',
    'red',
    'red',
  ]);
  expect(images).not.toContainEqual(readFileSync(fixture('turned.jpg')));
});

test('a long paste becomes an attachment and arrives whole, unless Shift is held', async ({
  trefoil,
  model,
}) => {
  await trefoil.launch();
  const paste = async (text, keys = 'ControlOrMeta+v') => {
    await trefoil.app.evaluate(({ clipboard }, text) => clipboard.writeText(text), text);
    await trefoil.composer.press(keys);
  };
  const log = (name) => Array.from({ length: 1_500 }, (_, n) => `${name} said Größe ${n}`).join('\n');
  await paste('Compare these.');
  await paste(log('Ada'));
  await expect(trefoil.chips).toHaveCount(1);
  await paste(log('Bo'));
  await expect(trefoil.chips).toHaveText([/Pasted text\.txt.*tokens/, /Pasted text 2\.txt.*tokens/]);
  await expect(trefoil.composer).toHaveValue('Compare these.');
  await trefoil.composer.press('Enter');
  await trefoil.finished('OK.');
  for (const name of ['Ada', 'Bo'])
    expect(textOf(model.last.messages.findLast(({ role }) => role === 'user'))).toContain(log(name));

  // macOS pastes plain text through its menu, which a test's keys do not reach.
  if (process.platform === 'darwin') return;
  await paste(log('Cy'), 'Control+Shift+KeyV');
  await expect(trefoil.composer).toHaveValue(log('Cy'));
  await expect(trefoil.chips).toHaveCount(0);
});
