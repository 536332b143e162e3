import { expect, test } from 'vitest';
import { textOf } from '../../../e2e/model/double.ts';
import { MODELS } from '../../../e2e/model/models.ts';
import { countTokens } from '../../../e2e/model/rules.ts';
import { harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';

test('the estimate is corrected by the usage that the API reports', async () => {
  const app = harness();
  await app.start();
  await app.turn('語'.repeat(10_000));
  const reported = countTokens(app.model.last);
  expect(app.path().at(-1).estimatedInput / reported).toBeGreaterThan(2);
  expect(app.cost().total / reported).toBeCloseTo(1, 1);
});

test('near the limit the chat is summarised before the API has to refuse it', async () => {
  const app = harness();
  app.model.models = [{ ...MODELS[0], window: 10_000 }];
  app.model.fallback = ({ system }) => (system ? 'OK.' : 'The gist.');
  await app.start();
  for (let turn = 0; turn < 8; turn++) await app.turn(`${turn} ${'word '.repeat(900)}`);
  expect(textOf(app.model.last.messages[0])).toContain('The gist.');
  expect([app.notices(), app.path().filter(({ kind }) => kind === 'user').length]).toEqual([[], 8]);
});

test('effort goes only to models that have it', async () => {
  const app = harness();
  await app.start({ settings: { effort: 'High' } });
  await app.turn('One');
  app.core.store.chats.setOptions(app.chatId, { model: 'claude-haiku-4-5' });
  await app.turn('Two');
  expect(app.model.requests.map((request) => request.output_config)).toEqual([{ effort: 'high' }, undefined]);
});

test('thinking counts as messages, and does not inflate the tools', async () => {
  const app = harness();
  await app.start({ servers: { s: app.scripted({ tools: [tool('a')] }).config } });
  const before = app.cost();
  await app.turn('One', { text: 'Hm.', thinking: 'x'.repeat(56_000) });
  await app.turn('Two');
  const { tools, messages } = app.cost();
  expect([tools < 1.3 * before.tools, messages > 19_000]).toEqual([true, true]);
});

test('a cut-off summary is not used, and a whole one lets a waiting message be answered', async () => {
  const app = harness();
  const { conversation } = await app.start();
  await app.turn('One');
  await app.turn('Two', { error: { status: 402, message: 'No credit' } });
  app.model.script({ text: 'The user wants to', stopReason: 'max_tokens' }, 'The gist.', 'The answer.');
  await conversation.compact(app.chatId, 'keep the names');
  expect(app.notices().at(-1)).toContain('the chat is unchanged');
  await conversation.retry(app.chatId);
  expect([textOf(app.model.requests.at(-2).messages[0]), app.path().at(-1).blocks.at(-1).text]).toEqual([
    expect.stringContaining('keep the names'),
    'The answer.',
  ]);
});
