import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { use } from './model/double.ts';
import { allowing, expect, test } from './support/app.ts';
import { isWindows } from './support/platform.ts';
import { electronFlags, isRunning, readLines, ROOT, tool } from './support/servers.ts';

const electron = createRequire(import.meta.url)('electron');
/** Root may write to anything, unless it gives up that capability. */
const UNPRIVILEGED =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];

test.skip(isWindows, 'These need file modes, process groups and a POSIX shell');

/** Runs the app until it exits. The system's error box cannot be driven, so it is noted and dismissed. */
async function runToExit(trefoil, home, env = {}) {
  const dismiss = trefoil.write(
    'dismiss.cjs',
    `const { app, dialog } = require('electron');
     dialog.showErrorBox = (title, text) => app.isReady() && console.log(title + ': ' + text);`,
  );
  const [command, ...args] = [...UNPRIVILEGED, electron, '-r', dismiss, ROOT, ...electronFlags];
  const app = spawn(command, args, {
    env: { ...process.env, HOME: trefoil.folder, TREFOIL_HOME: home, ...env },
  });
  trefoil.cleanups.push(() => app.kill('SIGKILL'));
  const output = { shown: '', printed: '' };
  app.stdout.on('data', (text) => (output.shown += text));
  app.stderr.on('data', (text) => (output.printed += text));
  const [code] = await once(app, 'close');
  return { code, shown: output.shown.trim(), printed: output.printed };
}

test('a data folder that cannot be used gives a message that names the cause, and exit code 1', async ({
  trefoil,
}) => {
  const at = (path) => resolve(trefoil.folder, path);
  for (const folder of ['all/profile', 'all/logs', 'parent', 'one/profile'])
    mkdirSync(at(folder), { recursive: true });
  trefoil.write('file', '');
  trefoil.write('db/trefoil.db', '', 0o400);
  for (const folder of ['all/profile', 'all/logs', 'all', 'parent', 'one/profile']) {
    chmodSync(at(folder), 0o500);
    trefoil.cleanups.push(() => chmodSync(at(folder), 0o700));
  }
  for (const [home, cause, env] of [
    ['all', `${at('all/profile')}: permission is denied`],
    ['parent/new', `${at('parent/new')}: permission is denied`],
    ['one', `${at('one/profile')}: permission is denied`],
    ['db', `${at('db/trefoil.db')}: permission is denied`],
    ['file', `${at('file')}: it is a file`],
    ...(process.platform === 'linux'
      ? [
          ['fine', 'cannot make its lock', { TMPDIR: at('parent') }],
          ['/proc/none/home', '/proc/none/home: no folder can be made'],
        ]
      : []),
  ]) {
    const message = expect.stringContaining(cause);
    expect(await runToExit(trefoil, at(home), env)).toEqual({ code: 1, shown: message, printed: message });
  }
});

test('a second instance hands over quietly, and the launch after a kill ends servers and hooks', async ({
  trefoil,
  model,
}) => {
  const ask = {
    message: 'Name?',
    requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
  };
  const stays = trefoil.scripted({
    tools: [tool('ask', { does: { ask } })],
    stubbornChild: true,
    outlivesInput: true,
  });
  const leavesChild = trefoil.scripted({ stubbornChild: true });
  const hookPids = join(trefoil.folder, 'hook-pids');
  const hook = { type: 'command', command: `sleep 600 & echo $! >> '${hookPids}'; wait` };
  await trefoil.launch({
    servers: { stays: stays.config, leavesChild: leavesChild.config },
    settings: { ...allowing('stays'), hooks: { Elicitation: [{ hooks: [hook] }] } },
  });
  model.script(use('mcp__stays__ask'));
  await trefoil.send('Go');
  await expect.poll(() => readLines(hookPids)).toHaveLength(1);
  const [first] = stays.starts();
  const leftovers = [
    first.started,
    first.child,
    leavesChild.starts()[0].child,
    Number(readLines(hookPids)[0]),
  ];
  trefoil.cleanups.push(() => leftovers.filter(isRunning).forEach((pid) => process.kill(pid, 'SIGKILL')));

  await trefoil.inMain(({ app }) => void app.once('second-instance', () => (globalThis.handedOver = true)));
  expect(await runToExit(trefoil, trefoil.home)).toMatchObject({ code: 0, shown: '' });
  await expect.poll(() => trefoil.inMain(() => globalThis.handedOver)).toBe(true);

  await trefoil.kill();
  await expect.poll(() => isRunning(leavesChild.starts()[0].started)).toBe(false);
  expect(leftovers.filter(isRunning)).toEqual(leftovers);

  await trefoil.launch();
  await expect.poll(() => leftovers.filter(isRunning)).toEqual([]);
  expect(isRunning(stays.starts()[1].started)).toBe(true);
});
