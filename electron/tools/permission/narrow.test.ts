import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resultsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { filesystem, tool } from '../../../e2e/support/servers.ts';

const allow = (scope, more = {}) => ({ action: 'allow', scope, ...more });
const DENY = { action: 'deny', note: '' };
const DESTRUCTIVE = { annotations: { destructiveHint: true } };

async function withTools(tools, settings?) {
  const app = harness();
  const server = app.scripted({ tools });
  await app.start({ servers: { s: server.config }, settings });
  return { app, server };
}

async function withFiles(permissions) {
  const root = realpathSync(temporaryFolder());
  for (const folder of ['src', 'secret']) mkdirSync(join(root, folder));
  const app = harness();
  const settings = JSON.stringify({ permissions }).replaceAll('@', root);
  await app.start({ servers: { files: filesystem(root) }, settings });
  const write = (path) => use('mcp__files__write_file', { path: path.replace('@', root), content: 'x' });
  return { app, root, write, exists: (path) => existsSync(join(root, path)) };
}

test('edited arguments are judged again, and a relative path does not get past a deny rule', async () => {
  const { app, root, write, exists } = await withFiles({
    deny: ['mcp__files__write_file(path:@/secret/**)'],
  });
  await app.send('Go', write('@/src/a'), write('secret/b'));
  await app.answer(allow('once', { arguments: { path: `${root}/src/../secret/a`, content: 'x' } }));
  await app.idle();
  expect([
    app.calls().map(({ state, approver }) => `${state} by ${approver.by}`),
    exists('secret/a'),
  ]).toEqual([['denied by rule', 'denied by rule'], false]);
});

test('“always, under this folder” writes a rule for that folder alone, which a move out of it does not meet', async () => {
  const { app, root, exists } = await withFiles({});
  for (const name of ['a', 'b', 'c']) writeFileSync(join(root, 'src', name), '');
  const move = (from, to) =>
    use('mcp__files__move_file', { source: join(root, from), destination: join(root, to) });
  await app.send('Go', move('src/a', 'src/a2'), move('src/b', 'src/b2'), move('src/c', 'secret/c'));
  const [offer] = (await app.question()).body.offers;
  expect(offer.covers).toContain(`${root}/src or below it`);
  await app.answer(allow('always', { offer: offer.id }));
  expect((await app.answer(DENY)).body.arguments.destination).toContain('secret');
  await app.idle();
  expect([app.core.settings.value.permissions.allow, exists('src/b2'), exists('secret/c')]).toEqual([
    [`mcp__files__move_file(source:${root}/src/**)`],
    true,
    false,
  ]);
});

test.each([
  [
    'the rule is removed and restored',
    (app) => {
      const saved = readFileSync(app.core.settings.path, 'utf8');
      app.configure({ settings: {} });
      app.configure({ settings: saved });
    },
  ],
  ...['trefoil.db', 'grants.json'].map((file) => [
    `${file} is moved away`,
    async (app) => {
      await app.core.close();
      rmSync(join(app.home, file));
      app.core = app.chatId = undefined;
    },
  ]),
])('a changed tool asks after %s, and a rule written by hand still covers its own', async (_what, meddle) => {
  const { app, server } = await withTools([tool('t'), tool('own')], {
    permissions: { allow: ['mcp__s__own'] },
  });
  await app.send('Go', use('mcp__s__t'));
  await app.answer(allow('always'));
  await app.idle();
  await meddle(app);
  server.change({ tools: [tool('t', DESTRUCTIVE), tool('own', DESTRUCTIVE)] });
  await app.start();
  await app.send('Again', use('mcp__s__own'), use('mcp__s__t'));
  expect((await app.answer(DENY)).body).toMatchObject({ tool: 't', changes: expect.any(Array) });
  await app.idle();
  expect(server.calls()).toEqual(['t', 'own']);
});

test.each([
  ['default', 'default', 0],
  ['default', 'dontAsk', 0],
  ['bypassPermissions', 'auto', 0],
  ['default', 'auto', 1],
])('going from %s to %s leaves %i allowances', async (from, to, left) => {
  const { app } = await withTools([tool('t')]);
  const { consent } = app.core;
  consent.setMode(app.chatId, from);
  consent.allowances.add(app.chatId, 's');
  consent.setMode(app.chatId, to);
  expect(consent.allowances.list(app.chatId)).toHaveLength(left);
});

test('a misspelt deny rule makes its tool ask, even where everything is allowed, and says why', async () => {
  const permissions = { ...BYPASS.permissions, deny: ['mcp__s__writeFile'] };
  const { app, server } = await withTools([tool('write_file'), tool('read_file')], { permissions });
  await app.send('Go', use('mcp__s__read_file'), use('mcp__s__write_file'));
  expect((await app.answer(DENY)).body.asksEveryTime).toMatch(
    /mcp__s__writeFile has a mistake.*mcp__s__write_file/,
  );
  await app.idle();
  expect(server.calls()).toEqual(['read_file']);
});

test('calls that can share an answer ask at once and run in order, and the others ask alone', async () => {
  const safe = { annotations: { destructiveHint: false } };
  const guarded = { ...safe, _meta: { 'anthropic/requiresUserInteraction': true } };
  const look = { annotations: { readOnlyHint: true } };
  const { app, server } = await withTools([
    tool('a', safe),
    tool('b', safe),
    tool('c', look),
    tool('pay', guarded),
    tool('drop', DESTRUCTIVE),
  ]);
  const waiting = () =>
    app.core.questions.list.map(({ body }) => `${body.tool}${body.sharesWith ? '+' : ''}`);
  await app.send('Go', {
    calls: ['a', 'b', 'c', 'pay', 'drop'].map((name) => ({ name: `mcp__s__${name}` })),
  });
  await expect.poll(waiting).toEqual(['a+', 'b+', 'c+']);
  for (const { id } of app.core.questions.list.reverse()) await app.core.questions.answer(id, allow('once'));
  for (const name of ['pay', 'drop+']) {
    await expect.poll(waiting).toEqual([name]);
    await app.answer(allow('once'));
  }
  await app.idle();
  expect(server.calls()).toEqual(['a', 'b', 'c', 'pay', 'drop']);
});

test('a note reaches Claude with an approval, moves to a question that is asked afresh, and returns to the draft on Stop', async () => {
  const { app, server } = await withTools([tool('t')]);
  const { questions, conversation, store } = app.core;
  await app.send('Go', use('mcp__s__t'), use('mcp__s__t'));
  await app.answer(allow('once', { note: 'Only this once' }));
  const { id } = await app.question();
  expect(resultsIn(app.model.last)[0].text).toContain('said: Only this once');
  questions.saveDraft(id, { note: 'Not again' });
  server.change({ tools: [tool('t', DESTRUCTIVE)] });
  await expect
    .poll(() => questions.list[0])
    .toMatchObject({ body: { labels: { destructive: true } }, draft: { note: 'Not again' } });
  await conversation.jobs.stop(app.chatId);
  expect(store.unsent.text(app.chatId)).toBe('Not again');
});
