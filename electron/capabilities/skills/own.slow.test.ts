import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resultsIn, run, toolsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { started, zip } from '../../../e2e/support/importing.ts';
import { load, skillText, writeFiles } from '../../../e2e/support/skills.ts';
import { arrivalsAmong, arrivalsAt } from '../../chat/skills/arrivals';

const sent = (app) => JSON.stringify(app.model.last);
const listing = (app) => toolsIn(app.model.last).find(({ name }) => name === 'trefoil_skill').description;
const own = (app) => app.core.skills.all(app.chat().scope).filter(({ kind }) => kind !== 'built-in');

async function withSkills(files, config?) {
  const app = await started(config);
  writeFiles(join(app.home, 'skills'), files);
  await app.core.skills.refresh();
  return app;
}

async function resultOf(app, step) {
  await app.turn('Go', step, 'Done.');
  return resultsIn(app.model.last)[0].text;
}

test('Claude sees a line, loads the text, and reads other files, but none outside the skill', async () => {
  const app = await withSkills({
    'memo/SKILL.md': skillText('memo', 'Lead with the ask.'),
    'memo/forms/a.md': 'Form A',
    'memo/tool.py': '',
    'secret.txt': 'quince',
  });
  symlinkSync(join(app.home, 'skills/secret.txt'), join(app.home, 'skills/memo/link.txt'));
  await app.turn('Hello');
  expect(listing(app)).toContain('memo: About memo');
  expect(sent(app)).not.toContain('Lead with');
  expect(await resultOf(app, load('memo'))).toMatch(
    /Lead with the ask[^]*forms\/a.md[^]*tool.py will not run/,
  );
  expect(app.calls()[0].outcome.warnings).toEqual([expect.stringContaining('tool.py')]);
  expect(await resultOf(app, load('memo', 'forms/a.md'))).toContain('Form A');
  expect(await resultOf(app, load('memo', 'FORMS/A.md'))).toContain('Form A');
  for (const file of ['../secret.txt', 'link.txt'])
    expect(await resultOf(app, load('memo', file))).not.toContain('quince');
});

test('an edit takes effect at once, and a skill that breaks stays listed with its line', async () => {
  const app = await withSkills({ 'memo/SKILL.md': skillText('memo', 'One') });
  writeFiles(app.home, { 'skills/memo/SKILL.md': skillText('memo', 'Second'), 'skills/empty/a.txt': '' });
  expect(await resultOf(app, load('memo'))).toContain('Second');
  writeFiles(app.home, { 'skills/memo/SKILL.md': '---\nname: memo\n- oops\n---\n' });
  await expect(app.send('/memo')).rejects.toThrow(/cannot be read. Line 3/);
  expect(own(app).map(({ problem }) => problem)).toEqual([
    expect.stringContaining('It is no skill'),
    expect.stringContaining('Line 3'),
  ]);
});

test('the person picks one with arguments, and each flag holds', async () => {
  const app = await withSkills({
    'ship/SKILL.md': skillText('ship', 'Ship $0.', 'disable-model-invocation: true\n'),
    'lore/SKILL.md': skillText('lore', 'Lore', 'user-invocable: false\n'),
  });
  expect(await resultOf(app, load('ship'))).toContain('no skill ship');
  expect(listing(app)).not.toContain('ship');
  await app.turn('/ship "v 2"');
  expect(sent(app)).toContain('Ship v 2.');
  await expect(app.send('/lore')).rejects.toThrow('Only the model');
});

test('no skill takes the name of a command, a prompt or another skill', async () => {
  const app = await withSkills({
    'compact/SKILL.md': 'Mine',
    'scripts/SKILL.md': 'Mine',
    'review/SKILL.md': 'Mine',
    'memo/SKILL.md': 'Mine',
  });
  const shared = writeFiles(join(app.home, '.claude/skills'), { 'memo/SKILL.md': 'Theirs' });
  await app.start({ servers: { code: app.scripted({ prompts: [{ name: 'review' }] }).config } });
  await app.core.skills.refresh();
  expect(app.core.skills.offered()).toEqual([shared]);
  expect(own(app).map(({ name }) => name)).toEqual(['own:compact', 'memo', 'own:review', 'own:scripts']);
  app.configure({ settings: { skillFolders: [shared] } });
  await expect(app.send('/memo')).rejects.toThrow('could mean /own:memo or /claude:memo');
});

test('past the budget, descriptions are found on demand', async () => {
  const many = Array.from({ length: 60 }, (_, n) => [
    `s${n}/SKILL.md`,
    `${n === 7 ? 'Pruning roses.' : ''} ${'Long words here. '.repeat(20)}`,
  ]);
  const app = await withSkills(Object.fromEntries(many));
  expect(await resultOf(app, use('trefoil_skill', { search: 'prune a rose' }))).toMatch(/^s7: Pruning/);
  expect(listing(app)).toContain('s59');
  expect(listing(app)).not.toContain('Long words');
});

test('a loaded skill outlasts two summaries, unless it is switched off', async () => {
  const app = await withSkills({ 'a/SKILL.md': 'A\n\nKeep quince', 'b/SKILL.md': 'B\n\nKeep medlar' });
  const compact = (summary) => {
    app.model.script(summary);
    return app.core.conversation.compact(app.chatId).then(app.idle);
  };
  await app.turn('/a');
  await resultOf(app, load('b'));
  await compact('So far.');
  await app.turn('More');
  expect(sent(app)).toMatch(/quince[^]*medlar[^]*So far/);
  app.chat().switchSkill('own/b', false);
  await compact('Further.');
  await app.turn('More');
  expect(sent(app)).toMatch(/quince[^]*Further/);
  expect(sent(app)).not.toContain('medlar');
});

test('a script imports and reads the files of a skill, once it is loaded', async () => {
  const app = await withSkills(
    {
      'tax/SKILL.md': 'Tax',
      'tax/lib/tax.js': "import { rate } from '../rate.js';\nexport const tax = (n) => n * rate;",
      'tax/rate.js': 'export const rate = 2;',
      'tax/unit.txt': 'euros',
    },
    { settings: BYPASS },
  );
  const script = run(
    "import { tax } from 'skill:tax/lib/tax.js'; console.log(tax(21), await files.text('skill:tax/unit.txt'))",
  );
  expect(await resultOf(app, script)).toContain('Load the skill first');
  await resultOf(app, load('tax'));
  expect(await resultOf(app, script)).toBe('42 euros');
});

test('a zip is reviewed, added over an older skill, and undone, and so is a removal', async () => {
  const app = await withSkills({ 'memo/SKILL.md': 'Old' });
  const editor = await app.core.skillEditor();
  const text = () => readFileSync(join(app.home, 'skills/memo/SKILL.md'), 'utf8');
  const bytes = zip({
    'pack/SKILL.md': skillText('memo', 'New'),
    'pack/a.txt': 'a',
    '__MACOSX/pack/._a.txt': '',
  });
  const proposal = editor.propose(await arrivalsAmong('memo.skill', [{ path: 'memo.skill', bytes }]));
  expect(proposal.skills).toMatchObject([
    { name: 'memo', replaces: true, files: [{ path: 'SKILL.md' }, { path: 'a.txt' }] },
  ]);
  expect(text()).toBe('Old');
  await editor.accept(proposal.id);
  expect(text()).toContain('New');
  app.core.organiser.undo();
  await expect(editor.write('own/memo', 'Mine', 'Not what is there')).rejects.toThrow('Another program');
  await Promise.all([editor.remove('own/memo'), editor.remove('own/memo')]);
  expect(own(app)).toEqual([]);
  app.core.organiser.undo();
  expect(text()).toBe('Old');
});

test('what is no skill, or reaches outside, or is too large, is refused with the reason', async () => {
  const among = (files) => arrivalsAmong('a.zip', [{ path: 'a.zip', bytes: zip(files) }]);
  await expect(among({ 'a.txt': '' })).rejects.toThrow('has no SKILL.md');
  await expect(among({ 'SKILL.md': 'A', '../b': '' })).rejects.toThrow(/leads outside|damaged/);
  const many = Object.fromEntries(Array.from({ length: 512 }, (_, n) => [`big/${n}`, '']));
  const folder = writeFiles(temporaryFolder(), { ...many, 'big/SKILL.md': 'Big', 'small/SKILL.md': 'Small' });
  expect(Object.fromEntries((await arrivalsAt(folder)).map(({ name, problem }) => [name, problem]))).toEqual({
    big: 'It has 513 files, and the limit is 512.',
    small: undefined,
  });
});

test('a script that is saved as a skill can be picked', async () => {
  const app = await started();
  const given = {
    name: 'Month End',
    description: 'When: a month ends',
    text: 'console.log(`a`)',
    isScript: true,
  };
  await (await app.core.skillEditor()).create(given);
  await app.turn('/month-end');
  expect(sent(app)).toContain('console.log(`a`)');
  expect(listing(app)).toContain('month-end: When: a month ends');
});

test('a skill that is picked while the tool is off says that its files cannot be read', async () => {
  const app = harness();
  writeFiles(join(app.home, 'skills'), {
    'ref/SKILL.md': 'Read style.md first.',
    'ref/style.md': 'Be brief.',
  });
  await app.start({ settings: { builtInTools: 'never' } });
  await app.turn('/ref');
  expect(sent(app)).not.toContain('trefoil_skill');
  expect(
    app
      .path()
      .find(({ kind }) => kind === 'prompt')
      .limits.join(),
  ).toContain('cannot be read');
});
