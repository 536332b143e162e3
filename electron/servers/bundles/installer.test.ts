import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { manifest, zipped } from '../../../e2e/support/bundles.ts';
import { harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { APP_DATA, isWindows } from '../../../e2e/support/platform.ts';

const SERVER = {
  server: {
    type: 'binary',
    entry_point: 'bin/run',
    mcp_config: {
      command: 'bin/run',
      args: ['${user_config.folders}', '--most', '${user_config.most}'],
      env: { KEY: '${user_config.key}' },
    },
  },
  user_config: {
    folders: { type: 'directory', title: 'Folders', multiple: true, required: true },
    most: { type: 'number', title: 'Most', default: 5, max: 10 },
    key: { type: 'string', title: 'Key', sensitive: true, required: true },
  },
};
/** It never answers, but keeps its output open, so it stays starting. */
const FILES = { 'bin/run': '#!/bin/sh\necho "$KEY $*" > seen\nexec cat 3>&1 > /dev/null\n' };

async function setUp() {
  const app = harness();
  await app.start();
  const bundles = await app.core.bundles();
  const entry = (name = 'demo') =>
    JSON.parse(readFileSync(join(app.home, 'mcp.json'), 'utf8')).mcpServers[name];
  const shelf = () => (existsSync(join(app.home, 'bundles')) ? readdirSync(join(app.home, 'bundles')) : []);
  const install = async (bytes, values = {}) => {
    const { id, servers } = await bundles.propose('demo.mcpb', bytes);
    await bundles.accept(id, [servers[0].name], { values: [values] });
    return servers[0];
  };
  const given = (text) =>
    expect.poll(() => readFileSync(join(entry().bundle, 'seen'), 'utf8')).toBe(`${text}\n`);
  return { app, bundles, entry, shelf, install, given };
}

test.skipIf(isWindows)('an upgrade keeps the settings and secrets, and removal leaves nothing', async () => {
  const { app, bundles, entry, shelf, install, given } = await setUp();
  await install(zipped(SERVER, FILES), { folders: ['/a', '/b'], key: ['hush-hush'] });
  await given('hush-hush /a /b --most 5');
  expect(JSON.stringify(entry()) + readFileSync(`${entry().bundle}.json`, 'utf8')).not.toContain('hush');
  app.configure({ servers: { demo: { ...entry(), timeout: 9000, env: { ...entry().env, MINE: 'yes' } } } });

  const review = await install(zipped({ ...SERVER, version: '2.0.0' }, FILES));
  expect(review).toMatchObject({ bundle: { version: '2.0.0', replaces: '1.0.0' }, warnings: [] });
  await given('hush-hush /a /b --most 5');
  expect([entry(), shelf().length]).toMatchObject([{ timeout: 9000, env: { MINE: 'yes' } }, 2]);

  const older = await bundles.propose('older.mcpb', zipped(SERVER, FILES));
  expect(older.servers[0].warnings).toEqual([expect.stringContaining('older version')]);
  const other = await bundles.propose('other.mcpb', zipped({ ...SERVER, author: { name: 'Eve' } }, FILES));
  expect(other.servers[0]).toMatchObject({ name: 'demo-2', secrets: [] });
  await bundles.remove('demo');
  expect([entry(), shelf()]).toEqual([undefined, []]);
});

function put(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
const read = (folder, name) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;
const OLD = {
  'index.js': 'v1',
  'gone.js': 'v1',
  'words.txt': 'v1',
  'seed.db': 'v1',
  'node_modules/a/README': 'v1',
};
const NEW = { 'index.js': 'v2', 'words.txt': 'v2', 'seed.db': 'v2', 'notes/README': 'v2' };
const SAVED = { 'dist/memory.jsonl': 'mine', 'seed.db': 'mine', 'scripts/made.js': 'mine', '.state': 'mine' };

test.skipIf(isWindows).each(['this release', 'the last release'])(
  'upgrades keep what a bundle saved, if %s installed it',
  async (release) => {
    const { entry, install, given } = await setUp();
    await install(zipped(SERVER, { ...FILES, ...OLD }), { folders: ['/a'], key: ['k'] });
    await given('k /a --most 5');
    const first = entry().bundle;
    if (release === 'the last release') {
      rmSync(join(first, '.trefoil'), { recursive: true });
      writeFileSync(
        `${first}.json`,
        JSON.stringify({ ...JSON.parse(read('', `${first}.json`)), installedAt: undefined }),
      );
    }
    put(first, { ...SAVED, 'index.js': 'patched', notes: 'a file' });
    const later = new Date(Date.now() + 5_000);
    for (const name of Object.keys(SAVED)) utimesSync(join(first, name), later, later);

    for (const version of ['2.0.0', '2.0.0', '3.0.0'])
      await install(zipped({ ...SERVER, version }, { ...FILES, ...NEW }));
    const folder = entry().bundle;
    for (const [name, text] of Object.entries({ ...NEW, ...SAVED }))
      expect(read(folder, name), name).toBe(text);
    for (const name of ['gone.js', 'node_modules/a'])
      expect(existsSync(join(folder, name)), name).toBe(false);
    expect(read(folder, '.trefoil/earlier/1.0.0/index.js')).toBe('patched');
    expect(read(folder, '.trefoil/earlier/1.0.0/notes')).toBe('a file');
    expect(existsSync(first)).toBe(false);
  },
);

test.skipIf(isWindows)(
  'an upgrade that fails leaves the earlier version running, with its data',
  async () => {
    const { app, entry, shelf, install, given } = await setUp();
    await install(zipped(SERVER, FILES), { folders: ['/a'], key: ['k'] });
    await given('k /a --most 5');
    put(entry().bundle, SAVED);
    await expect(install(zipped(SERVER, FILES), { folders: [] })).rejects.toThrow('Fill in');
    expect(app.status('demo').state).toBe('starting');
    expect(read(entry().bundle, 'dist/memory.jsonl')).toBe('mine');
    expect(shelf()).toHaveLength(2);
  },
);

test.skipIf(isWindows)('a setting is changed in place, and other edits stay', async () => {
  const { app, bundles, entry, install, given } = await setUp();
  await install(zipped(SERVER, FILES), { folders: ['/a'], key: ['hush-hush'] });
  const { bundle } = entry();
  await bundles.configure('demo', { most: ['7'], key: [''] });
  await given('hush-hush /a --most 7');
  await expect(bundles.configure('demo', { most: ['11'] })).rejects.toThrow('at most 10');
  const settings = await bundles.settingsOf('demo');
  expect(settings.fields.map((field) => field.default)).toEqual([['/a'], ['7'], []]);
  expect(settings.warning).toBeUndefined();

  app.configure({ servers: { demo: { ...entry(), args: [...entry().args, '--mine'] } } });
  await bundles.configure('demo', { key: ['renewed'] });
  await given('renewed /a --most 7 --mine');
  expect((await bundles.settingsOf('demo')).warning).toContain('You changed its arguments');
  expect(entry().bundle).toBe(bundle);
  expect(JSON.stringify(entry()) + read('', `${bundle}.json`)).not.toContain('renewed');
});

test.skipIf(isWindows)('a sandbox follows the settings, and follows its bundle to a new folder', async () => {
  const { app, bundles, entry, install } = await setUp();
  const [a, b, c, extra] = Array.from({ length: 4 }, temporaryFolder);
  await install(zipped(SERVER, FILES), { folders: [a], key: ['k'] });
  app.core.editor.switch('demo', false);
  app.core.editor.sandbox('demo', { read: [a], write: [extra, entry().bundle] });
  await bundles.configure('demo', { folders: [b] });
  expect(entry().sandbox).toEqual({ read: [b], write: [extra, entry().bundle], hosts: [] });
  await install(zipped({ ...SERVER, version: '2.0.0' }, FILES), { folders: [b, c] });
  expect(entry().sandbox).toEqual({ read: [b, c], write: [extra, entry().bundle], hosts: [] });
});

const patched = (offset, value) => {
  const bytes = zipped(SERVER, FILES);
  bytes.writeUInt32LE(value, bytes.lastIndexOf('PK\x01\x02') + offset);
  return bytes;
};

test.each([
  ['leaves its folder', zipped({}, { '../out': '' })],
  ['leaves its folder', zipped({}, { 'a\\..\\..\\out': '' })],
  ['leaves its folder', zipped({}, { '/out': '' })],
  ['holds a link', zipped({}, { out: ['..', { os: 3, attrs: 0o120777 << 16 }] })],
  ['made for aix', zipped({ compatibility: { platforms: ['aix'] } })],
  ['"server"', zipped({ server: undefined })],
  ['not a zip', Buffer.from('<html>')],
  ['unpacks to more than', patched(24, 2_100_000_000)],
  ['too many bytes', patched(24, 1)],
  ['is damaged', patched(16, 1)],
  ['is damaged', patched(20, 1)],
  ['at most 10', zipped(SERVER, FILES), { most: ['11'] }],
  ['Fill in “Folders”', zipped(SERVER, FILES), { folders: [] }],
])('a refusal that says %s leaves nothing', async (why, bytes, values) => {
  const { app, shelf, install } = await setUp();
  await expect(install(bytes, { folders: ['/a'], ...values })).rejects.toThrow(why);
  expect([shelf(), app.core.servers.names]).toEqual([[], []]);
});

test('a signature is reported as unchecked', async () => {
  const { bundles } = await setUp();
  const signed = Buffer.concat([zipped(), Buffer.from('MCPB_SIG_V1\x01\0\0\0xMCPB_SIG_END')]);
  expect((await bundles.propose('demo.mcpb', signed)).servers[0].bundle.signature).toBe('unchecked');
});

test.skipIf(isWindows)('Claude Desktop’s extensions come with their settings', async () => {
  const { app, bundles, given } = await setUp();
  const files = {
    'Claude Extensions/a.demo/manifest.json': JSON.stringify(manifest(SERVER)),
    'Claude Extensions/a.demo/bin/run': FILES['bin/run'],
    'Claude Extensions/broken/manifest.json': '{}',
    'Claude Extensions Settings/a.demo.json': JSON.stringify({
      userConfig: { folders: ['/c'], most: 7, key: 'hush-hush' },
    }),
  };
  for (const [name, text] of Object.entries(files)) {
    const path = join(app.home, APP_DATA, 'Claude', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const { id, servers } = await bundles.proposeClaudeDesktop();
  expect(JSON.stringify(servers)).not.toContain('hush');
  expect(servers[1].problem).toContain('manifest.json is not valid');
  await bundles.accept(id, ['demo', null]);
  await given('hush-hush /c --most 7');
});
