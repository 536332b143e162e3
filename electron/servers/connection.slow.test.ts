import { expect, test } from 'vitest';
import { resultsIn, use } from '../../e2e/model/double.ts';
import { BYPASS, harness } from '../../e2e/support/core.ts';
import { everything, isRunning, tool, workshopHttp, workshopStdio } from '../../e2e/support/servers.ts';

async function connect(script, options = {}) {
  const app = harness();
  const server = app.scripted({ tools: [tool('a')], ...script });
  await app.start({ servers: { s: server.config }, settings: BYPASS, ...options });
  return {
    app,
    server,
    catalog: () => app.core.servers.get('s').catalog,
    log: () => app.core.servers.get('s').log.lines,
  };
}

test('both protocol generations connect, over stdio and HTTP', async () => {
  const app = harness();
  const http = await workshopHttp();
  await app.start({
    servers: {
      everything,
      stdio: workshopStdio,
      http: http.config,
      old: app.scripted({ protocol: '2024-11-05' }).config,
    },
  });
  expect(app.core.servers.all.map(({ status }) => `${status.transport} ${status.protocol}`)).toEqual([
    'stdio 2025-11-25',
    'stdio 2026-07-28',
    'Streamable HTTP 2026-07-28',
    'stdio 2024-11-05',
  ]);
  await http.close();
});

test.each([
  [undefined, 1],
  ['invalid', 1],
  ['ignore', 1],
  ['exit', 2],
])(
  'an older server whose answer to the version probe is %s connects with %d launches, and with one the next time',
  async (onProbe, launches) => {
    const { app, server } = await connect({ onProbe });
    expect([app.status('s').state, server.starts().length]).toEqual(['ready', launches]);
    await app.start();
    expect([app.status('s').state, server.starts().length]).toEqual(['ready', launches + 1]);
  },
);

test('noise on stdout goes to the log, even with no line break before the first message', async () => {
  const { app, log } = await connect({ noise: '2026-01-01 ready\n42\n{"level":"info"}\nloading...' });
  expect(app.status('s').state).toBe('ready');
  expect(
    log()
      .filter(({ kind }) => kind === 'stdout')
      .map(({ text }) => text),
  ).toEqual(['2026-01-01 ready', '42', '{"level":"info"}', 'loading...']);
});

test('stopping a server ends what it started, even if that ignores the signal', async () => {
  const { app, server } = await connect({ stubbornChild: true });
  const [{ started, child }] = server.starts();
  expect([isRunning(started), isRunning(child)]).toEqual([true, true]);
  await app.core.servers.get('s').stop();
  await expect.poll(() => [isRunning(started), isRunning(child)]).toEqual([false, false]);
});

test('a server gets the basic variables and its own, and not the API key', async () => {
  const app = harness();
  const server = app.scripted({});
  await app.start({
    servers: { s: { ...server.config, env: { OWN: '${GIVEN}', PORT: 80 } } },
    env: { GIVEN: 'yes', LANG: 'C', https_proxy: 'http://proxy.test' },
  });
  const { env } = server.starts()[0];
  expect(Object.keys(env).filter((name) => /^(ANTHROPIC_|GIVEN)/.test(name))).toEqual([]);
  // Other systems add variables of their own to every process.
  expect(env)[process.platform === 'linux' ? 'toEqual' : 'toMatchObject']({
    PATH: expect.any(String),
    HOME: app.home,
    LANG: 'C',
    https_proxy: 'http://proxy.test',
    OWN: 'yes',
    PORT: '80',
    TREFOIL_PROCESS_GROUP: expect.any(String),
  });
});

test('faulty items cost only themselves', async () => {
  const tools = [
    tool('ok'),
    { name: 'bare' },
    tool('odd', { description: null, annotations: { readOnlyHint: 'yes' }, outputSchema: 5 }),
    tool('ok'),
    { description: 'nameless' },
    null,
  ];
  const { catalog } = await connect({
    tools,
    pageSize: 2,
    prompts: [{ name: 'p', arguments: [{ name: 'x', required: 'no' }, 7] }],
    resources: [{ uri: 'a://b' }, { name: 'lost' }],
  });
  expect(catalog().tools.map(({ name }) => name)).toEqual(['ok', 'bare', 'odd']);
  expect(catalog()).toMatchObject({
    prompts: [{ arguments: [{ name: 'x', required: false }] }],
    resources: [{ name: 'a://b' }],
    notes: { tools: [expect.stringContaining('Skipped 2 tools')] },
  });
});

test('all four lists are paged to the end', async () => {
  const many = (make) => Array.from({ length: 150 }, (_, n) => make(`n${n}`));
  const lists = {
    tools: many(tool),
    prompts: many((name) => ({ name })),
    resources: many((name) => ({ uri: `a://${name}` })),
    resourceTemplates: many((name) => ({ uriTemplate: `a://${name}/{x}` })),
  };
  const { catalog } = await connect({ ...lists, pageSize: 2 });
  await expect
    .poll(() => ['tools', 'prompts', 'resources', 'templates'].map((name) => catalog()[name].length))
    .toEqual([150, 150, 150, 150]);
});

test('when a refetch fails, the old list stays', async () => {
  const { server, catalog } = await connect({});
  server.change({ failLists: true });
  await expect.poll(() => catalog().notes.tools).toEqual([expect.stringContaining('the earlier list stays')]);
  expect(catalog().tools).toHaveLength(1);
});

test('an answer over the size limit fails that call only', async () => {
  const { app } = await connect({ tools: [tool('huge', { does: { bytes: 65_000_000 } }), tool('a')] });
  await app.turn('Go', { calls: [{ name: 'mcp__s__huge' }, { name: 'mcp__s__a' }] });
  expect(resultsIn(app.model.last).map(({ text }) => text)).toEqual([
    expect.stringContaining('limit of 64 MB'),
    '{}',
  ]);
});

test.each([
  [{ hang: true }, /timed out.*outcome is unknown/],
  [{ exit: 1 }, /connection to the server was lost.*outcome is unknown/],
])('a call that ends with %j has an unknown outcome and is not repeated', async (does, reason) => {
  const { app, server } = await connect(
    { tools: [tool('a', { does })] },
    { env: { MCP_TOOL_TIMEOUT: does.hang ? '200' : '' } },
  );
  await app.turn('Go', use('mcp__s__a'));
  expect(resultsIn(app.model.last)[0].text).toMatch(reason);
  expect([app.calls()[0].state, server.calls()]).toEqual(['unknown', ['a']]);
});
