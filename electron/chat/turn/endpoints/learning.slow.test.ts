import { expect, test } from 'vitest';
import { gate, use } from '../../../../e2e/model/double.ts';
import {
  attach,
  behindGateway,
  blocksIn,
  plainList,
  refusal,
  repliesIn,
} from '../../../../e2e/model/gateway.ts';
import { pdf, png } from '../../../../e2e/support/media.ts';
import { tool } from '../../../../e2e/support/servers.ts';
import { Sampling } from '../../../questions/sampling';

const holds = (type) => (body) => blocksIn(body, type).length > 0;
const refusing = (isRefused, status, words) => ({
  answer: ({ body, headers }) => body && isRefused(body, headers) && refusal(status, words),
});

/** A chat that uses every feature: tools, an image, a PDF, thinking, effort, caching, and then a change of tools. */
async function useEverything(app, server, toolName) {
  app.chatId = app.core.store.chats.blank();
  await attach(app, 'photo.png', png(20, 20));
  await attach(app, 'paper.pdf', pdf());
  await app.turn('One', 'First');
  server.change({ tools: [tool(toolName)] });
  await expect.poll(() => app.core.servers.get('s').catalog.tools[0].name).toBe(toolName);
  await app.turn('Two', 'Second');
  expect(repliesIn(app)).toEqual(['First', 'Second']);
}

test.each([
  ['cannot use tools', ({ tools }) => tools, 404, 'No endpoints found that support tool use'],
  ['cannot read images', holds('image'), 500, 'image input is not supported'],
  ['cannot read PDFs', holds('document'), 400, 'Unsupported content type: document'],
  [
    'does not support thinking',
    ({ thinking }) => thinking,
    400,
    'adaptive thinking is not supported on this model',
  ],
  [
    'does not support effort levels',
    (body) => body.output_config,
    400,
    'output_config: Extra inputs are not permitted',
  ],
  ['does not support tool changes', (_body, headers) => headers['anthropic-beta'], 400, 'invalid beta flag'],
  [
    'does not support prompt caching',
    (body) => JSON.stringify(body).includes('cache_control'),
    400,
    'cache_control is not supported',
  ],
  [
    'writes at most 8,192 tokens',
    (body) => body.max_tokens > 8_192,
    400,
    'Range of max_tokens should be [1, 8192]',
  ],
])(
  'that a model %s is learned once, explained and worked round',
  async (consequence, isRefused, status, words) => {
    const { app, gateway, server } = await behindGateway(refusing(isRefused, status, words), {
      tools: [tool('a')],
      settings: { effort: 'high' },
    });
    await useEverything(app, server, 'b');
    expect(app.notices()).toEqual([expect.stringMatching(`^Claude Opus 5.6 ${consequence}`)]);
    expect(app.notices()[0]).toContain(words);

    await app.start();
    const before = gateway.sent().length;
    await useEverything(app, server, 'c');
    expect([gateway.sent().length - before, app.notices()]).toEqual([2, []]);
  },
);

test('a lesson holds for one model at one address, until it is forgotten', async () => {
  const { app } = await behindGateway(refusing(({ thinking }) => thinking, 400, 'thinking is not supported'));
  await app.turn('Hello');
  const thinks = (provider, id) => app.core.models.traits(provider, id).adaptiveThinking;
  expect([
    thinks('Gateway', 'claude-opus-5-6'),
    thinks('Gateway', 'claude-sonnet-5-6'),
    thinks('default', 'claude-opus-5-6'),
  ]).toEqual([false, true, true]);
  app.core.models.forgetLessons();
  expect(thinks('Gateway', 'claude-opus-5-6')).toBe(true);
});

test('a gateway that takes the cache mark only on a block keeps its caching', async () => {
  const { app } = await behindGateway(
    refusing((body) => body.cache_control, 400, 'cache_control: Extra inputs are not permitted'),
  );
  await app.turn('Hello');
  expect([blocksIn(app.model.last, 'text').at(-1).cache_control, app.notices()]).toEqual([
    { type: 'ephemeral' },
    [],
  ]);
});

test('a refusal is held against the model that was asked, and two chats that meet it at once both go on', async () => {
  const asked = gate();
  const answer = async ({ body }) =>
    body?.model === 'claude-opus-5-6' &&
    body.thinking &&
    (await asked, refusal(400, 'thinking is not supported'));
  const { app, gateway } = await behindGateway({ answer });
  const chats = [];
  for (const count of [1, 2, 3]) {
    chats.push((app.chatId = app.core.store.chats.blank()));
    await app.send('Hello');
    await expect.poll(() => gateway.sent().length).toBe(count);
  }
  app.chooseModel('Gateway', 'claude-sonnet-5-6');
  asked.open();
  for (const chatId of chats) {
    app.chatId = chatId;
    await app.idle();
    expect(repliesIn(app)).toEqual(['OK.']);
  }
  expect(app.chat().scope.model.adaptiveThinking).toBe(true);
});

test('where the person’s override insists, the refusal is shown and not repeated', async () => {
  const { app, gateway } = await behindGateway(
    refusing(({ tools }) => tools, 400, 'a does not support tools'),
    { tools: [tool('a')], models: { 'claude-opus-5-6': { tools: true } } },
  );
  await app.turn('Hello');
  expect([gateway.sent().length, app.notices()]).toEqual([
    1,
    [expect.stringContaining('does not support tools')],
  ]);
});

test('a complaint about one tool or one image costs only that one', async () => {
  const bad = png(21, 21);
  const answer = ({ body }) => {
    const index = body?.tools?.findIndex(({ name }) => name === 'mcp__s__odd') ?? -1;
    if (index >= 0)
      return refusal(400, `tools.${index}.custom.input_schema: this keyword is not supported in tools`);
    return (
      JSON.stringify(body ?? '').includes(bad) &&
      refusal(400, 'You uploaded an unsupported image. Use one of these formats: png')
    );
  };
  const { app, server } = await behindGateway({ answer }, { tools: [tool('odd'), tool('fine')] });
  await attach(app, 'good.png', png(20, 20));
  await attach(app, 'bad.png', bad);
  await app.turn('Look', use('mcp__s__fine'));
  expect(app.notices()).toEqual([
    expect.stringContaining('The tool odd'),
    expect.stringContaining('(bad.png)'),
  ]);
  expect([blocksIn(app.model.last, 'image').length, server.calls()]).toEqual([1, ['fine']]);
  expect(app.chat().scope.model).toMatchObject({ takesTools: true, images: true });
});

test('a 400 that ends "consult our documentation" leaves a PDF where it is', async () => {
  const { app } = await behindGateway();
  await attach(app, 'paper.pdf', pdf());
  await app.turn('Read this', {
    error: { status: 400, message: 'Invalid request. Please consult our documentation' },
  });
  await app.turn('Try again');
  expect([app.notices().length, blocksIn(app.model.last, 'document').length]).toEqual([1, 1]);
});

async function sample(app, content) {
  const asker = { server: 's', chatId: app.chatId, signal: new AbortController().signal };
  const result = new Sampling(app.core.questions, app.core.models, () => app.chat().scope.model).sample(
    asker,
    { maxTokens: 100, messages: [{ role: 'user', content }] },
  );
  await app.answer({ action: 'submit', draft: {} });
  await app.answer({ action: 'submit', draft: {} });
  return result;
}

test('a server that samples 100 tokens gets text, though thinking takes more, and no more than it asked for', async () => {
  const { app } = await behindGateway();
  const thinker = (text) => (request) => (request.max_tokens > 2_000 ? text : { stopReason: 'max_tokens' });
  app.model.script(thinker('Paris'), thinker('word '.repeat(1_000)));
  const question = { type: 'text', text: 'Capital?' };
  expect(await sample(app, question)).toMatchObject({ content: { text: 'Paris' }, stopReason: 'endTurn' });
  expect(await sample(app, question)).toMatchObject({
    content: { text: 'word '.repeat(100) },
    stopReason: 'maxTokens',
  });
});

test('sampling works round what the endpoint refuses', async () => {
  const answer = ({ body }) =>
    (body?.output_config && refusal(400, 'output_config: Extra inputs are not permitted')) ||
    (body && holds('image')(body) && refusal(500, 'image input is not supported'));
  const { app } = await behindGateway({ list: plainList('claude-opus-5-6'), answer });
  const { content } = await sample(app, { type: 'image', mimeType: 'image/png', data: png(20, 20) });
  expect([content.text, blocksIn(app.model.last, 'text')[0].text]).toEqual([
    'OK.',
    expect.stringContaining('left out'),
  ]);
});
