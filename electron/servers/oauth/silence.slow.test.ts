import { expect, test } from 'vitest';
import { Harness } from '../../../e2e/support/core.ts';
import { protectedWorkshop } from '../../../e2e/support/remote.ts';

test.concurrent.for([
  { hangsAt: '/token' },
  { hangsAt: '/token', hangsAfterHeaders: true },
  { hangsAt: '/register' },
  { hangsAt: '/.well-known/oauth-protected-resource' },
])('a sign-in ends with the cause, given %j', async (fault, { expect, onTestFinished }) => {
  const [app, remote] = [new Harness(), Object.assign(await protectedWorkshop(), fault)];
  onTestFinished(() => app.dispose());
  onTestFinished(remote.close);
  const server = (await app.start({ servers: { s: remote.config }, ready: false })).servers.get('s');
  await expect.poll(() => server.status.state).toBe('waiting');
  const done = server.signIn();
  if (fault.hangsAt === '/token') {
    await expect.poll(() => app.opened).toHaveLength(1);
    await fetch(app.opened[0]);
    await expect.poll(() => server.authorization.state.isBack).toBe(true);
  }
  await done;
  expect(server.authorization.state.failure).toMatch(
    new RegExp(`^Its sign-in provider, at .*${fault.hangsAt}, did not answer within 15`),
  );
});

test('a renewal that hangs gives the cause, and keeps the sign-in', async ({ onTestFinished }) => {
  const [app, remote] = [new Harness(), await protectedWorkshop()];
  onTestFinished(() => app.dispose());
  onTestFinished(remote.close);
  const server = (await app.start({ servers: { s: remote.config } })).servers.get('s');
  const done = server.signIn();
  await expect.poll(() => app.opened).toHaveLength(1);
  await fetch(app.opened[0]);
  await done;
  await app.settled();
  remote.expireTokens();
  remote.hangsAt = '/token';
  await expect(server.readResource('a://b', {})).rejects.toThrow('/token, did not answer');
  expect(server.authorization.state.state).toBe('signed-in');
});
