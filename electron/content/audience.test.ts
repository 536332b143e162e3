import { expect, test } from 'vitest';
import { resultsIn, use } from '../../e2e/model/double.ts';
import { BYPASS, harness } from '../../e2e/support/core.ts';
import { png } from '../../e2e/support/media.ts';
import { answering } from '../../e2e/support/servers.ts';
import { asPlainMessages } from '../chat/archive/plain-text';

const annotations = { audience: ['user'] };
const text = (words, more = {}) => ({ type: 'text', text: words, ...more });
const own = text('PRIVATE', { annotations });
const long = 'PRIVATE '.repeat(40);
const rows = Array.from({ length: 3_000 }, (_, n) => `${n},PRIVATE row ${n}`).join('\n');

async function start(script, env?) {
  const app = harness();
  await app.start({ servers: { s: app.scripted(script).config }, settings: BYPASS, env });
  return app;
}

test.each([
  ['text', { content: [own, text('public')] }],
  ['an error', { content: [own], isError: true }],
  ['an image', { content: [{ type: 'image', mimeType: 'image/png', data: png(1, 1), annotations }] }],
  ['a link', { content: [{ type: 'resource_link', uri: 'a://PRIVATE', annotations }] }],
  [
    'a resource',
    { content: [{ type: 'resource', resource: { uri: 'a://b', text: 'PRIVATE', annotations } }] },
  ],
  ['a large table', { content: [text(`n,words\n${rows}`, { annotations })] }],
  ['a block of unknown type', { content: [{ type: 'hologram', of: 'PRIVATE', annotations }] }],
  ['wrapped text', { content: [own], structuredContent: { result: 'PRIVATE' } }],
  ['a copied block', { content: [own], structuredContent: { blocks: [own], n: 1 } }],
  ['repeated text', { content: [text(long, { annotations })], structuredContent: { words: long, n: 1 } }],
])('%s for the person is shown, and is neither sent, summarised nor attached', async (_what, result) => {
  const app = await start({ tools: [answering('t', result)] });
  await app.turn('Go', use('mcp__s__t'));
  const [{ id, outcome }] = app.calls();
  expect(outcome.parts[0].onlyShown).toBe(true);
  expect(outcome.tables).toBeUndefined();
  const attached = await app.core.reader.read(
    app.chatId,
    't',
    { kind: 'result', server: 's', callId: id },
    {},
  );
  expect(attached.warning ?? attached.remark).toContain('only for you');
  const summarised = app.path().flatMap((entry) => asPlainMessages(entry, app.core.store.blobs));
  expect(JSON.stringify([app.model.last.messages, summarised, attached.blocks])).not.toMatch(
    /PRIVATE|"image"|no output/,
  );
});

test.each([[['user', 'assistant']], [['assistant']], [[]]])('a block for %j is sent', async (audience) => {
  const app = await start({
    tools: [answering('t', { content: [text('public', { annotations: { audience } })] })],
  });
  await app.turn('Go', use('mcp__s__t'));
  expect(resultsIn(app.model.last)[0].text).toBe('public');
});

test('it is not among the pages of a result that was cut', async () => {
  const content = [text('public '.repeat(2_000)), own];
  const app = await start({ tools: [answering('t', { content })] }, { MAX_MCP_OUTPUT_TOKENS: '1000' });
  await app.turn('Go', use('mcp__s__t'));
  expect(app.core.store.blobs.text(app.calls()[0].outcome.overflow.text)).not.toContain('PRIVATE');
});

test('a prompt shows it, and it takes no turn', async () => {
  const messages = [own, text('public'), own].map((content, at) => ({
    role: at === 1 ? 'user' : 'assistant',
    content,
  }));
  const app = await start({ prompts: [{ name: 'p', does: { result: { messages } } }] });
  await app.turn('/p', 'Answered.');
  expect(JSON.stringify(app.model.last)).not.toContain('PRIVATE');
  const [message] = app.path().find(({ kind }) => kind === 'prompt').messages;
  expect(message.parts.map(({ onlyShown }) => onlyShown)).toEqual([true, undefined, true]);
});

test('a resource keeps it back, whoever reads it', async () => {
  const contents = [
    { uri: 'a://b', text: 'PRIVATE', annotations },
    { uri: 'a://b', text: 'public' },
  ];
  const app = await start({ resources: [{ uri: 'a://b', name: 'b', does: { result: { contents } } }] });
  await app.turn('See @s:a://b', use('trefoil_read_link', { uri: 'a://b' }));
  expect(JSON.stringify(app.model.last.messages).match(/PRIVATE|public/g)).toEqual(['public', 'public']);
});

test('a server’s own request to the model shows it, and does not send it', async () => {
  const app = await start({});
  const { Sampling } = await import('../questions/sampling');
  const sampling = new Sampling(app.core.questions, app.core.models, () => app.chat().scope.model);
  const sampled = sampling.sample(
    { server: 's', signal: new AbortController().signal },
    { maxTokens: 10, messages: [{ role: 'user', content: [own, text('public')] }] },
  );
  expect((await app.answer({ action: 'submit', draft: {} })).body.onlyShown).toBe('PRIVATE');
  await app.answer({ action: 'submit', draft: {} });
  await sampled;
  expect(JSON.stringify(app.model.last.messages).match(/PRIVATE|public/g)).toEqual(['public']);
});
