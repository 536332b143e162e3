import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { resultsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { protectedWorkshop } from '../../../e2e/support/remote.ts';
import { listen } from '../../../e2e/support/servers.ts';

async function setUp() {
  const [app, remote] = [harness(), await protectedWorkshop()];
  onTestFinished(remote.close);
  await app.start({ servers: { s: remote.config }, settings: BYPASS });
  const server = () => app.core.servers.get('s');
  const begin = async (withoutPkce) => {
    app.opened.length = 0;
    const done = server().signIn(withoutPkce);
    await expect.poll(() => app.opened.length).toBe(1);
    return { done, url: new URL(app.opened[0]) };
  };
  const signIn = async (withoutPkce) => {
    const { done, url } = await begin(withoutPkce);
    await fetch(url);
    await done;
    await app.settled();
    return url;
  };
  const add = async (times = 1) => {
    await app.turn('Add', { calls: Array(times).fill(use('mcp__s__add', { a: 1, b: 2 }).calls[0]) });
    return app
      .calls()
      .slice(-times)
      .map(({ state }) => state);
  };
  return { app, remote, server, begin, signIn, add };
}

test('nothing opens or registers unasked; tokens are sealed, survive a restart and stay with their URL', async () => {
  const { app, remote, server, signIn } = await setUp();
  expect([app.status('s').state, app.opened, remote.clients.size]).toEqual(['waiting', [], 0]);
  await signIn();
  await app.start();
  expect(app.status('s').state).toBe('ready');
  const kept = readFileSync(join(app.home, 'secrets.json'), 'utf8') + JSON.stringify(server().log.lines);
  for (const token of remote.issued) expect(kept).not.toContain(token);

  const sent = [];
  const other = await listen((request, response) =>
    response.writeHead(401).end(String(sent.push(request.headers.authorization))),
  );
  onTestFinished(other.close);
  await app.start({ servers: { s: { url: other.origin } } });
  expect(sent).toEqual([undefined]);
});

test('calls that find the token expired share one refresh, and an outage costs no token', async () => {
  const { remote, server, signIn, add } = await setUp();
  await signIn();
  remote.expireTokens();
  expect(await add(3)).toEqual(['done', 'done', 'done']);
  expect(remote.refreshes).toBe(1);

  remote.expireTokens();
  remote.outage = true;
  expect(await add()).toEqual(['never-ran']);
  remote.outage = false;
  expect(await add()).toEqual(['done']);

  remote.revoke();
  expect(await add()).toEqual(['never-ran']);
  expect(server().authorization.state.state).toBe('needed');
});

test('a step-up asks for the old scopes with the new', async () => {
  const { remote, server, signIn, add } = await setUp();
  await signIn();
  remote.scope = 'write';
  expect(await add()).toEqual(['never-ran']);
  expect(server().authorization.state).toMatchObject({ state: 'needed', moreAccess: 'write' });
  expect((await signIn()).searchParams.get('scope')).toBe('read write');
  expect(await add()).toEqual(['done']);
});

test('an abandoned sign-in reuses its port, and registers again when that is taken', async () => {
  const { app, remote, begin, signIn } = await setUp();
  const portOf = (url) => Number(new URL(url.searchParams.get('redirect_uri')).port);
  const abandon = async () => {
    const { done, url } = await begin();
    await app.start();
    await done;
    return portOf(url);
  };
  const port = await abandon();
  expect([await abandon(), remote.clients.size]).toEqual([port, 1]);
  onTestFinished((await listen(() => {}, port)).close);
  await signIn();
  expect([app.status('s').state, remote.clients.size]).toEqual(['ready', 2]);
});

test('a redirect with another state is turned away, and a refusal or a page without HTTPS is explained', async () => {
  const { app, remote, server, begin } = await setUp();
  const { done, url } = await begin();
  const back = (query) => fetch(`${url.searchParams.get('redirect_uri')}?${query}`);
  expect((await back('code=stolen&state=wrong')).status).toBe(400);
  await back(`error=access_denied&state=${url.searchParams.get('state')}`);
  await done;
  expect(server().authorization.state.failure).toContain('access_denied');

  remote.page = 'file:///etc/passwd';
  await server().signIn();
  expect(server().authorization.state.failure).toContain('does not use HTTPS');
  expect(app.opened).toHaveLength(1);
});

test.each([
  [400, '{"error":"token_expired"}', 'needed'],
  [200, '{"error":"bad_refresh_token"}', 'needed'],
  [200, '{"ok":false,"error":{"code":190}}', 'needed'],
  [200, 'error=bad_refresh_token', 'needed'],
  [401, 'Unauthorized', 'needed'],
  [400, '{"error":"temporarily_unavailable"}', 'signed-in'],
  [200, '{"error":"server_error"}', 'signed-in'],
  [429, '{"error":"quota"}', 'signed-in'],
  [200, '<html>Join this network</html>', 'signed-in'],
])('after a refresh that is answered with %i %s, the sign-in is %s', async (status, body, state) => {
  const { remote, server, signIn, add } = await setUp();
  await signIn();
  remote.expireTokens();
  remote.intercept = () => [status, body];
  expect([await add(), server().authorization.state.state]).toEqual([['never-ran'], state]);
});

test('tokens are renewed whether the provider needs a scope or refuses one', async () => {
  const { remote, signIn, add } = await setUp();
  await signIn();
  for (const wanted of ['read', null, 'read']) {
    remote.expireTokens();
    remote.intercept = (form) => (form.get('scope') === wanted ? [] : [400, '{"error":"invalid_request"}']);
    expect(await add()).toEqual(['done']);
  }
});

test('a provider that declares no PKCE is refused until the person allows it', async () => {
  const { app, remote, server, signIn, add } = await setUp();
  remote.metadata = { code_challenge_methods_supported: undefined };
  await server().signIn();
  expect(server().authorization.state).toMatchObject({
    lacksPkce: true,
    failure: expect.stringContaining('PKCE'),
  });
  expect([app.opened, remote.clients.size]).toEqual([[], 0]);
  await signIn(true);
  remote.revoke();
  await app.start();
  await signIn();
  expect(await add()).toEqual(['done']);
});

test.each(['OAuth', 'OpenID'])(
  'Sign out revokes both tokens at an %s provider, and says when it could not',
  async (kind) => {
    const { app, remote, server, signIn } = await setUp();
    remote.openId = kind === 'OpenID';
    await signIn();
    await server().signOut();
    await app.settled();
    expect(remote.revoked.toSorted()).toEqual(remote.issued.toSorted());
    await signIn();
    remote.outage = true;
    await server().signOut();
    await app.settled();
    expect(server().authorization.state).toMatchObject({ state: 'needed', notRevoked: true });
  },
);

test('an entry with a key of its own can still sign in, where the server offers that', async () => {
  const { app, remote, signIn } = await setUp();
  await app.start({ servers: { s: { ...remote.config, headers: { 'X-API-Key': 'for-the-gateway' } } } });
  expect(app.status('s').reason).toContain('X-API-Key, or sign in');
  await signIn();
  expect(app.status('s').state).toBe('ready');
});

test.each(['/meta', 'meta', '../meta?v=1'])(
  'resource_metadata="%s" is resolved against the server',
  async (written) => {
    const { app, remote, signIn } = await setUp();
    remote.metadataAt = written;
    await app.start();
    // Only the metadata names the resource.
    expect((await signIn()).searchParams.get('resource')).toBe(remote.config.url);
    expect(app.status('s').state).toBe('ready');
  },
);

test.each([
  ['has expired', (remote) => remote.revoke()],
  ['is too narrow', (remote) => (remote.scope = 'write')],
])('a call whose sign-in %s offers a new one', async (_how, spoil) => {
  const { app, remote, signIn, add } = await setUp();
  await signIn();
  spoil(remote);
  await add();
  const { barriers, parts } = app.calls()[0].outcome;
  expect(barriers).toEqual([{ kind: 'sign-in' }]);
  expect(parts[0].text).not.toMatch(/HTTP|The user/);
  expect(resultsIn(app.model.last)[0].text).toContain('The user can sign in');
  await signIn();
  expect(await add()).toEqual(['done']);
});
