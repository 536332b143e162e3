import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { resultsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { listen, ROOT, scripted, tool } from '../../../e2e/support/servers.ts';

const ERRANDS = { command: 'node', args: [join(ROOT, 'e2e/servers/errands.mjs')] };

async function setUp(serverIn = () => ERRANDS) {
  const app = harness();
  const home = realpathSync(temporaryFolder());
  for (const name of ['shop/a', 'notes/a', 'my diary/a', 'top']) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), 'text');
  }
  symlinkSync(join(home, 'my diary'), join(home, 'shop/link'));
  const sandbox = { write: [join(home, 'shop')], read: [join(home, 'notes')] };
  await app.start({ servers: { s: { ...serverIn(home), sandbox } }, settings: BYPASS, env: { HOME: home } });
  const call = async (name, args = {}) => {
    await app.turn('Go', use(`mcp__s__${name}`, JSON.parse(JSON.stringify(args).replaceAll('@', home))));
    return JSON.parse(JSON.stringify(app.calls().at(-1).outcome.barriers ?? []).replaceAll(home, '@'));
  };
  return { app, home, call };
}

const closed = (access, path, opens?) => ({ kind: 'path', access, path, opens });

test('a failed call says which path is closed, and the least that would open it', async () => {
  const { app, call } = await setUp();
  for (const [name, path, expected] of [
    ['read', '@/shop/a', []],
    ['read', '@/shop/missing', []],
    ['write', '@/shop/missing/a', []],
    ['read', '@/shop/link/a', [closed('read', '@/my diary/a', '@/my diary/a')]],
    ['read', '@/missing', [closed('read', '@/missing')]],
    ['write', '@/notes/new', [closed('write', '@/notes/new', '@/notes')]],
    ['write', '@/my diary/new', [closed('read', '@/my diary/new', '@/my diary')]],
    ['write', '@/top', [closed('write', '@/top', '@/top')]],
    ['write', '@/new', [closed('write', '@/new')]],
    ['read', join(app.home, 'mcp.json'), [closed('read', realpathSync(join(app.home, 'mcp.json')))]],
    ['read', '@/my diary/a', [closed('read', '@/my diary/a', '@/my diary/a')]],
  ])
    expect(await call(name, { path }), `${name} ${path}`).toEqual(expected);
  expect(resultsIn(app.model.last)[0].text).toMatch(
    /^failed: ENOENT\n.*sandbox does not let it read .*my diary/,
  );
});

test('a path that only the error names counts, unless it is in a stack trace', async () => {
  const failing = (name, message) => tool(name, { does: { error: { code: -32603, message } } });
  const { call } = await setUp(
    (home) =>
      scripted(join(home, 'shop'), {
        tools: [
          failing('quoted', `ENOENT: no such file, open '${home}/my diary/a'`),
          failing('bare', `Cannot read ${home}/top.`),
          failing('stack', `Broken\n    at run (${home}/top)`),
        ],
      }).config,
  );
  expect(await call('quoted')).toEqual([closed('read', '@/my diary/a', '@/my diary/a')]);
  expect(await call('bare')).toEqual([closed('read', '@/top', '@/top')]);
  expect(await call('stack')).toEqual([]);
});

test('a blocked host is named each time that a call fails on it', async () => {
  const site = await listen((_request, reply) => reply.end('hello'));
  onTestFinished(site.close);
  const { call } = await setUp();
  for (const direct of [false, false, true])
    expect(await call('fetch', { url: site.origin, direct, strict: true })).toEqual([
      { kind: 'host', host: `127.0.0.1:${site.port}` },
    ]);
});
