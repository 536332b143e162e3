import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, StatementSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { summariseChip } from '#shared/content/content';
import { harness } from '../../e2e/support/core.ts';

const FILE_CHARS = 5_000;

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

function attachFiles(app, count) {
  for (let n = 0; n < count; n++) {
    const path = join(app.home, `${n}.txt`);
    writeFileSync(path, `File ${n} `.padEnd(FILE_CHARS, 'lorem '));
    app.core.drafts.attach(app.chatId, { kind: 'file', path });
  }
  return expect
    .poll(() => app.core.drafts.chips(app.chatId).map(({ state }) => state))
    .toEqual(Array(count).fill('ready'));
}

function database(app) {
  const sqlite = new DatabaseSync(join(app.home, 'trefoil.db'));
  onTestFinished(() => sqlite.close());
  return sqlite;
}

test('attaching, typing and sending cost no more than the files themselves', async () => {
  const app = harness();
  const { drafts } = await app.start();
  const [run, parse] = [spyOn(StatementSync.prototype, 'run'), spyOn(JSON, 'parse')];
  /** Characters written to SQLite or parsed, as a multiple of the size of all the files. */
  const costOf = async (work) => {
    for (const spy of [run, parse]) spy.mockClear();
    await work();
    return [run, parse].flatMap(({ mock }) => mock.calls.flat()).join('').length / (100 * FILE_CHARS);
  };
  expect(await costOf(() => attachFiles(app, 100))).toBeLessThan(4);
  expect(await costOf(() => drafts.saveText(app.chatId, 'Compare them'))).toBeLessThan(0.01);
  expect(JSON.stringify(drafts.chips(app.chatId).map(summariseChip))).not.toContain('lorem');
  expect(await costOf(() => app.send('Compare them'))).toBeLessThan(10);
  await app.idle();
  expect(app.path()[0].attachments).toHaveLength(100);
  expect(database(app).prepare("SELECT key FROM remembered WHERE topic LIKE 'chips/%'").all()).toEqual([]);
});

test('chips outlive a restart in their order, whether in the draft or in a message that was waiting', async () => {
  const app = harness();
  const { drafts } = await app.start();
  await attachFiles(app, 3);
  drafts.remove(app.chatId, drafts.chips(app.chatId)[1].id);
  const chips = drafts.chips(app.chatId);
  expect((await app.start()).drafts.chips(app.chatId)).toEqual(chips);
  app.core.store.unsent.moveOut(app.chatId, 'Waiting');
  await app.start();
  expect((await app.start()).drafts.chips(app.chatId)).toEqual(chips);
  expect(app.core.drafts.partsOf(app.chatId, chips[1].attachment.id)[0].text).toContain('File 2');
});

test('a read that cannot be saved is ready all the same, and is saved with the next change', async () => {
  spyOn(console, 'error').mockReturnValue(undefined);
  const app = harness();
  const { drafts } = await app.start();
  const sqlite = database(app);
  const attached = attachFiles(app, 1);
  sqlite.exec("CREATE TRIGGER full BEFORE INSERT ON chips BEGIN SELECT raise(ABORT, 'disk is full'); END");
  await attached;
  sqlite.exec('DROP TRIGGER full');
  drafts.saveText(app.chatId, 'Typed');
  expect((await app.start()).drafts.chips(app.chatId)).toMatchObject([{ state: 'ready' }]);
});
