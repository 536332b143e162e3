import { readFileSync } from 'node:fs';
import { gate, textOf, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { pdf } from '../support/media.ts';

const CHART = {
  mark: 'bar',
  data: {
    values: [
      { region: 'APAC', sum: 9 },
      { region: 'EMEA', sum: 4 },
    ],
  },
  encoding: { y: { field: 'region' }, x: { field: 'sum', type: 'quantitative' } },
};
const REPORT = `# The fourth quarter\n\nRevenue rose in every region.\n\n\`\`\`vega-lite\n${JSON.stringify(CHART)}\n\`\`\`\n\n## What to watch\n\n${'Regional totals are estimates. '.repeat(12)}\n`;
const file = (action, more) => use('trefoil_file', { action, name: 'Report.md', ...more });

test('a document arrives in the panel, is revised by both, and goes to another chat', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  const panel = page.getByRole('complementary', { name: 'Panel' });
  const midway = gate();
  model.script({ calls: [{ ...file('write', { text: REPORT }).calls[0], midway }] }, 'Written.');
  await trefoil.send('Write the report');
  await expect(panel.getByRole('heading', { name: 'The fourth quarter' })).toBeVisible();
  await expect(trefoil.transcript).toContainText('Claude is writing Report.md');
  midway.open();
  await trefoil.finished('Written.');
  await trefoil.turn(
    'Lead with APAC',
    file('replace', { old: 'Revenue rose in every region.', new: 'APAC grew fastest in every region.' }),
  );
  await expect(panel).toContainText('2 of 2');
  await expect(panel.getByRole('group', { name: 'Chart' })).toBeVisible();
  await expect(trefoil.transcript).not.toContainText('Regional totals');
  await trefoil.inspect('file-read');

  await trefoil.button('Changes', panel).click();
  await expect(panel.locator('[data-change=added] mark').first()).toHaveText('APAC');
  await trefoil.inspect('file-changes');

  await trefoil.button('Edit', panel).click();
  await expect(panel.getByLabel('Text of Report.md')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('Signed, Pat');
  await trefoil.inspect('file-edit');
  await trefoil.turn('Better?');
  expect(textOf(model.last.messages.at(-1))).toContain('+Signed, Pat');
  await expect(trefoil.button(/^Report.md Version 3/)).toContainText('by you');

  await trefoil.button(/^Report.md Version 2/).click();
  await expect(panel).toContainText('This is an earlier version');
  await panel.getByText('APAC grew fastest').selectText();
  await trefoil.button('Quote in the message').click();
  await expect(trefoil.composer).toHaveValue('From Report.md:\n> APAC grew fastest in every region.\n\n');

  await trefoil.restart();
  await trefoil.button(/^Report.md Version 1/).click();
  await trefoil.button('Restore it').click();
  await expect(trefoil.page.getByText('4 of 4')).toBeVisible();
  await trefoil.answerFileDialogs(`${trefoil.folder}/saved.md`);
  await trefoil.page
    .getByRole('complementary', { name: 'Panel' })
    .getByRole('button', { name: 'Save', exact: true })
    .first()
    .click();
  await trefoil.page.getByRole('menuitem', { name: 'Save as it is' }).click();
  await expect(() => expect(readFileSync(`${trefoil.folder}/saved.md`, 'utf8')).toBe(REPORT)).toPass();

  await trefoil.button('New chat').click();
  await trefoil.composer.fill('@Report');
  await trefoil.option(/Report.md.*From the chat/).click();
  await expect(trefoil.chips).toContainText('tokens');
  await trefoil.turn('Check it');
  expect(textOf(model.last.messages[0])).toContain('Revenue rose in every region.');
});

test('the place in a long document is kept through a revision, and in the editor', async ({ trefoil }) => {
  const page = await trefoil.launch();
  const panel = page.getByRole('complementary', { name: 'Panel' });
  const parts = Array.from(
    { length: 150 },
    (_, n) => `## Part ${n}.\n\nOf ${n}: ${'Plain words. '.repeat(30)}`,
  );
  await trefoil.turn('Write', file('write', { text: parts.join('\n\n') }));
  const heading = panel.getByRole('heading', { name: 'Part 67.' });
  await expect(async () => {
    await heading.evaluate((element) => element.scrollIntoView());
    await expect(panel.getByText('Of 68:')).toBeInViewport({ timeout: 500 });
  }).toPass();
  await trefoil.turn('Change it', file('replace', { old: 'Of 67:', new: 'Better:' }));
  await expect(panel.getByText('Better:')).toBeInViewport();
  await trefoil.button('Edit', panel).click();
  await expect(panel.getByText(/## Part [5-7]\d\./).first()).toBeAttached();
  await trefoil.button('Changes', panel).click();
  await expect(panel.locator('[data-change=added]')).toBeInViewport();
});

test('what is being typed in the editor outlasts a kill', async ({ trefoil }) => {
  const page = await trefoil.launch();
  await trefoil.turn('Write the report', file('write', { text: 'Dear all,\n' }));
  await trefoil.button('Edit', page.getByRole('complementary', { name: 'Panel' })).click();
  await expect(page.getByLabel('Text of Report.md')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('Signed, Pat');
  await expect.poll(() => trefoil.filesHolding('Signed, Pat')).not.toEqual([]);
  await trefoil.kill();
  await trefoil.launch();
  await trefoil.button(/^Report.md Version 2/).click();
  await expect(trefoil.page.getByRole('complementary', { name: 'Panel' })).toContainText('Signed, Pat');
});

test('attachments are files too, and in a narrow window the panel takes the whole width', async ({
  trefoil,
}) => {
  const page = await trefoil.launch();
  await trefoil.answerFileDialogs([
    trefoil.write('paper.pdf', Buffer.from(pdf(2, { text: () => 'A quince' }), 'base64')),
    trefoil.write('run.sh', 'echo hello\n'),
  ]);
  await trefoil.button('Attach').click();
  await trefoil.button('Choose files…').click();
  await expect(trefoil.chips).toContainText(['tokens', 'tokens']);
  await trefoil.turn('Read these');
  await page.setViewportSize({ width: 720, height: 600 });
  const panel = page.getByRole('complementary', { name: 'Panel' });
  const show = async (name) => {
    await trefoil.button('2 files').click();
    await page.getByRole('menuitem', { name }).click();
    await trefoil.button('Save', panel).click();
  };

  await show('paper.pdf');
  await page.getByRole('menuitem', { name: 'Open' }).click();
  await expect.poll(trefoil.opened).toEqual([expect.stringMatching(/paper\.pdf$/)]);
  const hasInk = () =>
    panel.getByRole('img', { name: 'Page 1' }).evaluate((canvas) =>
      canvas
        .getContext('2d')
        .getImageData(0, 0, canvas.width, canvas.height)
        .data.some((value, at, all) => at % 4 === 0 && value < 100 && all[at + 3] > 0),
    );
  await expect.poll(hasInk).toBe(true);
  expect((await panel.boundingBox()).width).toBe(720);
  await trefoil.inspect('file-pdf');
  await trefoil.button('Close the panel').click();

  await show('run.sh');
  await expect(page.getByRole('menuitem')).toHaveText(['Save as it is', 'Save as skill']);
});
