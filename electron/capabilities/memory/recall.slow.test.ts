import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { MODELS } from '../../../e2e/model/models.ts';
import { resultsIn, systemOf, use } from '../../../e2e/model/double.ts';
import { runUpkeep, temporaryFolder } from '../../../e2e/support/core.ts';
import { started } from '../../../e2e/support/importing.ts';
import { ROOT } from '../../../e2e/support/servers.ts';
import { chatAsDocument } from '../../chat/memory/as-document';

const settings = { permissions: { allow: ['trefoil_recall'] }, writeTitles: false };

async function recall(app, input) {
  await app.turn(
    'Look',
    use('trefoil_recall', typeof input === 'string' ? { query: input } : input),
    'Seen.',
  );
  return resultsIn(app.model.last)[0].text;
}

async function withChats(...chats) {
  const app = await started({ settings });
  for (const turns of chats) {
    for (const [asked, answer] of turns) await app.turn(asked, answer);
    app.chatId = app.core.projectChats.newChat();
  }
  return app;
}

async function withFolder(files) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const app = await started({ settings });
  const project = app.core.store.projects.create({ name: 'Work', folders: [folder], searched: [folder] });
  app.chatId = app.core.projectChats.newChat(project);
  return { app, folder, project };
}

test('old chats are ranked, though not every word matches, and a hit opens to its neighbours', async () => {
  const app = await withChats(
    [
      ['What were the quarterly revenues in Lisbon?', 'They came to 41,200 euros.'],
      ['Thanks', 'Gladly.'],
    ],
    [['Start a list of trains to Lisbon', 'Done.']],
    [['売上高を教えて', '東京の売上高は三億円です。']],
  );
  const hits = await recall(app, 'that Lisbon revenue figure');
  expect(hits).toMatch(
    /date="\w{3} \d{4}-\d\d-\d\d \d\d:\d\d" by="user">\nWhat were the quarterly[^]*trains to Lisbon/,
  );
  expect(
    app
      .calls()
      .at(-1)
      .outcome.recalled.map(({ title }) => title.slice(0, 10)),
  ).toEqual(['What were ', 'Start a li']);
  expect(await recall(app, { open: /id="(chat-\d+)"/.exec(hits)[1] })).toMatch(/41,200 euros[^]*Gladly/);
  expect(await recall(app, '東京の売上')).toContain('三億円');
  expect(await recall(app, 'art')).toContain('Nothing was found');
  expect((await recall(app, {})).match(/<chat /g)).toHaveLength(3);
});

test('a document that Claude wrote in another chat is found, to its end', async () => {
  const app = await started({ settings });
  const text = `${'Ordinary words. '.repeat(500)}The lighthouse motto is fiat lux.`;
  await app.turn('Write', use('trefoil_file', { action: 'write', name: 'guide.md', text }), 'Done.');
  app.chatId = app.core.projectChats.newChat();
  expect(await recall(app, 'lighthouse motto')).toContain('fiat lux');
  expect(await recall(app, 'guide.md')).toContain('The file guide.md');
});

test('a document is recalled and attached in its latest version, and a prompt by what was typed', async () => {
  const app = await started({ settings });
  const { store, projectChats } = app.core;
  const source = app.chatId;
  await app.turn(
    'Write',
    use('trefoil_file', { action: 'write', name: 'fee.md', text: 'Lemur fee: 100' }),
    'Done.',
  );
  store.filesOf(source).versions.add('fee.md', 'Lemur fee: 250, with Vicuna', 'person');
  app.chatId = projectChats.newChat();
  for (const query of ['lemur fee', 'Vicuna'])
    expect((await recall(app, query)).match(/Lemur fee: \d+/g)).toEqual(['Lemur fee: 250']);
  expect(String(chatAsDocument(store, source).bytes).match(/Lemur fee: \d+/g)).toEqual(['Lemur fee: 250']);
  app.chatId = source;
  mkdirSync(join(app.home, 'skills/price'), { recursive: true });
  writeFileSync(join(app.home, 'skills/price/SKILL.md'), 'Quote a price.');
  await app.turn('/price Acme Ltd', 'Quoted.');
  await app.core.conversation.compact(source);
  await app.turn('Thanks');
  expect(JSON.stringify(app.model.last.messages)).toMatch(
    /^(?!.*Follow it now).*Quote a price.*loaded earlier/,
  );
  app.chatId = projectChats.newChat();
  expect(await recall(app, 'Acme')).toContain('/price Acme Ltd');
});

test('erasing a chat erases what others recalled of it', async () => {
  const app = await withChats([['Oslo earned 4,217,000 kroner', 'Noted.']]);
  const { store, organiser } = app.core;
  const [source] = store.chats.list();
  expect(await recall(app, 'Oslo')).toContain('kroner');
  expect(await recall(app, {})).toContain('kroner');
  await organiser.delete(source.id);
  organiser.keep();
  await runUpkeep(store);
  const holding = readdirSync(app.home, { recursive: true, withFileTypes: true }).filter(
    (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes('kroner'),
  );
  expect(holding).toEqual([]);
  await app.turn('And?', 'Nothing.');
  expect(JSON.stringify(app.model.last)).not.toContain('kroner');
});

test('passages go with their folder’s switch, and a deleted project’s chats are not recalled', async () => {
  const { app, project } = await withFolder({ 'a.txt': 'Vacation is 30 days' });
  const { projectChats } = app.core;
  await recall(app, 'vacation');
  const isSent = async () => (
    await app.turn('My salary?'),
    JSON.stringify(app.model.last).includes('30 days')
  );
  expect(await isSent()).toBe(true);
  projectChats.change(project, { searched: [] });
  expect(await isSent()).toBe(false);
  await projectChats.delete(project);
  app.chatId = projectChats.newChat();
  expect(await recall(app, 'salary')).toContain('Nothing was found');
});

test('it asks, like a server’s read-only tool', async () => {
  const app = await started();
  await app.send('Look', use('trefoil_recall', { query: 'x' }), 'Seen.');
  expect((await app.answer({ action: 'allow', scope: 'once' })).body.labels.readOnly).toBe(true);
  await app.idle();
});

test('documents are found by stem and in Japanese, with their heading or page, and a hit opens', async () => {
  const filler = 'Nothing of note is said here. '.repeat(30);
  const { app, folder } = await withFolder({
    'hr/leave.md': `# Leave\n\n${filler}\n\n## Parents\n\n\`\`\`\n# not a heading\n\`\`\`\nA parent who adopts gets 26 weeks.\n\n## Next\n\nThe end.`,
    'page.html': '<h1>Parking</h1><p>Bicycles go in the <b>cellar</b>.</p>',
    '規則.txt': '有給休暇は年に二十日です。',
  });
  for (const name of ['report.docx', 'protected.pdf', 'password.pdf'])
    cpSync(join(ROOT, 'e2e/support/documents/saved', name), join(folder, name));
  const hits = await recall(app, 'adopting parents');
  expect(hits).toMatch(/file="hr\/leave.md" at="Leave › Parents">[^]*26 weeks/);
  expect(hits).toContain('Not searched, or only in part: password.pdf');
  expect(await recall(app, { open: /id="(doc-\w+)"/.exec(hits)[1] })).toMatch(/Nothing of note[^]*The end/);
  expect(await recall(app, '休暇')).toContain('二十日');
  expect(await recall(app, 'bicycle')).toMatch(/at="Parking"[^]*in the cellar|in the \*\*cellar/);
  expect(await recall(app, 'protected')).toContain('at="page 1"');
  expect(await recall(app, 'report')).toContain('file="report.docx"');
  expect(systemOf(app.model.last)).toContain(folder);
});

test('what is ignored, hidden or linked from outside is left out', async () => {
  const outside = temporaryFolder();
  writeFileSync(join(outside, 'a.txt'), 'quince outside');
  const { app, folder } = await withFolder({
    '.gitignore': 'build/\n',
    'build/a.txt': 'quince built',
    '.env': 'quince hidden',
    '.git/x': 'quince',
    'a.txt': 'quince kept',
  });
  symlinkSync(outside, join(folder, 'linked'));
  symlinkSync(join(outside, 'a.txt'), join(folder, 'linked.txt'));
  expect((await recall(app, 'quince')).match(/quince \w+/g)).toEqual(['quince kept']);
});

test('the index follows changes, outlasts damage, and goes when its folder is switched off', async () => {
  const { app, folder, project } = await withFolder({
    'a.txt': 'The rate is 4 percent',
    'b.txt': 'An old rate',
  });
  await recall(app, 'rate');
  writeFileSync(join(folder, 'a.txt'), 'The rate is 5 percent');
  rmSync(join(folder, 'b.txt'));
  await expect
    .poll(async () => (await recall(app, 'rate')).match(/.*rate.*/g))
    .toEqual(['The rate is 5 percent']);
  const indexes = () => readdirSync(join(app.home, 'indexes')).filter((name) => name.endsWith('.db'));
  writeFileSync(join(app.home, 'indexes', indexes()[0]), 'damaged '.repeat(1_000));
  await app.start();
  expect(await recall(app, 'rate')).toContain('5 percent');
  app.core.projectChats.change(project, { searched: [] });
  expect(await recall(app, 'percent')).toContain('Nothing was found');
  expect(indexes()).toEqual([]);
});

test('pinned files can be searched instead of attached, and back', async () => {
  const { app, folder, project } = await withFolder({ 'a.txt': 'The rate is 4 percent' });
  const { projectChats, drafts } = app.core;
  projectChats.change(project, { folders: [], pinned: [{ kind: 'file', path: join(folder, 'a.txt') }] });
  projectChats.change(project, { searchesPins: true });
  expect(drafts.chips(app.chatId)).toEqual([]);
  expect(await recall(app, 'rate')).toContain('4 percent');
  projectChats.change(project, { searchesPins: false });
  const chatId = projectChats.newChat(project);
  await expect.poll(() => drafts.chips(chatId)).toMatchObject([{ state: 'ready' }]);
});

test('a hit deep in a long message shows what follows the word, and opens there', async () => {
  const filler = 'Some filler about gardening and weather. '.repeat(300);
  const app = await withChats([[`${filler}The ibex deposit is 7731. ${filler}`, 'Noted.']]);
  const hits = await recall(app, 'ibex');
  expect(hits).toContain('7731');
  expect(await recall(app, { open: /id="(chat-[\d+]+)"/.exec(hits)[1] })).toContain('7731');
});

test('a passage from the middle of a table comes with the names of its columns', async () => {
  const rows = Array.from({ length: 400 }, (_, n) => [`Cust${n}`, n * 7]);
  const { app } = await withFolder({
    'owed.csv': ['customer,owed', ...rows].join('\n'),
    'paid.md': ['| client | paid |', '|---|---|', ...rows.map((row) => `| ${row.join(' | ')} |`)].join('\n'),
  });
  const hits = await recall(app, 'Cust250');
  expect(hits).toMatch(/customer,owed[^<]*Cust250,1750/);
  expect(hits).toMatch(/client \| paid[^<]*Cust250 \| 1750/);
});

test.for([
  ['its source is deleted', (app, source) => app.core.organiser.delete(source)],
  [
    'the chat moves to a project',
    (app) => app.core.projectChats.move(app.chatId, app.core.store.projects.create({ name: 'Work' })),
  ],
  ['the chat changes its provider', (app) => app.chooseModel('other', MODELS[0].id)],
])('what was recalled is no longer sent once %s', async ([, change]) => {
  const app = await started({ settings });
  app.model.key = undefined;
  app.core.settings.set(['providers'], { other: { address: app.model.url } });
  await app.turn('The tapir code is 5512', 'Noted.');
  const source = app.chatId;
  app.chatId = app.core.projectChats.newChat();
  expect(await recall(app, 'tapir')).toContain('5512');
  await change(app, source);
  await app.turn('Carry on', 'Done.');
  expect(JSON.stringify(app.model.last)).toMatch(/now out of reach[^]*Carry on/);
  expect(JSON.stringify(app.model.last)).not.toContain('5512');
});
