import { expect, test } from 'vitest';
import { resultsIn, systemOf, toolsIn, use } from '../../e2e/model/double.ts';
import { harness } from '../../e2e/support/core.ts';
import { sample } from '../../e2e/support/servers.ts';
import { textResult } from '../tools/capability';
import { CAPABILITIES } from '.';

const definition = {
  name: 'trefoil_relay',
  description: 'Relays.',
  inputSchema: { type: 'object', properties: { to: { type: 'string' } } },
  labels: { readOnly: true },
  meta: {},
};

/** Calls the tool that it is told to, and says how that ended. */
const relay = (consent) => () => ({
  name: 'Relay',
  definitions: [definition],
  guidance: () => 'Relay with care.',
  tools: () => [
    {
      definition,
      consent,
      run: async ({ to }, { call }) => textResult(to ? (await call(to, { query: 'Lisbon' })).state : 'ran'),
    },
  ],
});

async function started(consent, permissions = {}) {
  const app = harness();
  await app.start({
    capabilities: [...CAPABILITIES, relay(consent)],
    servers: { notebook: sample },
    settings: { permissions },
  });
  return app;
}

const offered = (app) => toolsIn(app.model.last).map(({ name }) => name);

test('one more line in the list gives Claude a tool and its guidance, and the meter their cost', async () => {
  const plain = harness();
  await plain.start({ servers: { notebook: sample } });
  const app = await started('unless-a-rule-objects');
  expect(app.cost().builtIn).toBeGreaterThan(plain.cost().builtIn);
  await app.turn('Go', use('trefoil_relay'));
  expect(systemOf(app.model.last)).toContain('Relay with care.');
  expect(resultsIn(app.model.last)[0].text).toBe('ran');
});

test.each([
  ['none', { deny: ['trefoil_relay'] }, 'done'],
  ['unless-a-rule-objects', { deny: ['trefoil_relay'] }, 'denied'],
  ['unless-a-rule-objects', { deny: ['trefoil_*'] }, 'denied'],
  ['unless-a-rule-objects', { deny: ['*'], defaultMode: 'dontAsk' }, 'done'],
  ['unless-a-rule-objects', { ask: ['trefoil_relay'] }, 'asking'],
  ['unless-a-rule-objects', { deny: ['trefoil_realy'] }, 'asking'],
  ['like-a-server', {}, 'asking'],
  ['like-a-server', { allow: ['trefoil_relay'] }, 'done'],
  ['like-a-server', { defaultMode: 'acceptEdits' }, 'done'],
])('with the consent %s and %j, a call is %s', async (consent, permissions, state) => {
  const app = await started(consent, permissions);
  await app.send('Go', use('trefoil_relay'));
  await expect.poll(() => app.calls()[0]?.state).toBe(state);
  expect(offered(app).includes('trefoil_relay')).toBe(state !== 'denied');
});

test('Always allow writes a rule with the tool’s own name', async () => {
  const app = await started('like-a-server');
  await app.send('Go', use('trefoil_relay'), use('trefoil_relay'));
  expect((await app.answer({ action: 'allow', scope: 'always' })).server).toBe('Trefoil');
  await app.idle();
  expect(app.calls().map(({ approver }) => approver)).toEqual([
    { by: 'person' },
    { by: 'rule', rule: 'trefoil_relay' },
  ]);
});

test.each([
  [{ action: 'allow', scope: 'once' }, 'done'],
  [{ action: 'deny' }, 'denied'],
])('a child call asks by itself, and is recorded under its parent: %j', async (answer, state) => {
  const app = await started('none');
  await app.send('Go', use('trefoil_relay', { to: 'mcp__notebook__search_notes' }));
  expect((await app.answer(answer)).body.tool).toBe('search_notes');
  await app.idle();
  const parent = app.calls().find(({ tool }) => tool === 'trefoil_relay');
  expect(app.calls().find(({ server }) => server)).toMatchObject({
    parent: parent.id,
    state,
    approver: { by: 'person' },
  });
  expect(resultsIn(app.model.last).map(({ text }) => text.split('\n')[0])).toEqual([state]);
});

test('a child call keeps to the chat’s switches, and Stop ends it with its parent', async () => {
  const app = await started('none');
  const relayed = use('trefoil_relay', { to: 'mcp__notebook__search_notes' });
  await app.send('Go', relayed);
  await app.question();
  await app.core.conversation.jobs.stop(app.chatId);
  expect(app.core.questions.list).toEqual([]);
  expect(app.calls().find(({ parent }) => parent).state).toBe('never-ran');
  app.chat().switchTool('notebook', 'search_notes', false);
  await app.turn('Again', relayed);
  expect(resultsIn(app.model.last)[0].text).toMatch(/^never-ran\n/);
});

test('a rule about the tool that reads resources holds, whatever the server’s rules allow', async () => {
  const app = await started('none', { allow: ['mcp__notebook'], deny: ['trefoil_read_link'] });
  await app.turn('Go', use('trefoil_read_link', { server: 'notebook', uri: 'note://welcome' }));
  expect(app.calls()).toMatchObject([{ state: 'denied', approver: { rule: 'trefoil_read_link' } }]);
});

test('text that looks like an outline gives a chat no table', async () => {
  const app = await started('none');
  await app.core.drafts.upload(
    app.chatId,
    'a.txt',
    Buffer.from('[Outline of the table x_0123abcd. To read its rows…]'),
  );
  await app.turn('Go');
  expect(offered(app)).not.toContain('trefoil_query');
});
