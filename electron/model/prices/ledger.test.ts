import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { formatDollars } from '#shared/text/format';
import { billOf, totalUsage } from '#shared/model/spending';
import { gate, KEY } from '../../../e2e/model/double.ts';
import { harness, runUpkeep } from '../../../e2e/support/core.ts';
import { withPrice } from './prices';

const MILLION_EACH = { requests: 1, input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 };
const priced = (model, provider?) =>
  withPrice({ provider: 'p', model, claude: model, ...MILLION_EACH }, provider);
const requestsIn = (uses) => totalUsage(uses).requests;

function database(app) {
  const sqlite = new DatabaseSync(join(app.home, 'trefoil.db'));
  onTestFinished(() => sqlite.close());
  return sqlite;
}

test('each kind of token has its own rate, and a sum names what it leaves out', () => {
  expect(billOf([priced('claude-opus-5-6')])).toEqual({ dollars: 4 + 20 + 0.2 + 5, unpriced: [] });
  expect(billOf([priced('qwen3')]).dollars).toBeUndefined();
  expect(billOf([priced('claude-opus-5'), priced('qwen3')])).toMatchObject({
    dollars: 36.75,
    unpriced: [{ model: 'qwen3' }],
  });
  const noCacheRates = { models: { qwen3: { price: { input: 1, output: 2 } } } };
  expect(billOf([priced('qwen3', noCacheRates)])).toMatchObject({
    dollars: 3,
    unpriced: [{ model: 'qwen3' }],
  });
});

test('a small amount never reads as nothing', () => {
  expect(
    [0, 0.00002, 0.0001, 0.00432, 0.06, 0.0649, 0.0999, 0.144, 1234.5].map(formatDollars).join(' '),
  ).toBe('$0.00 <$0.0001 $0.0001 $0.0043 $0.06 $0.065 $0.10 $0.14 $1,234.50');
});

test('a price in the settings applies to past use, and a bad one is named', async () => {
  const app = harness();
  const { ledger, settings } = await app.start();
  await app.turn('Hello');
  const [use] = ledger.ofChat(app.chatId);
  expect(use.basis).toMatch(/list price.*may charge another price/);
  const setPrice = (price) =>
    app.configure({ settings: { providers: { default: { models: { [use.model]: { price } } } } } });
  setPrice({ input: 0, cacheWrite: 0, output: '$1.50' });
  expect(billOf(ledger.thisMonth()).dollars).toBe((use.output * 1.5) / 1e6);
  setPrice({ input: -1 });
  expect(settings.problems.join()).toMatch(/price.*input.*cannot be below zero/);
});

test('a chat counts branches, summaries and stopped replies, and the month outlives it', async () => {
  const app = harness();
  const { conversation, ledger, organiser, streams } = await app.start();
  await app.turn('One');
  await conversation.regenerate(app.chatId, app.path().at(-1).id);
  await app.idle();
  await conversation.compact(app.chatId);
  await app.idle();
  await app.send('Two', { text: ['Start ', gate()] });
  await expect.poll(() => streams.soFar(app.chatId)).toHaveLength(1);
  await conversation.jobs.stop(app.chatId);
  expect(requestsIn(ledger.ofChat(app.chatId))).toBe(4);

  const month = ledger.thisMonth();
  await organiser.delete(app.chatId);
  const again = await app.start();
  await runUpkeep(again.store);
  await expect.poll(() => again.ledger.ofChat(app.chatId)).toEqual([]);
  expect(again.ledger.thisMonth()).toEqual(month);
});

test('the month turns at local midnight', async () => {
  vi.stubEnv('TZ', 'Pacific/Auckland');
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 0, 31, 23, 58), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const app = harness();
  const { ledger } = await app.start();
  await app.turn('One');
  expect(requestsIn(ledger.thisMonth())).toBe(1);
  vi.setSystemTime(new Date(2027, 1, 1, 0, 1));
  expect([requestsIn(ledger.thisMonth()), requestsIn(ledger.ofChat(app.chatId))]).toEqual([0, 1]);
});

test('past costs stay when their provider is removed, or is added again without its prices', async () => {
  const app = harness();
  await app.model.start();
  app.model.models = [{ ...app.model.models[0], id: 'house-model' }];
  const provider = { address: app.model.url, headers: { authorization: `Bearer ${KEY}` } };
  const priced = { ...provider, models: { 'house-model': { price: { input: 3, output: 9 } } } };
  await app.start({ settings: { provider: 'House', model: 'house-model', providers: { House: priced } } });
  await app.turn('Hello');
  const dollars = () =>
    [app.core.ledger.thisMonth(), app.core.ledger.ofChat(app.chatId)].map((uses) => billOf(uses).dollars);
  const before = dollars();
  expect(before[0]).toBeGreaterThan(0);
  app.core.providerEditor.remove('House');
  expect(dollars()).toEqual(before);
  await app.start();
  expect(dollars()).toEqual(before);
  app.configure({ settings: { providers: { House: provider } } });
  expect(dollars()).toEqual(before);
});

test('what has been reported of a reply is counted, though the app is killed before its end', async () => {
  const app = harness();
  const { streams } = await app.start();
  await app.send('One', { text: ['Start ', gate()] });
  await expect.poll(() => streams.soFar(app.chatId)).toHaveLength(1);
  const next = harness();
  cpSync(app.home, next.home, { recursive: true });
  const [use] = (await next.start()).ledger.ofChat(app.chatId);
  expect(use.requests).toBe(1);
  expect(use.input + use.cacheWrite).toBeGreaterThan(100);
});

test('a charge that cannot be saved throws nothing, counts meanwhile, and is saved later', async () => {
  const app = harness();
  const { ledger, models } = await app.start();
  const other = database(app);
  other.exec('BEGIN IMMEDIATE');
  const usage = { requests: 1, input: 5, output: 5, cacheRead: 0, cacheWrite: 0 };
  models.used.emit({ model: app.chat().scope.model, usage, chatId: app.chatId });
  expect(requestsIn(ledger.ofChat(app.chatId))).toBe(1);
  other.exec('ROLLBACK');
  await app.start();
  expect(requestsIn(app.core.ledger.thisMonth())).toBe(1);
});
