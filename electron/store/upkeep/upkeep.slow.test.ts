import { cpSync, existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { harness, openStore, runUpkeep, temporaryFolder } from '../../../e2e/support/core.ts';
import { filesMatching, query, zeroPage } from '../../../e2e/support/damage.ts';

/** Only deleted text has Cyrillic letters, and the index would give them away three at a time. */
const secret = (n) => `жук${n} ёжик щука \u{1F41B} ${'цапля '.repeat(n % 20)}`;
const TRACE = /[жукищцапля]{3}/;

function open(home = temporaryFolder()) {
  const store = openStore(home);
  const say = (chatId, text) => store.entries.append(chatId, { kind: 'user', text, attachments: [] });
  const chat = (count, textOf) =>
    store.transaction(() => {
      const chatId = store.chats.blank();
      for (let n = 0; n < count; n++) say(chatId, textOf(n));
      return chatId;
    });
  const remove = (...ids) => {
    for (const id of ids) store.chats.mark(id, 'deleted', true);
    store.purgeDeleted();
  };
  return { home, path: join(home, 'trefoil.db'), store, say, chat, remove };
}

test('a deletion can be undone, and once final is erased by itself, with its attachment', async () => {
  const app = harness();
  const { organiser, store, drafts } = await app.start();
  await drafts.upload(app.chatId, 'a.txt', Buffer.from('long text '.repeat(5_000)));
  await app.turn('About xylophones');
  const found = async () => (await store.search.find('xylophone')).length;
  await organiser.delete(app.chatId);
  expect(await found()).toBe(0);
  await runUpkeep(store);
  organiser.undo();
  expect(await found()).toBe(1);
  await organiser.delete(app.chatId);
  organiser.keep();
  await expect.poll(() => store.whole.find(app.chatId)).toBeUndefined();
  expect(filesMatching(app.home, /xyl|long text/)).toEqual([]);
});

test.each([
  ['a short chat', 30, secret, 300],
  ['a long chat, the only one', 500, secret, 0],
  ['a very long message', 1, () => secret(19).repeat(1_000), 300],
])(
  '%s leaves no trace in the database, the index or the daily copy, each time',
  async (_, count, textOf, others) => {
    const { home, store, chat, remove } = open();
    if (others > 0) chat(others, (n) => `Kept message ${n}`);
    for (let round = 0; round < 2; round++) {
      const doomed = chat(count, textOf);
      store.chats.rename(doomed, secret(1));
      store.calls.save({ id: 'call', chatId: doomed, entryId: 1, state: 'done', arguments: secret(2) });
      store.unsent.saveChips(doomed, [{ id: 'chip', name: secret(3), state: 'unread' }]);
      store.unsent.saveText(doomed, secret(4));
      const blob = await store.blobs.put(doomed, secret(5));
      store.filesOf(doomed).addTable({ name: 't', blob, format: 'json', outline: secret(6) });
      await runUpkeep(store);
      remove(doomed);
      await runUpkeep(store);
      expect(filesMatching(home, TRACE)).toEqual([]);
      expect(await store.search.find('kept message 299')).toHaveLength(others > 0 ? 1 : 0);
      expect(query(join(home, 'trefoil.db.daily'), 'SELECT count(*) FROM entries')).toEqual([others]);
    }
  },
);

test('writing during an erasure never fails, and the erasure is finished afterwards or at the next launch', async () => {
  const { home, path, store, say, chat, remove } = open();
  const kept = chat(3_000, (n) => `Kept message ${n} ${'and more '.repeat(300)}`);
  const doomed = chat(100, secret);
  const interrupt = vi.spyOn(store.upkeep, 'interrupt');
  remove(doomed);
  let written = 3_000;
  const write = () => {
    void store.upkeep.run();
    say(kept, `Meanwhile ${written++}`);
    return interrupt.mock.calls.length;
  };
  await expect.poll(write).toBeGreaterThan(0);
  expect(store.whole.find(doomed)).toBe('deleted');
  store.close();

  const next = openStore(home);
  next.purgeDeleted();
  await runUpkeep(next);
  expect(filesMatching(home, TRACE)).toEqual([]);
  expect(query(path, 'SELECT count(*) FROM entries')).toEqual([written]);
  expect(query(path, 'PRAGMA integrity_check')).toEqual(['ok']);
});

test('a deletion that an exit left undoable is final at the next launch', async () => {
  const app = harness();
  await app.start();
  await app.turn(secret(1));
  await app.core.organiser.delete(app.chatId);
  const next = harness();
  cpSync(app.home, next.home, { recursive: true });
  await (await next.start()).store.upkeep.run();
  expect(filesMatching(next.home, TRACE)).toEqual([]);
});

test('an erasure that fails says so once, and succeeds when the cause has gone', async () => {
  const logged = vi.spyOn(console, 'error').mockReturnValue(undefined);
  onTestFinished(() => logged.mockRestore());
  const { home, path, store, chat, remove } = open();
  const failures = [];
  store.upkeep.failed.on((error) => failures.push(error.message));
  remove(chat(5, secret));
  query(path, "CREATE TRIGGER full BEFORE DELETE ON entries BEGIN SELECT raise(ABORT, 'disk is full'); END");
  for (let tries = 0; tries < 2; tries++) await runUpkeep(store);
  expect(failures).toEqual(['disk is full']);
  query(path, 'DROP TRIGGER full');
  await runUpkeep(store);
  expect(filesMatching(home, TRACE)).toEqual([]);
});

test('the copy is renewed after a day, or when the database has doubled, and never from a damaged one', async () => {
  const { home, path, store, chat } = open();
  const copy = `${path}.daily`;
  const copied = async (current) => {
    await runUpkeep(current);
    return query(copy, 'SELECT count(*) FROM entries')[0];
  };
  const age = () => utimesSync(copy, 0, new Date(statSync(copy).mtimeMs - 90_000_000));
  chat(1, secret);
  expect(await copied(store)).toBe(1);
  chat(1, secret);
  expect(await copied(store)).toBe(1);
  age();
  expect(await copied(store)).toBe(2);
  chat(100, () => 'word '.repeat(1_500));
  expect(await copied(store)).toBe(102);

  store.close();
  zeroPage(path, 'entries', 'overflow');
  age();
  const next = openStore(home);
  expect(await copied(next)).toBe(102);
  expect(next.repairReport).toContain('Some messages came from the copy of');
  expect(query(path, 'SELECT count(*) FROM entries WHERE json_valid(body)')).toEqual([102]);
  expect(existsSync(`${path}.copying`)).toBe(false);
});

test('a deletion says that a damaged copy may hold the chat, and deleting that copy leaves no trace', async () => {
  const app = harness();
  await app.start();
  await app.turn(secret(1));
  await app.stop();
  zeroPage(join(app.home, 'trefoil.db'), 'remembered');
  const { store, organiser } = await app.start();
  await organiser.delete(app.chatId);
  expect(organiser.undoable).toContain('A damaged copy of the database may still hold it');
  organiser.keep();
  await runUpkeep(store);
  expect(filesMatching(app.home, TRACE)).toEqual([expect.stringContaining('.damaged-')]);
  store.deleteDamagedCopy(join(app.home, 'trefoil.db'));
  store.deleteDamagedCopy(store.damagedCopies[0].path);
  expect(filesMatching(app.home, TRACE)).toEqual([]);
  expect(readdirSync(app.home)).toContain('trefoil.db');
});
