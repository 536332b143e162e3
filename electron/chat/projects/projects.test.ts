import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resultsIn, systemOf, textOf, toolsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';

const resource = (uri, text) => ({ uri, name: uri, does: { result: { contents: [{ uri, text }] } } });

async function setUp() {
  const app = harness();
  const work = app.scripted({
    tools: [tool('build'), tool('deploy')],
    resources: [resource('doc://plan', 'Plan A')],
  });
  const home = app.scripted({
    instructions: 'The diary is private.',
    tools: [tool('diary')],
    resources: [resource('doc://diary', 'Dear diary')],
    prompts: [{ name: 'reflect' }],
  });
  const { store } = await app.start({
    servers: { work: work.config, home: home.config },
    settings: { ...BYPASS, instructions: 'Be brief.' },
  });
  const id = store.projects.create({
    name: 'Shop',
    instructions: 'Prices are in euros.',
    servers: ['work'],
    toolsOff: [{ server: 'work', tool: 'deploy' }],
  });
  return { app, work, id };
}

test('a server that a project leaves out is not seen there in any way', async () => {
  const { app, id } = await setUp();
  const { projectChats, suggester } = app.core;
  app.chatId = projectChats.newChat(id);
  await app.turn('Go', use('trefoil_read_link', { server: 'home', uri: 'doc://diary' }), 'Done.');
  const [first] = app.model.requests;
  expect(systemOf(first)).toMatch(/Be brief[^]*"Shop"[^]*in euros/);
  expect(toolsIn(first).map(({ name }) => name)).toContain('mcp__work__build');
  expect(JSON.stringify(first)).not.toMatch(/diary|deploy|\\"home/);
  expect(resultsIn(app.model.last)[0].text).toContain('no server called');
  const { items } = await suggester.suggest(app.chat().scope, { query: '', files: true });
  expect([items.map(({ label }) => label), app.cost().servers.map(({ name }) => name)]).toEqual([
    ['doc://plan'],
    ['work'],
  ]);
  await expect(app.send('/home:reflect')).rejects.toThrow('No connected server has the prompt');
  await expect(app.send('@home:doc://diary')).rejects.toThrow('Shop leaves out the server home');
});

test('a chat that is moved in loses what the project leaves out, and deleting the project keeps it', async () => {
  const { app, id } = await setUp();
  const { projectChats, store } = app.core;
  await app.turn('One');
  expect(systemOf(app.model.last)).toContain('diary');
  projectChats.move(app.chatId, id);
  await app.turn('Two');
  expect(JSON.stringify(app.model.last)).not.toContain('diary');
  store.unsent.saveText(projectChats.newChat(id), 'Half a thought');

  await projectChats.delete(id);
  await app.start();
  await app.turn('Three');
  expect(app.core.store.chats.list()).toMatchObject([{ id: app.chatId, project: null }]);
  expect(toolsIn(app.model.last).map(({ name }) => name)).toContain('mcp__home__diary');
  expect(app.core.store.unsent.text(app.core.projectChats.newChat())).toBe('Half a thought');
});

test('what is pinned is costed beforehand, and read afresh for each new chat, which takes the project’s mode', async () => {
  const { app, work, id } = await setUp();
  const { projectChats } = app.core;
  const path = join(app.home, 'memo.txt');
  writeFileSync(path, 'A memo. '.repeat(100));
  const pinned = [
    { kind: 'resource', server: 'work', uri: 'doc://plan' },
    { kind: 'file', path },
  ];
  projectChats.change(id, { pinned, mode: 'dontAsk' });
  const cost = await projectChats.cost(id);
  expect(cost.pinned[1].tokens).toBeGreaterThan(200);

  work.change({ resources: [resource('doc://plan', 'Plan B')] });
  app.chatId = app.core.store.chats.blank(id);
  await expect
    .poll(async () => (await app.core.reader.resource(app.chatId, 'work', 'doc://plan')).parts[0].text)
    .toBe('Plan B');
  await app.turn('Go');
  expect(textOf(app.model.last.messages[0])).toMatch(/Plan B[^]*A memo[^]*Go/);
  expect(app.chat().scope.mode).toBe('dontAsk');

  projectChats.newChat(id);
  projectChats.change(id, { pinned: pinned.slice(1) });
  expect((await app.core.drafts.whenRead(projectChats.newChat(id))).map(({ name }) => name)).toEqual([
    'memo.txt',
  ]);
});

test('New chat leaves a chat whose first message is still on its way, which stays listed even if that is stopped', async () => {
  const app = harness();
  const { projectChats, store, conversation } = await app.start();
  const sending = app.send('First words');
  const next = projectChats.newChat();
  expect(next).not.toBe(app.chatId);
  await conversation.jobs.stop(app.chatId);
  await sending;
  expect(store.chats.list()).toMatchObject([{ id: app.chatId, title: 'First words' }]);
  expect(store.unsent.text(app.chatId)).toBe('First words');
  expect(projectChats.newChat()).toBe(next);
});
