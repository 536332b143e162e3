import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gate, resultsIn, use } from './model/double.ts';
import { expect, test } from './support/app.ts';
import { filesystem, tool } from './support/servers.ts';

/** Has the page press a button in the same task that first shows it, as no hand that was aiming at it could. */
const pressOnSight = (page, name) =>
  page.evaluate((wanted) => {
    const observer = new MutationObserver(() => {
      const button = [...document.querySelectorAll('button')].find(({ innerText }) => innerText === wanted);
      if (!button) return;
      observer.disconnect();
      button.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
      button.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, detail: 1 }));
      for (const key of [{ key: 'Escape' }, { key: 'Enter', ctrlKey: true }])
        button
          .closest('[aria-modal]')
          ?.dispatchEvent(new KeyboardEvent('keydown', { ...key, bubbles: true, cancelable: true }));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  }, name);

test('no click or key that was meant for something else stops a reply or answers a question', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({ tools: [tool('work')] });
  const page = await trefoil.launch({ servers: { s: server.config } });
  const rest = gate();
  model.script({ text: ['Let me', rest], ...use('mcp__s__work') }, 'Understood.');
  await trefoil.composer.fill('Go');
  await pressOnSight(page, 'Stop');
  await trefoil.button('Send').dblclick();
  await expect(trefoil.transcript).toContainText('Let me');

  // A real press that begins on Stop, and ends on whatever has taken its place.
  await trefoil.button('Stop').hover();
  await page.mouse.down();
  await pressOnSight(page, 'Allow once');
  rest.open();
  await expect(trefoil.button('Allow once')).toBeEnabled();
  await page.mouse.up();

  await page.getByLabel('Note for Claude').fill('No, do not do this');
  await page.keyboard.press('ControlOrMeta+Enter');
  await trefoil.finished('Understood.');
  expect([server.calls(), resultsIn(model.last)[0].text]).toEqual([
    [],
    expect.stringContaining('They said: No, do not do this'),
  ]);
});

test('a dozen reads and four edits under one folder take two answers, and a write outside it still asks', async ({
  trefoil,
  model,
}) => {
  const files = Array.from({ length: 12 }, (_, n) =>
    trefoil.write(`shop/src/part${n}.js`, 'let sum = a + b;\n'),
  );
  const outside = join(trefoil.folder, 'shop/notes.js');
  trefoil.write('shop/notes.js', 'let sum = a + b;\n');
  const page = await trefoil.launch({ servers: { files: filesystem(join(trefoil.folder, 'shop')) } });
  const read = (path) => ({ name: 'mcp__files__read_text_file', input: { path } });
  const edit = (path) =>
    use('mcp__files__edit_file', {
      path,
      edits: [{ oldText: 'let sum = a + b;', newText: 'let sum = a * b;' }],
    });
  model.script(
    { calls: files.slice(0, 8).map(read) },
    { calls: files.slice(8).map(read) },
    ...files.slice(0, 4).map(edit),
    edit(outside),
    'All done.',
  );
  await trefoil.send('Multiply instead');

  await expect(trefoil.button('Allow all 8')).toBeEnabled();
  await trefoil.inspect('approval-batch');
  await trefoil.more(/^Read-only tools of files/);
  await expect(trefoil.dialog).toContainText('part0.js');
  await trefoil.answer('More');
  await expect(page.getByRole('group', { name: 'Allow always' })).toContainText(
    `${trefoil.folder}/shop/src or below it`,
  );
  await page.screenshot({ path: 'test-results/screens/approval-choices.png' });
  await page.keyboard.press('Escape');
  await trefoil.more('Edit arguments');
  await trefoil.answer('More');
  await expect(page.getByRole('menuitem')).toHaveText([/^Every tool/]);
  await page.keyboard.press('Escape');
  await trefoil.answer('Discard edits');
  await trefoil.more(/^Edit File in src\//);
  await expect(trefoil.dialog).toContainText('notes.js');
  await trefoil.answer('Deny');
  await trefoil.finished('All done.');
  expect([files[3], outside].map((path) => readFileSync(path, 'utf8').includes('*'))).toEqual([true, false]);

  const allowances = page.getByRole('list', { name: 'Allowed in this chat' }).getByRole('listitem');
  await expect(allowances).toHaveText(['Read-only tools of files', 'Edit File in src/']);
  await trefoil.inspect('allowances');
  await trefoil.chooseMode('Ask before tools');
  await expect(allowances).toHaveCount(0);
  model.script({ calls: files.slice(0, 3).map(read) }, 'Left alone.');
  await trefoil.send('Again');
  await trefoil.answer('Deny all');
  await trefoil.finished('Left alone.');
  expect(resultsIn(model.last).map(({ text }) => text)).toEqual(
    Array(3).fill(expect.stringContaining('denied')),
  );
});
