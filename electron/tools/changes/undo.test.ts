import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '#shared/base/limits';
import { use } from '../../../e2e/model/double.ts';
import { runUpkeep } from '../../../e2e/support/core.ts';
import { CLEAN, move, shop, write } from '../../../e2e/support/shop.ts';
import { treeOf } from '../../../e2e/support/trees.ts';
import { Renumbering } from '../../chat/archive/everything/renumber';
import { inOrder } from './histories';

test('writes, moves and new folders are undone after a restart, and redone', async () => {
  const { app, root, at, restore, summary } = await shop({
    'run.sh': Buffer.from([0xff, 0]),
    'src/a': 'a\n',
  });
  fs.chmodSync(at('run.sh'), 0o751);
  const before = treeOf(root);
  const deep = use('mcp__files__create_directory', { path: 'x/y' });
  await app.turn('Go', write('run.sh', 'new'), move('src', at('lib')), deep, write('x/y/z', 'z\n'), 'Done.');
  const after = treeOf(root);
  expect(
    summary()
      .files.map(({ what }) => what)
      .join(),
  ).toBe('moved,moved,edited,created,created,created');
  expect(summary().uncovered).toEqual([]);
  await app.start();
  expect(await restore('undo')).toEqual(CLEAN);
  expect(treeOf(root)).toEqual(before);
  expect(await restore('redo')).toEqual(CLEAN);
  expect(treeOf(root)).toEqual(after);
});

test('the copies outlast a launch without the database', async () => {
  const { app, at, restore } = await shop({ a: 'precious' });
  await app.turn('Go', write('a', 'new'), 'Done.');
  const [database, calls] = [join(app.home, 'trefoil.db'), app.calls()];
  await app.stop();
  fs.renameSync(database, `${database}.away`);
  await app.start();
  // It waits for the launch's look at the copies.
  await restore('undo', { calls });
  await app.stop();
  fs.renameSync(`${database}.away`, database);
  await app.start();
  expect(await restore('undo')).toEqual(CLEAN);
  expect(fs.readFileSync(at('a'), 'utf8')).toBe('precious');
});

test('one file is undone alone, and Claude is told once, without its content', async () => {
  const { app, at, restore } = await shop({ a: 'quince', b: 'b' });
  await app.turn('Go', write('a', '1'), write('b', '2'), 'Done.');
  await restore('undo', { paths: [at('a')] });
  expect(fs.readFileSync(at('b'), 'utf8')).toBe('2');
  await app.turn('And?', 'Noted.');
  await app.turn('And?', 'Nothing.');
  const sent = JSON.stringify(app.model.last.messages);
  expect(sent.match(/The user undid/g)).toHaveLength(1);
  expect(sent).not.toContain('quince');
});

test('later work is overwritten only as it was shown, and redo brings it back', async () => {
  const { app, at, restore } = await shop({ a: 'old' });
  await app.turn('Go', write('a', 'new'), 'Done.');
  fs.writeFileSync(at('a'), 'mine');
  const [shown] = (await restore('undo')).conflicts;
  expect(shown.lines.map(({ text }) => text)).toEqual(['mine', 'old']);
  fs.writeFileSync(at('a'), 'mine again');
  const [again] = (await restore('undo', { settlement: [shown.token] })).conflicts;
  expect(await restore('undo', { settlement: [again.token] })).toEqual(CLEAN);
  expect(fs.readFileSync(at('a'), 'utf8')).toBe('old');
  await restore('redo');
  expect(fs.readFileSync(at('a'), 'utf8')).toBe('mine again');
});

/** One reply changes the first line of a file, and then its last. */
async function editedTwice() {
  const { app, at, restore, summary } = await shop({ a: 'a\nb\nc\n' });
  await app.turn('Go', write('a', 'A\nb\nc\n'), write('a', 'A\nb\nC\n'), 'Done.');
  const [first, second] = app.calls().map((call) => [call]);
  const state = () => ({
    text: fs.readFileSync(at('a'), 'utf8').replaceAll('\n', ''),
    undone: summary().calls.map(({ undone }) => undone),
  });
  return { at, restore, first, second, state };
}

test('a redo leaves undone the edit that was undone by itself', async () => {
  const { restore, second, state } = await editedTwice();
  await restore('undo', { calls: second });
  await restore('undo');
  await restore('redo');
  expect(state()).toEqual({ text: 'Abc', undone: [false, true] });
});

test('the earlier of two edits is undone alone, and redone', async () => {
  const { restore, first, state } = await editedTwice();
  const [{ reason, mergedLines }] = (await restore('undo', { calls: first })).conflicts;
  expect(reason).toBe('Another call changed it too.');
  expect(mergedLines.filter(({ change }) => change !== 'same').map(({ text }) => text)).toEqual(['A', 'a']);
  expect(await restore('undo', { calls: first, settlement: 'merge' })).toEqual(CLEAN);
  expect(state()).toEqual({ text: 'abC', undone: [true, false] });
  await restore('redo', { calls: first, settlement: 'merge' });
  expect(state()).toEqual({ text: 'AbC', undone: [false, false] });
});

test('overwriting a later call’s edit undoes that call too', async () => {
  const { restore, first, state } = await editedTwice();
  const [{ token }] = (await restore('undo', { calls: first })).conflicts;
  await restore('undo', { calls: first, settlement: [token] });
  expect(state()).toEqual({ text: 'abc', undone: [true, true] });
  expect(await restore('redo')).toEqual(CLEAN);
  expect(state()).toEqual({ text: 'AbC', undone: [false, false] });
});

test('undoing the later edit does not bring back the earlier one', async () => {
  const { restore, first, second, state } = await editedTwice();
  await restore('undo', { calls: first, settlement: 'merge' });
  await restore('undo', { calls: second, settlement: 'merge' });
  expect(state()).toEqual({ text: 'abc', undone: [true, true] });
});

test('nor does overwriting the later edit', async () => {
  const { at, restore, first, second, state } = await editedTwice();
  await restore('undo', { calls: first, settlement: 'merge' });
  fs.appendFileSync(at('a'), 'mine\n');
  const [{ token }] = (await restore('undo', { calls: second })).conflicts;
  await restore('undo', { calls: second, settlement: [token] });
  expect(state()).toEqual({ text: 'abc', undone: [true, true] });
  await restore('redo');
  expect(state()).toEqual({ text: 'abCmine', undone: [true, false] });
});

test('in any order of undos and redos, the file holds the edits that are on record, and loses no other in silence', async () => {
  const { app, at, restore } = await shop({ a: '' });
  const move = fc.record({ call: fc.nat(2), how: fc.constantFrom('merge', 'overwrite', 'by hand') });
  for (const moves of fc.sample(fc.array(move, { minLength: 10, maxLength: 10 }), {
    seed: 29,
    numRuns: 25,
  })) {
    app.chatId = app.core.projectChats.newChat();
    fs.writeFileSync(at('a'), 'a\nb\nc\nd\n');
    await app.turn(
      'Go',
      ...['A\nb\nc', 'A\nB\nc', 'A\nB\nC'].map((text) => write('a', `${text}\nd\n`)),
      'Done.',
    );
    const text = () => fs.readFileSync(at('a'), 'utf8');
    const isUndone = ({ changes }) => changes[0].undoneAt !== undefined;
    const ordered = () => inOrder(app.calls());
    for (const { call, how } of moves) {
      if (how === 'by hand') {
        fs.appendFileSync(at('a'), 'mine\n');
        continue;
      }
      const [before, calls] = [text(), [ordered()[call]]];
      const direction = isUndone(calls[0]) ? 'redo' : 'undo';
      const [conflict] = (await restore(direction, { calls })).conflicts;
      if (conflict) await restore(direction, { calls, settlement: how === 'merge' ? how : [conflict.token] });
      const story = JSON.stringify({ moves, before, now: text() });
      expect(
        text()
          .split('\n')
          .slice(0, 3)
          .map((line) => line >= 'a'),
        story,
      ).toEqual(ordered().map(isUndone));
      if (!conflict || how === 'merge') expect(text().length, story).toBeGreaterThanOrEqual(before.length);
    }
  }
});

test('a redo brings back the edit by hand that its undo overwrote, with the later call’s', async () => {
  const { at, restore, first, state } = await editedTwice();
  fs.appendFileSync(at('a'), 'mine');
  const [{ token }] = (await restore('undo', { calls: first })).conflicts;
  await restore('undo', { calls: first, settlement: [token] });
  expect(await restore('redo', { calls: first })).toEqual(CLEAN);
  expect(state()).toEqual({ text: 'AbCmine', undone: [false, false] });
});

test('an edit by hand in other lines can be kept, and one in the same lines is left alone', async () => {
  const { app, at, restore } = await shop({ a: '1\r\n2\r\n', b: '1\n' });
  await app.turn('Go', write('a', 'one\r\n2\r\n'), write('b', 'one\n'), 'Done.');
  fs.appendFileSync(at('a'), 'mine\r\n');
  fs.writeFileSync(at('b'), 'mine\n');
  await restore('undo', { settlement: 'merge' });
  expect(fs.readFileSync(at('a'), 'utf8')).toBe('1\r\n2\r\nmine\r\n');
  expect(fs.readFileSync(at('b'), 'utf8')).toBe('mine\n');
});

test('a folder that has become a link is not followed', async () => {
  const { app, at, restore } = await shop({ 'src/a': 'old', 'other/a': 'new' });
  await app.turn('Go', write('src/a', 'new'), 'Done.');
  fs.rmSync(at('src'), { recursive: true });
  fs.symlinkSync(at('other'), at('src'));
  expect((await restore('undo')).refused[0].reason).toMatch(/now a link/);
  expect(fs.readFileSync(at('other/a'), 'utf8')).toBe('new');
});

test('what is over the limits is named, and can still be moved back', async () => {
  const large = Buffer.alloc(LIMITS.undoFileBytes + 1);
  const many = Array.from({ length: LIMITS.undoFiles + 1 }, (_, n) => [`many/${n}`, '']);
  const { app, root, at, restore, summary } = await shop({ a: large, b: large, ...Object.fromEntries(many) });
  await app.turn('Go', write('a', 'small'), move('b', 'c'), move('many', 'lots'), 'Done.');
  expect(summary().files.map(({ obstacle }) => obstacle)).toEqual([
    expect.stringMatching(/25 MB/),
    undefined,
    undefined,
  ]);
  expect((await restore('undo')).refused.map(({ path }) => path)).toEqual([at('a')]);
  expect(fs.readdirSync(root)).toEqual(['a', 'b', 'many']);
  expect(await restore('redo')).toEqual(CLEAN);
  expect(fs.readdirSync(root)).toEqual(['a', 'c', 'lots']);
});

test('a cancelled command keeps only what changed, and is not claimed as undone', async () => {
  const { app, root, at, shell, kept, summary } = await shop({ a: 'a', b: 'b' });
  await app.send('Go', use('mcp__shell__run', { command: 'make', cwd: root }), 'Done.');
  await expect.poll(shell.calls).toEqual(['run']);
  expect(kept()).toHaveLength(2);
  fs.rmSync(at('a'));
  app.core.runner.cancel(app.calls()[0].id);
  await app.idle();
  expect(summary()).toMatchObject({ files: [{ path: at('a'), what: 'deleted' }], uncovered: ['run'] });
  await (
    await app.start()
  ).recorder.recovered;
  expect(kept()).toHaveLength(1);
});

test('copies go after 30 days, and with their chat, and an import claims none', async () => {
  const { app, restore, kept } = await shop({ a: 'a' });
  await app.turn('Go', write('a', '1'), 'Done.');
  expect(new Renumbering(app.chatId, app.chatId).call(app.calls()[0], 1).changes).toBeUndefined();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 31 * 86_400_000);
  onTestFinished(() => clock.mockRestore());
  await app.core.recorder.sweep();
  expect(kept()).toEqual([]);
  expect((await restore('undo')).refused[0].reason).toMatch(/30 days/);
  clock.mockRestore();

  await app.turn('Again', write('a', '2'), 'Done.');
  expect(kept()).toHaveLength(2);
  await app.core.organiser.delete(app.chatId);
  app.core.organiser.keep();
  await runUpkeep(app.core.store);
  expect(fs.readdirSync(join(app.home, 'undo'))).toEqual([]);
});
