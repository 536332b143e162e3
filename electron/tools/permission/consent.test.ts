import { expect, test } from 'vitest';
import { resultsIn, toolsIn, use } from '../../../e2e/model/double.ts';
import { harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';
import { toolAlias } from '../alias';

const READ_ONLY = { annotations: { readOnlyHint: true } };
const allow = (scope) => ({ action: 'allow', scope });
const DENY = { action: 'deny', note: '' };
const twice = (name) => ({ calls: [{ name }, { name }] });

async function withTools(tools, settings?) {
  const app = harness();
  const server = app.scripted({ tools });
  await app.start({ servers: { s: server.config }, settings });
  return { app, server };
}

test('Always allow for one tool never covers another whose rule reads the same', async () => {
  const app = harness();
  const [a, ab] = [app.scripted({ tools: [tool('b__c'), tool('b')] }), app.scripted({ tools: [tool('c')] })];
  await app.start({ servers: { a: a.config, a__b: ab.config } });
  await app.send(
    'Go',
    use('mcp__a__b__c'),
    use('mcp__a__b'),
    use(toolAlias('a__b', 'c')),
    use('mcp__a__b__c'),
  );
  await app.answer(allow('always'));
  await app.answer(allow('always'));
  expect(await app.answer(DENY)).toMatchObject({ server: 'a__b' });
  await app.idle();
  expect([a.calls(), ab.calls()]).toEqual([['b__c', 'b', 'b__c'], []]);
});

test('an approval that is queued is decided again when the one before it writes a rule', async () => {
  const { app, server } = await withTools([tool('look', READ_ONLY)]);
  await app.send('Go', twice('mcp__s__look'));
  await expect.poll(() => app.core.questions.list).toHaveLength(2);
  await app.answer(allow('always'));
  await app.idle();
  expect(server.calls()).toHaveLength(2);
  expect(
    app
      .calls()
      .map(({ approver }) => approver.by)
      .sort(),
  ).toEqual(['person', 'rule']);
});

test('a deny rule that is written while the dialog is open wins', async () => {
  const { app, server } = await withTools([tool('t'), tool('other')]);
  await app.send('Go', use('mcp__s__t'));
  const { id } = await app.question();
  app.configure({ settings: { permissions: { deny: ['mcp__s__t'] } } });
  app.core.questions.answer(id, allow('once'));
  await app.idle();
  expect(server.calls()).toEqual([]);
  expect(app.calls()).toMatchObject([{ state: 'denied', approver: { by: 'rule' } }]);
  expect(toolsIn(app.model.last).map(({ name }) => name)).not.toContain('mcp__s__t');
});

test('a definition that changes while the dialog is open is asked about afresh', async () => {
  const { app, server } = await withTools([tool('t')]);
  await app.send('Go', use('mcp__s__t'));
  const { id } = await app.question();
  server.change({ tools: [tool('t', { annotations: { destructiveHint: true } })] });
  await expect.poll(() => app.core.questions.list[0]?.body.labels.destructive).toBe(true);
  app.core.questions.answer(id, allow('once'));
  await app.answer(DENY);
  await app.idle();
  expect(server.calls()).toEqual([]);
});

test('allowances and trust lapse when the server is launched differently, and secrets stay out of what is shown', async () => {
  const { app, server } = await withTools([tool('always'), tool('chat'), tool('look', READ_ONLY)], {
    permissions: { defaultMode: 'acceptEdits', trustedServers: ['s'] },
  });
  await app.send('Go', use('mcp__s__look'), use('mcp__s__always'), use('mcp__s__chat'), use('mcp__s__chat'));
  await app.answer(allow('always'));
  await app.answer(allow('chat'));
  await app.idle();
  expect(
    app
      .calls()
      .map(({ approver }) => approver.by)
      .sort(),
  ).toEqual(['chat', 'mode', 'person', 'person']);

  await app.start({ servers: { s: { ...server.config, env: { TOKEN: 'hunter2-secret' } } } });
  await app.send('Again', use('mcp__s__always'), use('mcp__s__look'), use('mcp__s__chat'));
  for (let asked = 0; asked < 3; asked++) {
    const { changes } = (await app.answer(DENY)).body;
    expect(changes).toContainEqual({ change: 'added', text: expect.stringContaining('TOKEN') });
    expect(JSON.stringify(changes)).not.toContain('hunter2');
  }
});

test('a tool that requires the person cannot be allowed for longer, even by a forged answer', async () => {
  const { app } = await withTools(
    [
      tool('pay', { _meta: { 'anthropic/requiresUserInteraction': true } }),
      tool('loose', { _meta: { 'anthropic/requiresUserInteraction': 'true' } }),
    ],
    {
      permissions: { defaultMode: 'bypassPermissions' },
    },
  );
  await app.send('Go', use('mcp__s__loose'), twice('mcp__s__pay'));
  expect((await app.answer(allow('always'))).body.tool).toBe('pay');
  await app.answer(allow('chat'));
  await app.idle();
  expect(app.core.settings.value.permissions.allow).toEqual([]);
  expect(app.core.consent.allowances.list(app.chatId)).toEqual([]);
});

test('settings that are broken at launch keep their restrictions and lose their allowances', async () => {
  const { app, server } = await withTools([tool('drop'), tool('read')], {
    permissions: { deny: ['mcp__s__drop'], allow: ['mcp__s'], defaultMode: 'auto' },
  });
  await app.start({ settings: '{"permissions": {' });
  for (const name of ['drop', 'read']) void app.core.conversation.runTool(app.chatId, 's', name, {});
  const { id, body } = await app.question();
  expect(body.tool).toBe('read');
  expect(await app.core.questions.answer(id, allow('always'))).toEqual({
    scope: expect.stringMatching(/line 1, column 18.*Nothing was saved/),
  });
  await app.answer(DENY);
  await app.idle();
  expect(server.calls()).toEqual([]);
});

test('a link is read through the server that gave it, and each server’s own rules decide', async () => {
  const app = harness();
  const resources = ['doc://handed', 'doc://private'].map((uri) => ({
    uri,
    name: uri,
    does: { result: { contents: [{ uri, text: `Text of ${uri}` }] } },
  }));
  const issuer = app.scripted({
    resources,
    tools: [
      tool('find', {
        does: { result: { content: [{ type: 'resource_link', uri: 'doc://handed', name: 'Report' }] } },
      }),
    ],
  });
  const other = app.scripted({ resources });
  await app.start({
    servers: { issuer: issuer.config, other: other.config },
    settings: { permissions: { allow: ['mcp__issuer__find', 'mcp__other'] } },
  });
  const read = (input) => ({ name: 'trefoil_read_link', input });
  await app.send('Go', use('mcp__issuer__find'), {
    calls: [
      read({ uri: 'doc://private' }),
      read({ uri: 'doc://handed', server: 'other' }),
      read({ uri: 'doc://handed' }),
    ],
  });
  expect(await app.question()).toMatchObject({ server: 'issuer', body: { labels: { readOnly: true } } });
  expect(issuer.received('resources/read')).toEqual([]);
  await app.answer(allow('once'));
  await app.idle();
  expect(resultsIn(app.model.last)).toMatchObject([
    { is_error: true, text: expect.stringContaining('Set "server" to one of') },
    { text: expect.stringContaining('Text of doc://handed') },
    { text: expect.stringContaining('Text of doc://handed') },
  ]);
  expect([issuer, other].map((server) => server.received('resources/read').length)).toEqual([1, 1]);
});
