import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { BYPASS, Harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { filesystem } from '../../../e2e/support/servers.ts';
import { treeOf } from '../../../e2e/support/trees.ts';

const SEED = 2027;
const RUNS = 60;
const file = fc.constantFrom('a', 'b', 'c', 'src/a', 'src/b', 'lib/a', 'link');
const folder = fc.constantFrom('src', 'lib', 'lib/deep');
const content = fc.nat(99).map((n) => `line ${n}\n`);
const call = (tool, args) => fc.record({ tool: fc.constant(tool), args: fc.record(args) });
const anyCall = fc.oneof(
  call('write_file', { path: file, content }),
  call('edit_file', { path: file, edits: content.map((newText) => [{ oldText: 'line', newText }]) }),
  call('move_file', { source: file, destination: file }),
  call('move_file', { source: folder, destination: folder }),
  call('create_directory', { path: folder }),
);
const step = fc.oneof(
  { weight: 8, arbitrary: anyCall },
  { weight: 1, arbitrary: fc.record({ killed: anyCall, when: fc.constantFrom('before', 'after') }) },
  {
    weight: 2,
    arbitrary: fc.record({ outside: fc.constantFrom('write', 'remove', 'chmod'), file, content }),
  },
);

function plant(root) {
  fs.mkdirSync(join(root, 'src'), { mode: 0o750 });
  fs.writeFileSync(join(root, 'a'), 'line a\r\n', { mode: 0o755 });
  fs.writeFileSync(join(root, 'b'), Buffer.from([0xff, 0, 0xfe]), { mode: 0o600 });
  fs.writeFileSync(join(root, 'src/a'), 'line src\n');
  fs.symlinkSync('a', join(root, 'link'));
}

function changeOutside(root, { outside, file: name, content: text }) {
  const path = join(root, name);
  if (!fs.existsSync(join(path, '..'))) return;
  if (outside === 'write') fs.writeFileSync(path, `outside ${text}`);
  else if (outside === 'remove') fs.rmSync(path, { force: true });
  else if (fs.existsSync(path)) fs.chmodSync(path, 0o640);
}

const run = (app, { tool, args }) => app.core.conversation.runTool(app.chatId, 'files', tool, args);

/** Launches again from the data folder as it was in the middle of a call, which is all that a kill leaves. */
async function killDuring(app, { killed, when }) {
  const left = temporaryFolder();
  const connection = app.core.servers.get('files');
  const callTool = connection.callTool.bind(connection);
  vi.spyOn(connection, 'callTool').mockImplementation(async (...args) => {
    if (when === 'after') await callTool(...args);
    fs.cpSync(app.home, left, { recursive: true });
    throw new Error('Killed.');
  });
  await run(app, killed);
  await app.stop();
  fs.rmSync(app.home, { recursive: true });
  fs.cpSync(left, app.home, { recursive: true });
  await app.start();
  await app.core.recorder.recovered;
  expect(app.calls().some(({ state }) => state === 'unknown')).toBe(true);
}

const differing = (a, b) => Object.keys({ ...a, ...b }).filter((path) => a[path] !== b[path]);

test('undo restores the tree or says why not, and redo takes that back', { timeout: 300_000 }, async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 4, maxLength: 14, size: 'max' }),
    async (steps) => {
      const root = fs.realpathSync(temporaryFolder());
      plant(root);
      const app = new Harness();
      try {
        await app.start({ servers: { files: filesystem(root) }, settings: BYPASS });
        // By path: what it held before a call first changed it, and what the last such call left.
        const [original, left] = [new Map(), new Map()];
        const touchedOutside = new Set();
        for (const one of steps) {
          const before = treeOf(root);
          if (one.outside) changeOutside(root, one);
          else await (one.killed ? killDuring(app, one) : run(app, one));
          const after = treeOf(root);
          for (const path of differing(before, after)) {
            if (one.outside) touchedOutside.add(path);
            else {
              if (!original.has(path)) original.set(path, before[path]);
              left.set(path, after[path]);
            }
          }
        }

        const found = treeOf(root);
        const selection = { chatId: app.chatId, callIds: app.calls().map(({ id }) => id) };
        const restore = (direction, overwrite) =>
          app.core.undo.restore({ ...selection, direction }, overwrite);
        const names = (list) => list.map(({ path }) => path.slice(root.length + 1));
        const first = await restore('undo');
        if (first.conflicts.length > 0) expect(treeOf(root)).toEqual(found);
        const tokens = first.conflicts.map(({ token }) => token);
        const { refused, conflicts } = tokens.length > 0 ? await restore('undo', tokens) : first;
        expect(conflicts).toEqual([]);
        if (touchedOutside.size === 0) expect(refused).toEqual([]);

        const undone = treeOf(root);
        for (const path of differing(found, undone)) {
          // A folder that was removed by hand is made again for the files that go in it.
          if (!original.has(path)) expect(undone[path], path).toMatch(/^folder/);
          else if (found[path] !== left.get(path)) expect(names(first.conflicts)).toContain(path);
        }
        for (const [path, held] of original)
          if (held !== left.get(path) && !names(refused).includes(path))
            expect(undone[path], path).toBe(held);

        expect(await restore('redo')).toEqual({ conflicts: [], refused: [] });
        // Where a change had already been reversed by hand, redo makes it again.
        const reversed = [...left].filter(
          ([path, held]) => held !== original.get(path) && found[path] === original.get(path),
        );
        expect(treeOf(root)).toEqual({ ...found, ...Object.fromEntries(reversed) });
      } finally {
        await app.dispose();
      }
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});
