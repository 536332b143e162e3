import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLEAN, move, shop, write } from '../../../e2e/support/shop.ts';
import { treeOf } from '../../../e2e/support/trees.ts';

test('a moved folder goes back with its files, and a skipped move leaves no second copy', async () => {
  const { app, root, at, restore } = await shop({ 'src/a': 'a', b: 'b' });
  await app.turn('Go', move('src', at('lib')), move('b', at('c')), 'Done.');
  expect(await restore('undo', { paths: [at('lib'), at('src')] })).toEqual(CLEAN);
  fs.appendFileSync(at('c'), ' and mine');
  await restore('undo', { settlement: 'skip' });
  expect(fs.readdirSync(root, { recursive: true }).sort()).toEqual(['c', 'src', join('src', 'a')]);
});

test.each([
  ['moved and then edited', (at) => [move('a', at('z')), write('z', 'one\nthree\n')]],
  ['edited and then moved', (at) => [write('a', 'one\nthree\n'), move('a', at('z'))]],
  ['edited between two moves', (at) => [move('a', at('m')), write('m', 'one\nthree\n'), move('m', at('z'))]],
])('a file that was %s is one row, whose ends go back together', async (_, steps) => {
  const { app, root, at, restore, summary } = await shop({ a: 'one\ntwo\n' });
  const before = treeOf(root);
  await app.turn('Go', ...steps(at), 'Done.');
  expect(summary().files).toMatchObject([
    { path: at('z'), what: 'moved', movedFrom: at('a'), added: 1, removed: 1 },
  ]);
  const selection = { chatId: app.chatId, callIds: app.calls().map(({ id }) => id), direction: 'undo' };
  expect(JSON.stringify(await app.core.undo.compare(selection, at('z'), at('a')))).toMatch(/two.*three/);
  const [{ paths }] = summary().files;
  fs.writeFileSync(at('a'), 'mine');
  await restore('undo', { paths, settlement: 'skip' });
  expect(fs.readdirSync(root).sort()).toEqual(['a', 'z']);
  fs.rmSync(at('a'));
  expect(await restore('undo', { paths })).toEqual(CLEAN);
  expect(treeOf(root)).toEqual(before);
  expect(summary().files).toMatchObject([{ path: at('z'), undone: true }]);
});

test.each([
  ['another file', (at) => [move('b', at('c')), move('a', at('b'))], { b: 'a', c: 'b' }],
  ['a new file', (at) => [move('b', at('c')), write('b', 'new')], { c: 'b' }],
  [
    'a swap',
    (at) => [move('a', at('t')), move('b', at('a')), move('t', at('b')), write('a', 'new')],
    { a: 'b', b: 'a' },
  ],
])('no row’s undo or redo loses a moved file whose name was taken by %s', async (_, steps, origins) => {
  const { app, root, at, restore, summary } = await shop({ a: 'first', b: 'second' });
  const before = treeOf(root);
  await app.turn('Go', ...steps(at), 'Done.');
  const [after, { files }] = [treeOf(root), summary()];
  expect(files.flatMap(({ path, movedFrom }) => (movedFrom ? [[path, movedFrom]] : []))).toEqual(
    Object.entries(origins).map((ends) => ends.map(at)),
  );
  for (const { paths } of files) {
    expect(await restore('undo', { paths })).toEqual(CLEAN);
    expect(treeOf(root)).toEqual(before);
    expect(await restore('redo', { paths })).toEqual(CLEAN);
    expect(treeOf(root)).toEqual(after);
  }
});
