import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { textOf, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { pdf, png } from '../support/media.ts';
import { everything, workshopStdio } from '../support/servers.ts';

const sent = (model) => model.last.messages.findLast(({ role }) => role === 'user');
const resource = (uri, ...contents) => ({
  uri,
  name: uri.split('//')[1],
  does: { result: { contents: contents.map((one) => ({ uri, ...one })) } },
});

test('@ lists local files, less the ignored, beside resources, by keyboard alone', async ({
  trefoil,
  model,
}) => {
  trefoil.write('project/.gitignore', 'secret/\n');
  trefoil.write('project/secret/architecture.key', 'hidden');
  trefoil.write('project/docs/architecture notes.txt', Buffer.from('\ufeffCafé notes', 'utf16le'));
  const page = await trefoil.launch({ servers: { everything } });
  await trefoil.answerFileDialogs(join(trefoil.folder, 'project'));
  await page.keyboard.type('@');
  await expect(trefoil.option('Add folder')).toBeVisible();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(trefoil.option(/architecture notes/)).toBeVisible();

  await page.keyboard.type('archit');
  await expect(page.getByRole('option')).toHaveText([
    /architecture\.md.*everything/,
    /docs\/architecture notes\.txt/,
  ]);
  await expect(page.getByRole('option').locator('mark')).toHaveText(['archit', 'archit']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.type('and @architecture.md');
  await page.keyboard.press('Enter');
  await expect(trefoil.chips).toHaveText([/architecture notes.*tokens/, /architecture\.md.*tokens/]);
  await page.keyboard.type('for ada@example.com, not `@everything:demo://x` or @scope/package.');
  await page.keyboard.press('Enter');
  await trefoil.finished('OK.');
  expect(sent(model).content.map(({ text }) => text)).toEqual([
    expect.stringContaining('It is now'),
    expect.stringMatching(/^<attachment file=.*\nCafé notes\n/),
    expect.stringMatching(/^<attachment server="everything"/),
    expect.stringContaining('ada@example.com'),
  ]);

  await trefoil.button('Settings').click();
  await trefoil.button(/^Remove .*project/).click();
  await expect(page.getByText('No folders yet')).toBeVisible();
});

test('every resource and template of server-everything attaches, and a template completes from its other fields', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch({
    servers: { everything, workshop: (await trefoil.workshopHttp()).config },
  });
  await page.keyboard.type('@weather');
  await page.keyboard.press('Enter');
  await expect(trefoil.option('Japan')).toBeVisible();
  for (const key of ['ArrowUp', 'Enter', 'Tab']) await page.keyboard.press(key);
  await expect(trefoil.option('Kyoto')).toBeVisible();
  await page.keyboard.type('São Paulo/SP');
  await expect(trefoil.dialog).toContainText('weather://today/Japan/S%C3%A3o%20Paulo%2FSP');
  await page.keyboard.press('Enter');
  for (const kind of ['Text', 'Blob']) {
    await trefoil.pick(`Dynamic ${kind}`);
    await page.getByLabel('resourceId').fill('3');
    await expect(trefoil.option('3')).toBeVisible();
    await page.keyboard.press('Enter');
  }
  await expect(trefoil.chips).toHaveText(Array(3).fill(/tokens/));
  const documents = [
    'architecture',
    'extension',
    'features',
    'how-it-works',
    'instructions',
    'startup',
    'structure',
  ];
  await trefoil.turn(
    `${documents.map((name) => `@everything:demo://resource/static/document/${name}.md`).join(', ')}.`,
  );
  expect(sent(model).content).toHaveLength(12);
  expect(textOf(sent(model))).toMatch(/Sunny in São Paulo\/SP[^]*plaintext resource[^]*base64 blob/);
});

test('each kind of content becomes the right block, and files arrive by picker, drop and paste', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({
    pageSize: 1,
    resources: [
      resource(
        'doc://parts',
        { mimeType: 'application/json', text: '{"a":1}' },
        { mimeType: 'image/png', blob: png(30, 30) },
      ),
      resource('doc://paper', { mimeType: 'application/octet-stream', blob: pdf() }),
      resource('doc://archive', { mimeType: 'application/zip', blob: btoa('PK\x03\x04\x00\x00') }),
    ],
  });
  const page = await trefoil.launch({ servers: { 'my docs': server.config } });
  await trefoil.answerFileDialogs(trefoil.write('picked.csv', 'a,b\r\n1,2\r\n'));
  await trefoil.button('Attach').click();
  await expect(page.getByRole('option')).toHaveCount(3);
  await trefoil.button('Choose files…').click();
  await expect(trefoil.chips).toHaveText([/picked\.csv.*tokens/]);
  const transfer = (name, base64) =>
    page.evaluateHandle(
      ([file, data]) => {
        const made = new DataTransfer();
        made.items.add(new File([Uint8Array.fromBase64(data)], file));
        return made;
      },
      [name, base64],
    );
  await trefoil.transcript.dispatchEvent('drop', {
    dataTransfer: await transfer('dropped.ts', btoa('let a = 1;')),
  });
  await expect(trefoil.chips).toHaveCount(2);
  await trefoil.composer.evaluate(
    (input, clipboardData) =>
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
    await transfer('image.png', png(10, 10)),
  );
  await expect(trefoil.chips).toHaveText(Array(3).fill(/tokens/));
  await trefoil.composer.fill('@my docs:doc://parts @my docs:doc://paper @my docs:doc://archive ');
  await expect(trefoil.chips.first()).toContainText('incomplete');
  await trefoil.button('Send').click();
  await trefoil.answer('Send anyway');
  await trefoil.finished('OK.');
  expect(
    sent(model)
      .content.map(({ type }) => type)
      .filter((type) => type !== 'text'),
  ).toEqual(['image', 'image', 'document']);
  expect(textOf(sent(model))).toMatch(
    /a,b[^]*let a = 1;[^]*\{"a":1\}[^]*Binary content \(doc:\/\/archive, application\/zip/,
  );

  const saved = join(trefoil.folder, 'saved.zip');
  await trefoil.answerFileDialogs(saved);
  await trefoil.button('doc://archive', trefoil.transcript).click();
  await trefoil.answer('Save');
  await expect(() => expect(readFileSync(saved, 'latin1')).toBe('PK\x03\x04\x00\x00')).toPass();
});

test('an attachment that cannot be read, is too large or cannot fit stops the send and keeps the draft', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({
    resources: [resource('doc://long', { text: 'word '.repeat(150_000) })],
    paging: 'repeat',
  });
  const page = await trefoil.launch({
    servers: { s: server.config },
    settings: { model: 'claude-haiku-4-5' },
  });
  for (const [text, reason] of [
    ['See @s:doc://missing.', 'No such resource'],
    ['See @typo:doc://long', 'no server called “typo”'],
    ['See @s:doc://long', 'does not fit in the model’s window'],
  ]) {
    await trefoil.send(text);
    await expect(page.getByRole('alert')).toContainText(reason);
    await expect(trefoil.composer).toHaveValue(text);
  }
  await trefoil.composer.fill('@');
  await expect(page.getByText('pages of resources repeat')).toBeVisible();

  const video = trefoil.write('video.mp4', '');
  truncateSync(video, 3_000_000_000);
  await trefoil.answerFileDialogs(video);
  await trefoil.button('Attach').click();
  await trefoil.button('Choose files…').click();
  await expect(page.getByText('the limit for an attachment is 32 MB')).toBeVisible();
  expect(model.requests).toEqual([]);
});

for (const transport of ['stdio', 'HTTP']) {
  test(`a live attachment shows its change and attaches the new version, over ${transport}`, async ({
    trefoil,
    model,
  }) => {
    const workshop = transport === 'stdio' ? workshopStdio : (await trefoil.workshopHttp()).config;
    await trefoil.launch({ servers: { workshop }, settings: allowing('workshop') });
    await trefoil.turn('Read @workshop:doc://plan');
    await trefoil.turn('Revise it', use('mcp__workshop__revise'));
    await trefoil.button('changed since').click();
    await expect(trefoil.dialog).toContainText('−Revision 1+Revision 2');
    await trefoil.page.keyboard.press('Enter');
    await expect(trefoil.chips).toHaveText([/tokens/]);
    await trefoil.turn('And now?');
    expect(textOf(model.last.messages[0])).toContain('Revision 1');
    expect(textOf(sent(model))).toContain('Revision 2');
  });
}

test('an older server’s subscription marks a sent attachment too', async ({ trefoil }) => {
  await trefoil.launch({ servers: { everything }, settings: allowing('everything') });
  await trefoil.turn('Read @everything:demo://resource/dynamic/text/1');
  await trefoil.turn('Start updates', use('mcp__everything__toggle-subscriber-updates'));
  await expect(trefoil.button('changed since')).toBeVisible();
});
