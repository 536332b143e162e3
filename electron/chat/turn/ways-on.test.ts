import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gate, textOf, use } from '../../../e2e/model/double.ts';
import { MODELS } from '../../../e2e/model/models.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { pdf } from '../../../e2e/support/media.ts';
import { tool } from '../../../e2e/support/servers.ts';

const DECLINE = { text: 'I', stopReason: 'refusal' };
const SPENT = { status: 429, message: 'The limit is spent.', headers: { 'x-should-retry': 'false' } };

const sent = (app) => JSON.stringify(app.model.last);
const compact = async (app, ...steps) => {
  app.model.script(...steps);
  await app.core.conversation.compact(app.chatId);
};

async function inProject() {
  const app = harness();
  const { store, projectChats } = await app.start({
    servers: { s: app.scripted({ tools: [tool('a')] }).config },
    settings: BYPASS,
  });
  const path = join(app.home, 'plan.txt');
  writeFileSync(path, 'Pinned plan');
  const project = store.projects.create({
    name: 'Shop',
    instructions: 'Prices are in euros.',
    pinned: [{ kind: 'file', path }],
  });
  app.chatId = projectChats.newChat(project);
  return { app, project };
}

test('a declined turn offers Edit and another model, and is left out once the person goes on', async () => {
  const { app } = await inProject();
  await app.turn('Poison', use('mcp__s__a', { what: 'Poison' }), DECLINE);
  expect(app.path().at(-1)).toMatchObject({
    remedies: ['edit', 'model', 'retry'],
    otherModel: { id: 'claude-sonnet-5' },
  });
  await app.turn('Harmless');
  await app.turn('More');
  expect(sent(app)).not.toContain('Poison');
  expect(sent(app)).toMatch(/Pinned plan.*may have taken effect: mcp__s__a.*Harmless.*More/);
});

test('/compact does not send a declined message again', async () => {
  const { app } = await inProject();
  await app.turn('One');
  await app.turn('Poison', DECLINE);
  await compact(app, 'A summary.');
  await app.turn('More');
  expect(app.model.requests.filter((request) => JSON.stringify(request).includes('Poison'))).toHaveLength(1);
});

test('a declined turn that is then answered stays', async () => {
  const { app } = await inProject();
  await app.turn('Borderline', DECLINE);
  await app.core.conversation.retry(app.chatId);
  await app.turn('More');
  expect(sent(app)).toMatch(/Borderline.*OK.*More/);
});

test('a model that a retention rule bars offers one that it does not, and new chats pass it over', async () => {
  const app = harness();
  app.model.models = [...MODELS, { ...MODELS[0], id: 'claude-opus-5-5', name: 'Claude Opus 5.5' }];
  app.model.barred = ['claude-opus-5-6'];
  await app.start();
  await app.turn('Hello');
  expect(app.path().at(-1)).toMatchObject({
    text: expect.stringContaining('retention'),
    otherModel: { id: 'claude-opus-5-5' },
  });
  app.chatId = app.core.store.chats.blank();
  await app.turn('Hello');
  expect([app.model.last.model, app.notices()]).toEqual(['claude-opus-5-5', []]);
});

test('a spent limit is not retried, and /compact then sends the waiting message whole', async () => {
  const app = harness();
  await app.start();
  await app.turn('One');
  await app.turn('The exact words', { error: SPENT });
  expect([app.model.requests.length, app.notices()]).toEqual([
    2,
    [expect.stringContaining('reached a limit')],
  ]);
  await compact(app, 'A summary.', 'An answer.');
  expect(app.model.last.messages.map(textOf)).toEqual([
    expect.stringContaining('A summary.'),
    'The exact words',
  ]);
  expect(app.path().at(-1).kind).toBe('assistant');
});

test('a message that is too long even after a summary keeps its reason and a way on', async () => {
  const app = harness();
  await app.start();
  const tooLong = { error: { status: 400, message: 'prompt is too long' } };
  await app.turn('One');
  await app.turn('Huge', tooLong, 'A summary.', tooLong);
  await compact(app, tooLong);
  expect(app.path().filter(({ kind }) => kind === 'summary')).toHaveLength(1);
  expect(app.path().at(-1)).toMatchObject({
    text: expect.stringContaining('too long'),
    remedies: ['edit', 'retry'],
  });
});

test('a reply that filled the window can be continued after the summary', async () => {
  const app = harness();
  await app.start();
  await app.turn('One', { text: 'Half', stopReason: 'model_context_window_exceeded' });
  await compact(app, 'A summary.');
  expect(app.path().at(-1).remedies).toEqual(['continue']);
});

test('pinned files outlast summaries, and go with the instructions when the project does', async () => {
  const { app, project } = await inProject();
  for (const text of ['One', 'Two']) {
    await app.turn(text);
    await compact(app, 'A summary.');
    expect(sent(app)).not.toContain('Pinned plan');
  }
  await app.turn('Three');
  expect(sent(app)).toMatch(/in euros.*Pinned plan.*A summary.*Three/);
  await app.core.projectChats.delete(project);
  await app.turn('Four');
  expect(sent(app)).not.toMatch(/in euros|Shop|Pinned plan/);
});

test('instructions that the person has replaced are no longer sent', async () => {
  const app = harness();
  await app.start({ settings: { instructions: 'I am Ana.' } });
  await app.turn('One');
  app.configure({ settings: { instructions: 'Be brief.' } });
  await app.turn('Two');
  expect(sent(app)).toContain('Be brief.');
  expect(sent(app)).not.toContain('I am Ana.');
});

test('a pin’s chip that was removed stays removed, for that chat alone', async () => {
  const { app, project } = await inProject();
  const { drafts, projectChats } = app.core;
  drafts.remove(app.chatId, drafts.chips(app.chatId)[0].id);
  expect((await projectChats.cost(project)).pinned).toMatchObject([{ name: 'plan.txt', tokens: 0 }]);
  expect(drafts.chips(projectChats.newChat(project))).toEqual([]);
  await app.turn('One');
  expect(drafts.chips(projectChats.newChat(project))).toHaveLength(1);
});

test('a PDF has citations on while pages can be fetched, and only then', async () => {
  const app = harness();
  await app.start();
  await app.core.drafts.upload(app.chatId, 'a.pdf', Buffer.from(pdf(), 'base64'));
  const citations = () =>
    app.model.last.messages[0].content.find(({ type }) => type === 'document').citations;
  await app.turn('One');
  expect(citations()).toBeUndefined();
  app.core.store.chats.setOptions(app.chatId, { webSearch: true });
  await app.turn('Two');
  expect(citations()).toEqual({ enabled: true });
});

test('a call shows with its size while it is being written', async () => {
  const { app } = await inProject();
  const midway = gate();
  await app.send('Write', { calls: [{ name: 'mcp__s__a', input: { text: 'x'.repeat(4_000) }, midway }] });
  const step = () => app.core.conversation.jobs.activities[app.chatId].step;
  await expect.poll(() => step().writing?.chars).toBeGreaterThan(1_500);
  expect(step().writing.tool).toBe('a');
  midway.open();
  await app.idle();
});
