import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '#shared/base/limits';
import { use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { filesystem, tool } from '../../../e2e/support/servers.ts';
import { treeOf } from '../../../e2e/support/trees.ts';
import { Renumbering } from '../../chat/archive/everything/renumber';
import { summarise } from './summary';

const CLEAN = { conflicts: [], refused: [] };
const write = (path, content) => use('mcp__files__write_file', { path, content });
const move = (source, destination) => use('mcp__files__move_file', { source, destination });

async function shop(files = {}) {
  const root = fs.realpathSync(temporaryFolder());
  const at = (name) => join(root, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  const app = harness();
  const shell = app.scripted({ tools: [tool('run', { does: { hang: true } })] });
  await app.start({ servers: { files: filesystem(root), shell: shell.config }, settings: BYPASS });
  const restore = (direction, { overwrite, paths, calls = app.calls() } = {}) =>
    app.core.undo.restore(
      { chatId: app.chatId, callIds: calls.map(({ id }) => id), direction, paths },
      overwrite,
    );
  const kept = () => Object.keys(treeOf(app.home)).filter((path) => /^undo.*[0-9a-f]{64}$/.test(path));
  return { app, root, at, shell, restore, kept, summary: () => summarise(app.calls()) };
}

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
  const [again] = (await restore('undo', { overwrite: [shown.token] })).conflicts;
  expect(await restore('undo', { overwrite: [again.token] })).toEqual(CLEAN);
  expect(fs.readFileSync(at('a'), 'utf8')).toBe('old');
  await restore('redo');
  expect(fs.readFileSync(at('a'), 'utf8')).toBe('mine again');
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
  await app.core.store.upkeep.run();
  expect(fs.readdirSync(join(app.home, 'undo'))).toEqual([]);
});
