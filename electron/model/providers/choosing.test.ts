import { expect, test } from 'vitest';
import { systemOf, use } from '../../../e2e/model/double.ts';
import {
  addProvider,
  attach,
  behindGateway,
  blocksIn,
  plainList,
  refusal,
  repliesIn,
  saveProvider,
  startGateway,
} from '../../../e2e/model/gateway.ts';
import { harness } from '../../../e2e/support/core.ts';
import { pdf, png } from '../../../e2e/support/media.ts';
import { tool } from '../../../e2e/support/servers.ts';

const listed = (app) => app.core.models.list('Gateway');

test.each(['anthropic/claude-opus-5.6', 'us.anthropic.claude-opus-5-6-v1:0'])(
  '%s gets caching, thinking, a long reply and PDFs',
  async (id) => {
    const { app, gateway } = await behindGateway({ list: plainList('openai/gpt-5', id) });
    await attach(app, 'paper.pdf', pdf());
    await app.turn('Read this');
    const [sent] = gateway.sent();
    expect(sent).toMatchObject({
      model: id,
      cache_control: { type: 'ephemeral' },
      thinking: { type: 'adaptive' },
      max_tokens: 64_000,
    });
    expect([blocksIn(sent, 'document').length, app.notices()]).toEqual([1, []]);
    expect(systemOf(sent)).toMatch(/^You are Claude/);
  },
);

test('a model that is not Claude is not told that it is, and goes by the name, window and output that its list gives', async () => {
  const kimi = {
    id: 'moonshot/kimi',
    name: 'Kimi',
    context_length: 131_072,
    top_provider: { max_completion_tokens: 16_000 },
  };
  const { app, gateway } = await behindGateway(
    { list: plainList('text-embedding-3', kimi) },
    { tools: [tool('a')] },
  );
  await app.turn('Who are you?', use('mcp__s__a'));
  expect(JSON.stringify(gateway.sent())).not.toMatch(/claude|cache_control|"thinking"/i);
  expect([gateway.sent()[0].max_tokens, app.cost().window, app.path().at(-1).speaker]).toEqual([
    16_000,
    131_072,
    'Kimi',
  ]);
});

test('an alias is whatever last answered to it', async () => {
  const { app, gateway } = await behindGateway({ list: plainList('auto'), answersAs: 'claude-opus-5-6' });
  await app.turn('One');
  gateway.answersAs = 'gpt-5';
  await app.turn('Two');
  await app.turn('Three');
  expect(gateway.sent().map((sent) => systemOf(sent).includes('Claude'))).toEqual([false, true, false]);
});

test.each(['qwen3:latest', 'anthropic/claude-opus-5.6'])(
  '%s, left from another provider, gives way to Anthropic’s default',
  async (model) => {
    const app = harness();
    await app.start({ settings: { model } });
    await app.turn('Hello');
    expect([app.model.last.model, app.notices()]).toEqual(['claude-opus-5-6', []]);
  },
);

test('a Claude id, left from another provider, gives way to the model that a local server has', async () => {
  const list = plainList({ id: 'tiny', owned_by: 'llamacpp', meta: { n_ctx: 8_192 } });
  const { app, gateway } = await behindGateway({ list }, { settings: { model: 'claude-opus-5-6' } });
  await app.turn('Hello');
  expect([gateway.sent()[0].model, app.cost().window]).toEqual(['tiny', 8_192]);
});

test('adding a provider leaves the default alone, and setting it leaves old chats where they were', async () => {
  const { app } = await behindGateway({ list: plainList('a', 'b') });
  app.chooseModel('Gateway', 'b');
  await app.turn('Hello');
  await addProvider(app, {
    name: 'Other',
    address: (await startGateway(app.model, { list: plainList('c') })).url,
  });
  const old = app.chat();
  app.chatId = app.core.store.chats.blank();
  expect(app.chat().scope.model).toMatchObject({ provider: 'Gateway', id: 'a' });
  app.core.providerEditor.setDefault('Other', 'c');
  await app.turn('Hello');
  expect([old.scope.model, app.chat().scope.model]).toMatchObject([
    { provider: 'Gateway', id: 'b' },
    { provider: 'Other', id: 'c' },
  ]);
});

test('one answer moves every chat and project of a provider that is missing', async () => {
  const { app } = await behindGateway({ list: plainList('a') });
  const { chats, projects } = app.core.store;
  const project = projects.create({ name: 'Trip', model: { provider: 'Old', id: 'a' } });
  app.chooseModel('Old', 'a');
  chats.replaceProvider('Old', 'Gateway');
  projects.replaceProvider('Old', 'Gateway');
  await app.turn('Hello');
  expect([app.notices(), projects.get(project).model.provider]).toEqual([[], 'Gateway']);
});

test.each([
  ['Claude', 'anthropic/claude-opus-5.6', {}, [1, 1]],
  ['a model without tools or images', 'plain', { tools: false, images: false }, [0, 0]],
])(
  'a chat with thinking, tools and images moves to %s elsewhere, and back',
  async (_what, id, overrides, kept) => {
    const { app, gateway } = await behindGateway(
      { list: plainList(id) },
      { tools: [tool('a')], models: { [id]: overrides }, settings: { provider: undefined } },
    );
    const counts = (request) => ['image', 'tool_use'].map((type) => blocksIn(request, type).length);
    await attach(app, 'photo.png', png(20, 20));
    await app.turn('One', { thinking: 'At home', ...use('mcp__s__a') }, 'First');
    app.chooseModel('Gateway', id);
    await app.turn('Two', { thinking: 'Away', text: 'Second' });
    const [away] = gateway.sent();
    expect([counts(away), blocksIn(away, 'thinking')]).toEqual([kept, []]);
    expect(JSON.stringify(away.messages)).toContain('mcp__s__a');

    await app.start();
    app.chooseModel('default', 'claude-opus-5-6');
    await app.turn('Three', use('mcp__s__a'), 'Third');
    expect(counts(app.model.last)).toEqual([1, 2]);
    expect(JSON.stringify(app.model.last)).not.toContain('Away');
    expect([repliesIn(app), app.notices(), gateway.sent().length]).toEqual([
      ['First', 'Second', 'Third'],
      [],
      1,
    ]);
  },
);

test('with no list, the person is asked for an id, which then works', async () => {
  const { app, gateway } = await behindGateway({ list: null });
  await saveProvider(app, { isNew: false, address: gateway.url });
  await app.core.models.load('Gateway');
  expect(listed(app)).toMatchObject({
    state: 'ready',
    isMissing: true,
    advice: expect.stringContaining('id'),
  });
  app.core.providerEditor.addModel('Gateway', 'house-model');
  await app.turn('Hello', 'Hi');
  expect([gateway.sent()[0].model, repliesIn(app), listed(app).advice]).toEqual([
    'house-model',
    ['Hi'],
    undefined,
  ]);
});

test('a failed list does not stick, and a failed refresh keeps the models', async () => {
  const down = () => refusal(503, 'Back soon');
  const { app, gateway } = await behindGateway({ list: plainList('a'), answer: down });
  await app.core.models.load('Gateway');
  expect(listed(app)).toMatchObject({ state: 'failed', reason: expect.stringContaining('Back soon') });
  gateway.answer = undefined;
  await app.turn('Hello');
  expect([gateway.sent()[0].model, listed(app).state]).toEqual(['a', 'ready']);
  gateway.answer = down;
  await app.core.models.load('Gateway', true);
  expect(listed(app)).toMatchObject({ state: 'failed', models: [{ id: 'a' }] });
});
