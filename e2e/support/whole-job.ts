import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KEY, textOf, use } from '../model/double.ts';
import { expect } from './app.ts';
import { filesystem } from './servers.ts';

/** From the first-run screen through all four surfaces, and back after a restart. */
export async function doTheWholeJob(trefoil) {
  const { model } = trefoil;
  const files = join(trefoil.folder, 'files');
  mkdirSync(files);
  const { env, args } = await trefoil.keyring();
  const page = await trefoil.launch({
    args,
    env: { ...env, ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined },
  });
  await page.evaluate(() => {
    globalThis.received = [];
    addEventListener('trefoil:event', ({ detail }) => globalThis.received.push(detail));
  });
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Address').fill(model.url);
  await trefoil.button('Continue').click();
  await trefoil.button('Try the sample server').click();
  await trefoil.button('Servers').click();
  await trefoil.button('Add').click();
  await page
    .getByLabel('Command, URL or JSON')
    .fill(JSON.stringify({ files: { ...filesystem(files), env: { FILES_TOKEN: 'a-typed-secret' } } }));
  await trefoil.button('Review').click();
  await trefoil.answer('Add server');
  await expect(page.getByRole('region', { name: 'files' })).toContainText('Connected');
  await trefoil.button('New chat').click();

  const write = (name) => use('mcp__files__write_file', { path: join(files, name), content: 'Hello' });
  model.script(
    write('allowed.txt'),
    write('denied.txt'),
    'One of $2^1$ written.\n\n```js\nconst done = true;\n```',
  );
  await trefoil.send('Save @notebook:note://notes/welcome twice');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('denied.txt');
  await trefoil.answer('Deny');
  await trefoil.finished('written.');
  await expect(page.locator('.token').first()).toBeVisible();
  await expect(page.locator('.katex')).toBeVisible();
  expect([readFileSync(join(files, 'allowed.txt'), 'utf8'), existsSync(join(files, 'denied.txt'))]).toEqual([
    'Hello',
    false,
  ]);
  expect(textOf(model.last.messages[0])).toContain('Welcome to the notebook');

  model.script(use('mcp__notebook__delete_note'), use('mcp__notebook__unlock_statistics'), 'Tidied.');
  await trefoil.send('/mcp__notebook__draft_note cats');
  await trefoil.answer('Always allow');
  await page.getByLabel('Note', { exact: true }).selectOption('welcome');
  await trefoil.answer('Submit');
  await trefoil.answer('Allow once');
  await trefoil.answer('Open in browser');
  await expect.poll(trefoil.opened).toHaveLength(1);
  await fetch(trefoil.opened()[0], { method: 'POST' });
  await trefoil.finished('Tidied.');

  const received = await page.evaluate(() => JSON.stringify(globalThis.received));
  expect(received).toContain('Tidied.');
  await trefoil.restart();
  await trefoil.turn('Still there?');
  await expect(trefoil.transcript).toContainText('Tidied.');
  for (const secret of [KEY, 'a-typed-secret'])
    expect([received.includes(secret), trefoil.filesHolding(secret)]).toEqual([false, []]);
}
