import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '../../support/app.ts';
import { sample } from '../../support/servers.ts';
import { load, skilled, skillText } from '../../support/skills.ts';

test('an author builds, breaks and reloads a server that has a skill', async ({ trefoil, model }) => {
  const skills = join(trefoil.folder, 'mine/skills');
  const { command, args } = skilled(skills);
  const source = `import '${pathToFileURL(args[0])}';`;
  trefoil.write('mine/skills/memo/SKILL.md', skillText('memo', 'Lead with the ask.'));
  const program = trefoil.write('mine/server.mjs', source);
  const page = await trefoil.launch({
    servers: {
      mine: { command, args: [program, skills], env: { API_TOKEN: 'quince-0123456789' } },
      notebook: sample,
    },
  });

  model.script(load('mine:memo'), 'Loaded.');
  await trefoil.send('Write a memo');
  await trefoil.answer('Read it first');
  await expect(trefoil.dialog).toContainText('Lead with the ask.');
  await trefoil.inspect('skill-question');
  await trefoil.answer('Always allow');
  await trefoil.finished('Loaded.');
  await expect(await trefoil.openCards('trefoil_skill')).toContainText('Lead with the ask.');
  await trefoil.inspect('skill-step');

  await trefoil.pick('Servers');
  const card = page.getByRole('region', { name: 'mine' });
  await trefoil.inspect('servers-first');
  await trefoil.button(/^Skills/, card).click();
  await trefoil.button(/mine:memo/, card).click();
  await expect(card).toContainText('Lead with the ask.');
  await trefoil.inspect('server-skill');
  await trefoil.button(/^Details/, card).click();
  await card.getByLabel('Restart when its files change').click();
  await expect(card.getByLabel('Restart when its files change')).toBeChecked();

  trefoil.write('mine/server.mjs', 'throw new Error(`No table for ${process.env.API_TOKEN}`)');
  await expect(trefoil.button('Ask Claude', card)).toBeVisible();
  await trefoil.inspect('server-broken');
  await trefoil.button('Ask Claude', card).click();
  await expect(trefoil.chips).toContainText(/mine.log.*tokens/);
  model.script('Add the table.');
  await trefoil.composer.press('Enter');
  await trefoil.finished('Add the table.');
  expect(JSON.stringify(model.last)).toContain('No table for');
  expect(JSON.stringify(model.last)).not.toContain('quince');

  trefoil.write('mine/skills/memo/SKILL.md', skillText('memo', 'End with the ask: $ARGUMENTS'));
  trefoil.write('mine/server.mjs', source);
  await trefoil.composer.fill('/mine:');
  await trefoil.option(/mine:memo/).click();
  await trefoil.composer.pressSequentially('more chairs');
  await trefoil.composer.press('Enter');
  await expect(trefoil.dialog).toContainText('SKILL.md has changed');
  model.script('Chairs, please.');
  await trefoil.answer('Allow once');
  await trefoil.finished('Chairs, please.');
  expect(JSON.stringify(model.last)).toContain('End with the ask: more chairs');
});
