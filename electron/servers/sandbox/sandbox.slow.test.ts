import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { launchIdentity } from '../config/identity';
import { interpretServer } from '../config/server-config';

const ERRANDS = resolve('e2e/servers/errands.mjs');
const errands = (sandbox, more) => ({ command: 'node', args: [ERRANDS], sandbox, ...more });

function put(path, text = 'text') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

function setUp() {
  const app = harness();
  const home = join(temporaryFolder(), "Zoë's home");
  mkdirSync(home);
  const start = async (servers, env) => {
    await app.start({ servers, env: { HOME: home, ...env } });
    return app.core.servers.find('s')?.status;
  };
  const call = async (name, args, server = 's') => {
    const connection = app.core.servers.running(server);
    const tool = connection.catalog.tools.find((one) => one.name === name);
    const { content } = await connection.callTool(tool, args, { signal: AbortSignal.timeout(20_000) });
    return content[0].text;
  };
  return { app, home, start, call };
}

async function site() {
  const server = createServer((_request, reply) => reply.end('hello')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

test('a server reaches its folders, and neither the rest of home nor the data', async () => {
  const { app, home, start, call } = setUp();
  const [shop, notes, diary] = ['my shop/a', 'notes/a', 'diary'].map((name) => put(join(home, name)));
  const outside = put(join(temporaryFolder(), 'a'));
  const env = { 'ODD.NAME': `it's "$HOME"` };
  const status = await start({ s: errands({ write: [dirname(shop)], read: [dirname(notes)] }, { env }) });
  expect(status).toMatchObject({ state: 'ready' });
  expect([await call('write', { path: shop }), readFileSync(shop, 'utf8')]).toEqual(['done', 'written']);
  expect(await call('read', { path: notes })).toBe('text');
  expect(await call('variable', { name: 'ODD.NAME' })).toBe(env['ODD.NAME']);
  const config = join(app.home, 'mcp.json');
  for (const path of [diary, config]) expect(await call('read', { path })).toMatch(/^failed/);
  for (const path of [notes, diary, config, outside])
    expect(await call('write', { path })).toMatch(/^failed/);
});

test('the data stays closed inside a folder that is open', async () => {
  const { app, start, call } = setUp();
  app.home = join(app.home, 'data');
  const beside = put(join(dirname(app.home), 'beside'));
  mkdirSync(app.home);
  expect(await start({ s: errands({ write: [dirname(app.home)] }) })).toMatchObject({ state: 'ready' });
  expect(await call('write', { path: beside })).toBe('done');
  for (const tool of ['read', 'write'])
    expect(await call(tool, { path: join(app.home, 'mcp.json') })).toMatch(/^failed/);
});

test('each server has its own hosts, and a blocked one can be allowed', async () => {
  const { app, start, call } = setUp();
  const host = await site();
  const url = `http://${host}/`;
  await start({ s: errands({}), other: errands({ hosts: [host] }) });
  expect([await call('fetch', { url }), await call('fetch', { url }, 'other')]).toEqual([
    'HTTP 403',
    'hello',
  ]);
  expect(await call('fetch', { url, direct: true })).not.toBe('hello');
  await expect.poll(() => app.core.sandboxes.blocked('s')).toEqual([host]);
  app.core.editor.sandbox('s', { hosts: [host] });
  await app.settled();
  expect([await call('fetch', { url }), app.core.sandboxes.blocked('s')]).toEqual(['hello', []]);
  await app.core.editor.remove('s');
  await expect.poll(() => existsSync(app.core.sandboxes.folderOf('s'))).toBe(false);
});

test('shared folders and paths in env are offered until they are opened or declined', async () => {
  const { app, home, start, call } = setUp();
  const [shop, notes, key] = ['shop/a', 'notes/a', 'key.pem'].map((name) => put(join(home, name)));
  const env = {
    MEMORY: join(home, 'notes/new.json'),
    KEY_FILE: '${HOME}/key.pem',
    DATA: app.home,
    WORD: 'a',
  };
  await start({ s: errands({}, { env }) });
  const { editor, sandboxes, pathsToOpen } = app.core;
  editor.shareFolders('s', [dirname(shop)], true);
  expect(await pathsToOpen('s')).toEqual([
    { path: dirname(shop), isReadable: false },
    { path: dirname(notes), variable: 'MEMORY', isReadable: false },
    { path: key, variable: 'KEY_FILE', isReadable: false },
  ]);
  editor.sandbox('s', { write: [dirname(shop), dirname(notes)] });
  sandboxes.keepClosed('s', [key], true);
  await app.settled();
  expect(await call('write', { path: env.MEMORY })).toBe('done');
  editor.accept((await editor.proposePaste(editor.textOf('s'), 's', 't')).id, ['t']);
  expect(await pathsToOpen('t')).toEqual([]);

  const pasted = { command: 'node', args: [ERRANDS], env: { ...env, KEY_FILE: key, LOG: `${shop}.log` } };
  const { servers } = await editor.proposePaste(JSON.stringify(pasted));
  expect(servers[0].sandbox.limits).toEqual({ read: [env.MEMORY, key], write: [dirname(shop)], hosts: [] });
});

test('on macOS, a server with no cwd starts in its own folder', async () => {
  const { app, start, call } = setUp();
  await start({ s: errands({}) });
  // The sandbox itself is set up in another process, which stays on this system.
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  onTestFinished(() => platform.mockRestore());
  app.core.servers.get('s').start();
  await app.settled();
  expect(await call('write', { path: 'here' })).toBe('done');
  expect(existsSync(join(app.core.sandboxes.folderOf('s'), 'scratch/here'))).toBe(true);
});

test('a runtime under home runs a bundle inside the data', async () => {
  const { app, home, start, call } = setUp();
  const runtime = join(home, '.nvm/versions/node/v1');
  put(join(runtime, 'lib/run'), `#!/bin/sh\nexec '${which.sync('node')}' "$@"`);
  mkdirSync(join(runtime, 'bin'));
  symlinkSync('../lib/run', join(runtime, 'bin/runner'));
  const manifest = put(join(app.home, 'bundles/one/manifest.json'));
  const script = join(app.home, 'bundles/one/server/index.mjs');
  cpSync(ERRANDS, script);
  const status = await start(
    { s: { command: 'runner', args: [script], sandbox: {} } },
    { PATH: `${runtime}/bin:${process.env.PATH}` },
  );
  expect(status).toMatchObject({ state: 'ready' });
  expect(await call('read', { path: manifest })).toBe('text');
  expect(await call('read', { path: put(join(app.home, 'bundles/two/manifest.json')) })).toMatch(/^failed/);
});

test('npx installs into a cache of the server’s own', async () => {
  const { app, home, start } = setUp();
  const folder = temporaryFolder();
  put(join(folder, 'package.json'), JSON.stringify({ name: 'errands', version: '1.0.0', bin: 'bin.mjs' }));
  put(join(folder, 'bin.mjs'), `#!/usr/bin/env node\n${readFileSync(ERRANDS, 'utf8')}`);
  execFileSync('npm', ['pack', '--offline', '--silent'], { cwd: folder });
  const args = ['-y', '--offline', `--package=${folder}/errands-1.0.0.tgz`, 'errands'];
  expect(await start({ s: { command: 'npx', args, sandbox: {} } })).toMatchObject({ state: 'ready' });
  expect(
    [join(app.core.sandboxes.folderOf('s'), 'scratch/npm/_npx'), join(home, '.npm')].map(existsSync),
  ).toEqual([true, false]);
});

test('server-filesystem works inside the sandbox that is offered for it', async () => {
  const { app, home, start, call } = setUp();
  const shop = dirname(put(join(home, 'shop/a')));
  await start({ other: errands() });
  const args = [resolve('node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'), shop];
  const { id, servers } = await app.core.editor.proposePaste(JSON.stringify({ command: 'node', args }));
  expect(servers[0].sandbox.limits).toEqual({ read: [], write: [shop], hosts: [] });
  app.core.editor.accept(id, ['s'], { sandboxes: [servers[0].sandbox.limits] });
  await app.settled();
  expect(app.core.servers.get('s').config.launch.sandbox.write).toEqual([shop]);
  await call('write_file', { path: join(shop, 'b'), content: 'new' });
  expect(readFileSync(join(shop, 'b'), 'utf8')).toBe('new');
});

test.each([
  [errands({ writes: [] }), /only "read", "write" and "hosts"/],
  [errands('yes'), /"sandbox" must be an object/],
  [errands({ hosts: ['*'] }), /must have a host such as/],
  [errands({ write: ['shop'] }), /not a full path/],
  [errands({ read: ['/no/such/folder'] }), /does not exist/],
  [{ command: 'docker', args: ['run', 'image'], sandbox: {} }, /container runs outside/],
  [{ command: 'no-such-program', sandbox: {} }, /not found/],
])('%j does not start', async (entry, reason) => {
  expect((await setUp().start({ s: entry })).reason).toMatch(reason);
});

test.runIf(process.platform === 'linux')('without its programs, it says what to install', async () => {
  const { home, start } = setUp();
  const { reason } = await start({ s: errands({}, { command: which.sync('node') }) }, { PATH: home });
  expect(reason).toContain('apt install bubblewrap socat ripgrep');
});

test('only an entry with a sandbox has it in its identity, and a remote one says that it has no effect', () => {
  const identity = (sandbox) => launchIdentity(interpretServer('s', errands(sandbox)).launch);
  expect(identity(undefined)).not.toHaveProperty('sandbox');
  expect(identity({ hosts: ['example.com'] })).not.toEqual(identity({}));
  expect(interpretServer('s', { url: 'http://127.0.0.1/', sandbox: {} }).notes[0]).toMatch(/no effect/);
});
