import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gate, resultsIn, systemOf, textOf, use } from '../../e2e/model/double.ts';
import { harness } from '../../e2e/support/core.ts';
import { pageLimiter } from '../../e2e/support/full-disk.ts';
import { everything, ROOT, sample } from '../../e2e/support/servers.ts';
import { exportChat } from './archive/export';
import { pageBefore } from './transcript';

const FIXTURES = join(ROOT, 'e2e/fixtures');

test('on a full disk a message goes back to the composer, and a reply waits on screen until there is room', async () => {
  const allowPages = pageLimiter();
  const app = harness();
  const { conversation, drafts, streams } = await app.start();
  const long = 'word '.repeat(20_000);
  const rest = gate();
  await app.send('One', { text: ['Start ', rest, long] });
  await expect.poll(() => streams.soFar(app.chatId)).toHaveLength(1);
  allowPages(1);
  rest.open();
  await expect.poll(() => conversation.jobs.activities[app.chatId].step.reason).toContain('disk is full');
  expect(streams.soFar(app.chatId)[0].text).toBe(`Start ${long}`);

  const givenBack = [];
  drafts.restored.on(({ text }) => givenBack.push(text));
  await expect(app.send(long)).rejects.toThrow('disk is full');
  expect(givenBack).toEqual([long]);

  allowPages(1_000_000);
  await app.idle();
  await app.turn('Two');
  expect(app.model.last.messages.map(textOf)).toEqual(['One', `Start ${long}`, 'Two']);
});

test.each(readdirSync(FIXTURES))(
  'the data folder of %s opens whole, and its chat goes on',
  async (release) => {
    const app = harness();
    cpSync(join(FIXTURES, release), app.home, { recursive: true });
    const { store } = await app.start({ servers: { notebook: sample } });
    const [chat] = store.chats.list();
    app.chatId = chat.id;
    expect(chat).toMatchObject({ title: 'Kept chat', pinned: true });
    const exported = await exportChat(store, chat.id, 'md');
    for (const kept of [
      'Sintra',
      'from notebook (done)',
      'about cats',
      'Second answer',
      'Summary so far',
      'the very end',
    ])
      expect(exported).toContain(kept);
    expect([
      store.unsent.text(chat.id),
      (await store.search.find('first answer')).length,
      pageBefore(store, chat.id).forks.length,
    ]).toEqual(['A draft', 1, 1]);
    await app.turn('Still there?');
    expect([app.notices(), app.path().at(-1).kind]).toEqual([[], 'assistant']);
  },
);

test('a folder of the first format keeps its key, secret, rules, grant, trust and hook', async () => {
  const app = harness();
  cpSync(join(FIXTURES, 'format-1-with-account'), app.home, { recursive: true });
  // The key is bound to its address, and this double has another port than the one that it was saved for.
  await app.model.start();
  const account = join(app.home, 'account.json');
  writeFileSync(account, readFileSync(account, 'utf8').replace(/http:[^"]+/g, app.model.url));
  const { store } = await app.start({
    env: { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined, EVERYTHING: everything.args[0] },
  });
  app.chatId = store.chats.list().find(({ pinned }) => !pinned).id;
  expect(await exportChat(store, app.chatId, 'md')).toMatch(/Echo: Hello[^]*Echoed and tidied/);

  await app.send(
    'Again',
    use('mcp__everything__echo', { message: 'Again' }),
    use('mcp__notebook__delete_note'),
    use('mcp__everything__get-env'),
    use('mcp__everything__get-sum', { a: 1, b: 2 }),
    'Done.',
  );
  await app.answer({ action: 'allow', scope: 'once' });
  await app.idle();
  const calls = app.calls().slice(2);
  expect(calls.map(({ approver }) => approver.by)).toEqual(['rule', 'rule', 'mode', 'person']);
  expect(resultsIn(app.model.requests.at(-2))[0].text).toContain('"SHOP_TOKEN": "a-typed-secret"');
  expect(app.notices()).toEqual(Array(2).fill(expect.stringContaining('A hook answered')));
  expect(systemOf(app.model.last)).toContain('Answer in few words.');
  expect(JSON.stringify(app.model.last.tools)).not.toContain('get-tiny-image');
  expect(Object.keys(JSON.parse(readFileSync(join(app.home, 'grants.json'), 'utf8')).grants)).toContain(
    '["everything","echo"]',
  );
});

test('a stored project opens with its chat’s table, search, grant and unsent attachment, and goes on', async () => {
  const app = harness();
  cpSync(join(FIXTURES, 'format-2'), app.home, { recursive: true });
  const { store, drafts, tables } = await app.start({ servers: { notebook: sample } });
  const [project] = store.projects.list();
  app.chatId = store.chats.list().find((chat) => chat.project === project.id).id;
  expect(drafts.chips(app.chatId)).toMatchObject([{ name: 'later.txt', state: 'ready' }]);
  expect(await exportChat(store, app.chatId, 'md')).toMatch(/high at six[^]*tides\.example/);
  await app.turn('Again', use('mcp__notebook__search_notes', { query: 'Porto' }));
  expect([app.notices(), app.calls().at(-1).approver.by]).toEqual([[], 'rule']);
  expect(systemOf(app.model.last)).toContain('Prices are in euros.');
  const [name] = /fares_\w+/.exec(JSON.stringify(app.model.last));
  expect((await tables.rowsOf({ chatId: app.chatId }, name)).rows).toHaveLength(1_500);
});

test('a stored file opens with its versions, and its calls are on record', async () => {
  const app = harness();
  cpSync(join(FIXTURES, 'format-3'), app.home, { recursive: true });
  const { store } = await app.start();
  const { versions } = store.filesOf(store.chats.list().find(({ title }) => title === 'Write a plan').id);
  expect(versions.all.get('Plan.md').map((version) => versions.text(version))).toEqual([
    'Buy pears.',
    'Buy figs.',
  ]);
  expect(store.activity.page({ changesOnly: true }).rows.map(({ tool }) => tool)).toContain('trefoil_file');
});

test('stored notes, skills and a script’s work open, and reach Claude', async () => {
  const app = harness();
  cpSync(join(FIXTURES, 'format-4'), app.home, { recursive: true });
  const { store } = await app.start({ servers: { notebook: sample } });
  app.chatId = store.chats.list().find(({ title }) => title === 'Review the week').id;
  expect([...store.filesOf(app.chatId).versions.all.keys()]).toEqual(['sums.csv']);
  app.chatId = app.core.projectChats.newChat();
  await app.turn('/memo', use('trefoil_skill', { name: 'notebook:weekly-review' }), 'Done.');
  expect(JSON.stringify(app.model.last)).toMatch(/Likes tea.*Lead with the ask.*Still open/);
});
