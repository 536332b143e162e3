import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { use } from '../model/double.ts';
import { BYPASS, harness, temporaryFolder } from './core.ts';
import { filesystem, tool } from './servers.ts';
import { treeOf } from './trees.ts';
import { summarise } from '../../electron/tools/changes/summary';

export const CLEAN = { conflicts: [], refused: [] };
export const write = (path, content) => use('mcp__files__write_file', { path, content });
export const move = (source, destination) => use('mcp__files__move_file', { source, destination });

export async function shop(files = {}) {
  const root = fs.realpathSync(temporaryFolder());
  const at = (name) => join(root, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  const app = harness();
  const shell = app.scripted({ tools: [tool('run', { does: { hang: true } })] });
  await app.start({ servers: { files: filesystem(root), shell: shell.config }, settings: BYPASS });
  const restore = (direction, { settlement, paths, calls = app.calls() } = {}) =>
    app.core.undo.restore(
      { chatId: app.chatId, callIds: calls.map(({ id }) => id), direction, paths },
      settlement,
    );
  const kept = () => Object.keys(treeOf(app.home)).filter((path) => /^undo.*[0-9a-f]{64}$/.test(path));
  return { app, root, at, shell, restore, kept, summary: () => summarise(app.calls()) };
}
