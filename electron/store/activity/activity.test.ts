import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, openStore, runUpkeep, temporaryFolder } from '../../../e2e/support/core.ts';
import { filesMatching, query, zeroPage } from '../../../e2e/support/damage.ts';
import { isWindows } from '../../../e2e/support/platform.ts';
import { answering, ROOT, textResult, tool, workshopStdio } from '../../../e2e/support/servers.ts';
import { saveActivity } from './csv';

const READ = { labels: { readOnly: true } };
const MESSAGE = { kind: 'user', text: 'Go', attachments: [] };
const rowsOf = (store, filter = {}) =>
  store.activity.find({ changesOnly: false, ...filter }, 10_000).map(({ row }) => row);
const toolsOf = (store, filter?) => rowsOf(store, filter).map((row) => row.tool);

function chatIn(store, project?) {
  const chatId = randomUUID();
  store.whole.create({ id: chatId, title: 'Triage', updatedAt: 1, pinned: false, project, options: {} });
  const entryId = store.whole.add(chatId, null, 500, MESSAGE);
  store.whole.moveLeaf(chatId, entryId);
  const base = { chatId, entryId, origin: 'model', server: 'desk', state: 'done', arguments: {} };
  const add = (name, more = {}) => store.calls.save({ ...base, id: randomUUID(), tool: name, ...more });
  return { chatId, entryId, add };
}

test('it filters by kind, time, server, project and words', () => {
  const store = openStore();
  const project = store.projects.create({ name: 'Shop' });
  const { add } = chatIn(store);
  add('list', { ...READ, startedAt: 1 });
  add('unlabelled', { startedAt: 2, arguments: { text: 'x'.repeat(5_000), deep: [{ to: 'ÉVA@x.test' }] } });
  add('liar', { ...READ, startedAt: 3, changes: [{ path: '/a' }], arguments: { glob: '[a]*' } });
  chatIn(store, project).add('mail', { startedAt: 4, server: 'post', labels: {}, arguments: { id: 105 } });
  expect(toolsOf(store, { changesOnly: true })).toEqual(['mail', 'liar', 'unlabelled']);
  expect(toolsOf(store, { since: 2, until: 4 })).toEqual(['liar', 'unlabelled']);
  expect(toolsOf(store, { server: 'post' })).toEqual(['mail']);
  expect(toolsOf(store, { project })).toEqual(['mail']);
  expect(toolsOf(store, { words: ' éva@ DESK ' })).toEqual(['unlabelled']);
  expect(toolsOf(store, { words: '105' })).toEqual(['mail']);
  expect(toolsOf(store, { words: '[a]*' })).toEqual(['liar']);
  expect(toolsOf(store, { words: '?' })).toEqual([]);
});

test('a call that never started has a time: its end, when it was queued, or its entry’s', () => {
  const store = openStore();
  const { add } = chatIn(store);
  const before = Date.now();
  add('denied', { state: 'denied', endedAt: 900 });
  add('imported');
  add('absurd', { startedAt: 1e300 });
  store.calls.save({ ...add('left open', { state: 'queued' }), state: 'never-ran' });
  const times = Object.fromEntries(rowsOf(store).map((row) => [row.tool, row.at]));
  expect(times).toMatchObject({ denied: 900, imported: 500, absurd: 500 });
  expect(times['left open']).toBeGreaterThanOrEqual(before);
});

test('a row knows its branch, and goes and comes back with its chat', () => {
  const store = openStore();
  const { chatId, entryId, add } = chatIn(store);
  add('shared', { startedAt: 1 });
  const left = store.entries.append(chatId, MESSAGE).id;
  add('left', { startedAt: 2, entryId: left });
  store.entries.fork(chatId, left, MESSAGE);
  expect(rowsOf(store)).toMatchObject([
    { entryId: left, chat: { inOtherBranch: true } },
    { entryId, chat: { inOtherBranch: false } },
  ]);
  store.chats.mark(chatId, 'deleted', true);
  expect(store.activity.page({ changesOnly: false })).toEqual({ rows: [], hasOlder: false, servers: [] });
  store.chats.mark(chatId, 'deleted', false);
  expect(store.activity.page({ changesOnly: false })).toMatchObject({
    rows: { length: 2 },
    servers: ['desk'],
  });
});

test('a view’s old reads are dropped, its changes never, and the chat loads only its latest calls', () => {
  const store = openStore();
  const { chatId, entryId, add } = chatIn(store);
  const shown = add('board', READ);
  for (let n = 0; n < 150; n++) {
    add('move', { origin: 'view', parent: shown.id });
    add('poll', { ...READ, origin: 'view', parent: shown.id });
  }
  store.calls.trimViewReads(shown, 5);
  const counts = Object.groupBy(toolsOf(store), String);
  expect(counts).toMatchObject({ board: { length: 1 }, move: { length: 150 }, poll: { length: 5 } });
  expect(store.calls.shownBetween(chatId, entryId, entryId)).toHaveLength(101);
});

test('the CSV has every filtered row once, even of one instant, and no formula', async () => {
  const store = openStore();
  const { add } = chatIn(store);
  store.transaction(() => {
    for (let n = 0; n < 450; n++) add('=cmd()', { startedAt: 7, arguments: { n, text: 'a,"b"\nc' } });
    add('list', READ);
  });
  const path = join(temporaryFolder(), 'activity.csv');
  await saveActivity(store.activity, { changesOnly: true }, path);
  const { data } = Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true });
  expect(data).toHaveLength(450);
  expect(new Set(data.map((row) => JSON.parse(row.Arguments).n)).size).toBe(450);
  expect(data[0]).toMatchObject({ Time: '1970-01-01T00:00:00.007Z', Tool: "'=cmd()", Chat: 'Triage' });
});

test.each(['format-1', 'format-2'])('the calls that %s stored are listed, each with a time', (format) => {
  const home = temporaryFolder();
  cpSync(join(ROOT, 'e2e/fixtures', format), home, { recursive: true });
  const ids = query(
    join(home, 'trefoil.db'),
    'SELECT calls.id FROM calls JOIN chats ON chats.id = chat_id AND NOT deleted',
  );
  const store = openStore(home);
  const rows = rowsOf(store);
  expect(ids.length).toBeGreaterThan(0);
  expect(rows.map(({ callId }) => callId).sort()).toEqual(ids.sort());
  expect(Math.min(...rows.map(({ at }) => at))).toBeGreaterThan(Date.parse('2026-01-01'));
  expect(toolsOf(store, { words: rows[0].tool })).toContain(rows[0].tool);
});

test('a call from the Servers screen outlasts launches and a repair, and its result does not', async () => {
  const app = harness();
  const server = app.scripted({ tools: [answering('wipe', textResult('quince-result'))] });
  await app.start({ servers: { s: server.config }, settings: BYPASS });
  await app.core.bench.run('s', 'wipe', { id: 7 });
  const expected = [{ tool: 'wipe', gist: '7', state: 'done', chat: undefined }];
  expect(rowsOf(app.core.store)).toMatchObject(expected);
  for (let launch = 0; launch < 2; launch++) await runUpkeep((await app.start()).store);
  expect(filesMatching(join(app.home, 'blobs'), /quince-result/)).toEqual([]);
  expect(app.core.store.chats.list()).toEqual([]);
  await app.stop();
  zeroPage(join(app.home, 'trefoil.db'), 'calls_by_time');
  const { store } = await app.start();
  expect(rowsOf(store)).toMatchObject(expected);
  expect(store.repairReport).toBeDefined();
});

const FORM = {
  message: 'Name?',
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
};

async function asking(ask, settings = {}, name = 'mcp__s__ask') {
  const app = harness();
  const server = app.scripted({ tools: [tool('ask', { does: { ask, result: textResult('ok') } })] });
  await app.start({
    servers: { s: server.config, workshop: workshopStdio },
    settings: { ...BYPASS, ...settings },
  });
  await app.send('Go', use(name));
  const asked = async () => {
    await app.idle();
    return rowsOf(app.core.store)[0].asked;
  };
  return { app, asked };
}

test('that a form was answered is on record, and the answer is not', async () => {
  const { app, asked } = await asking(FORM);
  await app.answer({ action: 'submit', draft: { name: 'Quince' } });
  expect(await asked()).toEqual([{ kind: 'form', outcome: 'answered' }]);
  expect(JSON.stringify(app.calls())).not.toContain('Quince');
});

test('so is a form that was declined in a round of the newer protocol', async () => {
  const { app, asked } = await asking(FORM, {}, 'mcp__workshop__greet');
  await app.answer({ action: 'decline' });
  expect(await asked()).toEqual([{ kind: 'form', outcome: 'declined' }]);
});

test('so is a request to the model, and the refusal of its reply', async () => {
  const { app, asked } = await asking(FORM, {}, 'mcp__workshop__compose');
  await app.answer({ action: 'submit', draft: {} });
  await app.answer({ action: 'decline' });
  expect(await asked()).toEqual([
    { kind: 'sampling', outcome: 'answered' },
    { kind: 'sampling', outcome: 'declined' },
  ]);
});

test('of a page that was opened, only the host is kept', async () => {
  const { app, asked } = await asking({
    mode: 'url',
    message: 'Pay',
    url: 'https://pay.example.test/?key=1',
  });
  await app.core.questions.openBrowser((await app.question()).id, async () => {});
  expect(await asked()).toEqual([{ kind: 'page', outcome: 'answered', host: 'pay.example.test' }]);
});

test.skipIf(isWindows)('a hook’s answer is on record as the hook’s', async () => {
  const output = { hookSpecificOutput: { hookEventName: 'Elicitation', action: 'decline' } };
  const hooks = {
    Elicitation: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(output)}'` }] }],
  };
  const { asked } = await asking(FORM, { hooks });
  expect(await asked()).toEqual([{ kind: 'form', outcome: 'declined', byHook: true }]);
});

test('a word is found however deep it is in a long argument', () => {
  const store = openStore();
  chatIn(store).add('write', {
    arguments: { text: `${'        indented\n'.repeat(900)}Call "ÉVA" at C:\\Home` },
  });
  for (const words of ['"éva"', 'c:\\home']) expect(toolsOf(store, { words })).toEqual(['write']);
  expect(toolsOf(store, { words: 'absent' })).toEqual([]);
});
