import { expect, onTestFinished, test } from 'vitest';
import { use } from '../../e2e/model/double.ts';
import { BYPASS, harness } from '../../e2e/support/core.ts';
import { olderRemote } from '../../e2e/support/remote.ts';
import { listen, NODE, tool, workshopHandler } from '../../e2e/support/servers.ts';

const ADD = use('mcp__s__add', { a: 1, b: 2 });

/** The workshop over HTTP. `refuse` may give a status to answer with in its place. */
async function workshop(refuse = () => undefined, extra = {}) {
  const { handle } = workshopHandler();
  const front = (request, response) =>
    refuse(request) ? response.writeHead(refuse(request)).end() : handle(request, response);
  const [app, remote] = [harness(), await listen(front)];
  onTestFinished(remote.close);
  await app.start({ servers: { s: { url: `${remote.origin}/mcp`, ...extra } }, settings: BYPASS });
  return { app, remote, front, state: () => app.status('s').state };
}

test.each([
  ['at once', undefined],
  ['after a call, when it has no stream', 400],
])('a stopped 2026-07-28 server shows as failed %s, and comes back', async (_when, noStream) => {
  const { app, remote, front, state } = await workshop(
    ({ headers }) => headers['mcp-method'] === 'subscriptions/listen' && noStream,
  );
  await remote.close();
  if (noStream) await app.turn('Add', ADD);
  await expect.poll(() => app.status('s').reason).toContain('Nothing is listening');
  onTestFinished((await listen(front, remote.port)).close);
  await expect.poll(state).toBe('ready');
  await app.turn('Add', ADD);
  expect(app.calls().at(-1).state).toBe('done');
});

test.each([502, 404])(
  'a server whose proxy answers %i for it shows as failed, and comes back',
  async (status) => {
    let down;
    const { app, state } = await workshop(() => down);
    down = status;
    await app.turn('Add', ADD);
    await expect.poll(state).toBe('failed');
    down = undefined;
    await expect.poll(state).toBe('ready');
  },
);

test.each([
  ['X-API-Key', 401],
  ['X-API-Key', 403],
  ['Authorization', 401],
])('a wrong %s, refused with %i at the start or later, can be replaced', async (header, status) => {
  let key = 'first-key';
  const { app, state } = await workshop(({ headers }) => headers[header.toLowerCase()] !== key && status, {
    headers: { [header]: '${input:key}' },
  });
  const supply = (value) => (app.core.editor.supply('s', { key: value }), app.settled());
  const refused = {
    state: 'failed',
    reason: expect.stringContaining(`Replace the secret in ${header}.`),
    inputs: ['key'],
  };
  await supply('wrong-key');
  expect([app.status('s'), app.core.servers.get('s').authorization?.state]).toEqual([refused, undefined]);
  await supply(key);
  expect(state()).toBe('ready');
  key = 'second-key';
  await app.turn('Add', ADD);
  await expect.poll(() => app.status('s')).toEqual(refused);
});

test('an error shows its own line and its data, at the start and in a call', async () => {
  const app = harness();
  const error = { code: -32603, message: 'Internal error', data: { missing: 'TOKEN' } };
  await app.start({
    servers: {
      thrown: { command: NODE, args: ['-e', 'require("not-installed")'] },
      answered: app.scripted({ startError: error }).config,
      s: app.scripted({ tools: [tool('a', { does: { error } })] }).config,
    },
    settings: BYPASS,
  });
  await app.turn('Go', use('mcp__s__a'));
  expect(app.status('thrown').detail).toMatch(/^Error: Cannot find module/);
  for (const text of [app.status('answered').detail, app.calls()[0].outcome.parts[0].text])
    expect(text).toContain('Internal error\n{"missing":"TOKEN"}');
});

test('an HTTP session is ended when its server is stopped', async () => {
  const [app, remote] = [harness(), await olderRemote()];
  onTestFinished(remote.close);
  await app.start({ servers: { s: { url: `${remote.origin}/mcp` } } });
  expect(remote.sessions.size).toBe(1);
  await app.core.servers.get('s').stop();
  expect(remote.sessions.size).toBe(0);
});
