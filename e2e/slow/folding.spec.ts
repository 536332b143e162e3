import { join } from 'node:path';
import { gate, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { filesystem } from '../support/servers.ts';

const FIRST_RUN = 'Edit File 4 times · Read Text File 14 times';

test('a long turn folds as it goes, and can still be opened, searched and copied', async ({
  trefoil,
  model,
}) => {
  const paths = Array.from({ length: 12 }, (_, n) =>
    trefoil.write(`shop/src/part${n}.js`, `export const total = 1; // ${n === 7 ? 'quince' : 'pear'}\n`),
  );
  const folder = join(trefoil.folder, 'shop');
  const page = await trefoil.launch({ servers: { files: filesystem(folder) }, settings: allowing('files') });
  const read = (path) => use('mcp__files__read_text_file', { path });
  const edit = (path) => use('mcp__files__edit_file', { path, edits: [{ oldText: '= 1', newText: '= 2' }] });
  const pause = gate();
  const opening = `${'I will look at the code.\n\n'.repeat(30)}Here goes.`;
  model.script(
    { text: opening, ...read(paths[0]) },
    { thinking: 'The rest may matter too.', text: [pause], ...read(paths[0]) },
    ...paths.map(read),
    ...paths.slice(0, 4).map(edit),
    { text: 'One more to check.', ...read(join(folder, 'src/gone.js')) },
    ...paths.slice(0, 5).map(read),
    'The totals are fixed.',
  );
  await trefoil.send('Fix the totals');

  // A card that is open, and the place being read, both stay as they are while the rest folds.
  await expect(trefoil.card('read_text_file')).toContainText('Finished');
  await expect(trefoil.card('read_text_file')).not.toContainText(/Allowed|tokens/);
  await expect(await trefoil.openCards('read_text_file')).toContainText(/Allowed by the rule.*tokens/);
  await trefoil.transcript.evaluate((log) => log.scrollBy(0, -20));
  await expect(trefoil.button('Jump to latest')).toBeVisible();
  const scrolled = () => trefoil.transcript.evaluate((log) => log.scrollTop);
  const before = await scrolled();
  pause.open();
  await trefoil.finished('The totals are fixed.');
  expect(await scrolled()).toBe(before);
  await expect(trefoil.runs()).toHaveText([FIRST_RUN, 'Read Text File 6 times (1 failed)']);
  await expect(trefoil.card('read_text_file')).toHaveText([/pear/]);

  // The turn is longer than a page, so after a reload its start has to be fetched.
  await page.setViewportSize({ width: 720, height: 700 });
  await page.reload();
  await trefoil.button('Copy reply').click();
  await expect
    .poll(() => trefoil.inMain(({ clipboard }) => clipboard.readText()))
    .toBe(`${opening}\n\nOne more to check.\n\nThe totals are fixed.`);
  await expect(trefoil.runs().first()).toHaveText(FIRST_RUN);
  await expect(trefoil.card('edit_file')).toHaveCount(0);
  await trefoil.inspect('folded');

  await trefoil.pick('quince', /quince/);
  await expect(trefoil.card('read_text_file').getByText('quince').first()).toBeInViewport();
  await expect(trefoil.card('edit_file')).toHaveCount(4);
  await trefoil.inspect('unfolded');
});
