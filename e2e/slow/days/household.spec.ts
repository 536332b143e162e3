import { join } from 'node:path';
import { resultsIn, systemOf, use } from '../../model/double.ts';
import { expect, test } from '../../support/app.ts';

test('work and home are kept apart, with notes, old chats and a folder of documents', async ({
  trefoil,
  model,
}) => {
  for (let n = 0; n < 58; n++)
    trefoil.write(`handbook/policy-${n}.md`, `# Policy ${n}\n\n${'Staff follow this rule. '.repeat(200)}`);
  trefoil.write('handbook/leave.md', '# Leave\n\n## Parents\n\nA parent who adopts gets 26 weeks.');
  trefoil.write('handbook/AGENTS.md', 'Answer in British English.');
  trefoil.write('handbook/scan.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]));
  const page = await trefoil.launch();

  await trefoil.turn('What was the rent in Porto?', {
    text: 'It was 940 euros.',
    ...use('trefoil_remember', { note: 'Lives in Porto' }),
  });
  const line = trefoil.transcript.getByRole('group', { name: 'Note' });
  await trefoil.button('Undo', line).click();
  await expect(line).toContainText('Not remembered: Lives in Porto');
  await trefoil.button('Remember', line).click();
  await expect(line).toContainText('Remembered: Lives in Porto');
  await trefoil.inspect('memory-note');

  await trefoil
    .button(/^New chat/)
    .first()
    .click();
  await expect(line).toBeHidden();
  model.script(use('trefoil_recall', { query: 'rent figure' }), 'Last week it was 940.');
  await trefoil.send('What was that figure last week?');
  await trefoil.answer('Always allow');
  await trefoil.finished('Last week it was 940.');
  expect(systemOf(model.last)).toContain('Lives in Porto');
  const read = trefoil.transcript.getByRole('list', { name: 'What was read' }).getByRole('button');
  await read.click();
  await expect(trefoil.transcript).toContainText('It was 940 euros.');

  await trefoil.button('New project').click();
  await trefoil.dialog.getByLabel('Name').fill('Work');
  await trefoil.dialog.getByLabel('Name').press('Enter');
  await trefoil.answerFileDialogs(join(trefoil.folder, 'handbook'));
  await trefoil.button('Add folder').click();
  await expect(page.getByRole('group', { name: 'Index' })).toContainText('61 files in the index');
  await trefoil.button('1 could not be read, or only in part').click();
  await trefoil.inspect('memory-project');
  await trefoil.button('Use as instructions').click();
  await trefoil.button('Start a chat').click();
  await trefoil.turn('How much leave for adoption?', use('trefoil_recall', { query: 'adoption leave rent' }));
  expect(resultsIn(model.last)[0].text).toContain('26 weeks');
  expect(resultsIn(model.last)[0].text).not.toContain('Porto');
  expect(systemOf(model.last)).toContain('Answer in British English.');
  await trefoil.inspect('memory-hits');
  await trefoil.button('leave.md, Parents').click();
  await expect(trefoil.dialog).toContainText('26 weeks');
  await page.keyboard.press('Escape');

  const file = (input) => use('trefoil_file', { name: 'Speech.md', ...input });
  await trefoil.turn(
    'Write a speech',
    file({ action: 'write', text: `Dear all.\n\n${'We grew. '.repeat(2_500)}` }),
  );
  await trefoil.turn('Warmer', file({ action: 'replace', old: 'Dear all.', new: 'Dear friends.' }));
  await expect(trefoil.button(/^Speech.md Version 2/)).toBeVisible();

  await trefoil.composer.fill('@rent');
  await trefoil.option(/rent in Porto/).click();
  await expect(trefoil.chips).toContainText(/rent in Porto.*tokens/);

  await trefoil.pick('Memory');
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('Lives in Porto');
  await trefoil.inspect('memory-settings');
  await trefoil.button('Delete the note').click();
  await expect(page.getByText('Nothing is remembered yet.')).toBeVisible();
});
