import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resultsIn, run, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { sample } from '../support/servers.ts';
import { skillText } from '../support/skills.ts';

test('a card tries its resources and prompts, and checks its tools', async ({ trefoil }) => {
  const page = await trefoil.launch({ servers: { notebook: sample } });
  await trefoil.pick('Servers');
  const card = page.getByRole('region', { name: 'notebook' });
  await trefoil.button(/^Resources/, card).click();
  await trefoil.button(/lisbon/i, card).click();
  await expect(card).toContainText(/About \d+ tokens/);
  await trefoil.inspect('card-resource');
  await trefoil.button(/^Prompts/, card).click();
  await card.getByRole('list', { name: 'prompts' }).getByRole('button').first().click();
  await card.getByRole('combobox').or(card.getByRole('textbox')).first().fill('trip-to-lisbon');
  await trefoil.button('Try it').click();
  await expect(card).toContainText('As the user');
  await trefoil.inspect('card-prompt');
  await trefoil.button(/^Check/, card).click();
  await expect(card).toContainText(/for 4 tools. The largest: write_note/);
});

test('the person adds, edits, removes and saves skills', async ({ trefoil, model }) => {
  trefoil.write('given/tax/SKILL.md', skillText('tax', 'Import tax.js.'));
  trefoil.write('given/tax/tax.js', 'export const tax = (n) => n * 2;');
  trefoil.write('given/tax/tax.py', '');
  trefoil.write('.claude/skills/lore/SKILL.md', skillText('lore', 'Lore'));
  trefoil.write('home/skills/broken/SKILL.md', '---\nname: broken\n- oops\n---');
  let page = await trefoil.launch({ settings: { permissions: { allow: ['trefoil_run'] } } });
  const row = (name) => page.getByRole('listitem', { name, exact: true });

  await trefoil.button('Skills').click();
  await expect(row('broken')).toContainText('Line 3 of SKILL.md');
  await expect(row('lore')).toBeHidden();
  await trefoil.button('Use its skills').click();
  await expect(row('lore')).toBeVisible();
  await trefoil.answerFileDialogs(join(trefoil.folder, 'given/tax'));
  await trefoil.button('Add a folder').click();
  await expect(trefoil.dialog).toContainText(/tax.py will not run[^]*tax.js/);
  await trefoil.inspect('skill-review');
  await trefoil.answer('Add skill');
  await trefoil.button(/^tax/, row('tax')).click();
  await row('tax').getByRole('textbox').fill(skillText('tax', 'Use tax.js.'));
  await trefoil.inspect('skills');
  page = await trefoil.restart();
  await trefoil.button('Skills').click();
  await trefoil.button(/^tax.*Unsaved/, row('tax')).click();
  await trefoil.button('Save').click();
  await expect(row('tax')).not.toContainText('Unsaved');
  await trefoil.button('Remove broken').dblclick({ delay: 150 });
  await expect(row('broken')).toBeHidden();
  await trefoil.button('Undo').click();
  await expect(row('broken')).toBeVisible();
  expect(readFileSync(join(trefoil.home, 'skills/tax/SKILL.md'), 'utf8')).toContain('Use tax.js.');

  await trefoil
    .button(/^New chat/)
    .first()
    .click();
  await trefoil.turn('/tax', run("import { tax } from 'skill:tax/tax.js'; console.log(tax(21))"));
  expect(resultsIn(model.last)[0].text).toBe('42');
  await trefoil.turn(
    'Write it down',
    use('trefoil_file', { action: 'write', name: 'Month end.md', text: 'Close the books.' }),
  );
  await trefoil.inspect('skill-picked');
  await trefoil.button('Save').click();
  await page.getByRole('menuitem', { name: /skill/ }).click();
  await trefoil.dialog.getByLabel('When to use it').fill('At the end of a month');
  await trefoil.answer('Save');
  await expect.poll(() => existsSync(join(trefoil.home, 'skills/month-end/SKILL.md'))).toBe(true);
});
