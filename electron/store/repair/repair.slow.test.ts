import { readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, openStore, runUpkeep, temporaryFolder } from '../../../e2e/support/core.ts';
import { query, zeroPage, zeroPageHolding, zeroPageNumber } from '../../../e2e/support/damage.ts';
import { sample } from '../../../e2e/support/servers.ts';

const search = use('mcp__notebook__search_notes', { query: 'a' });
const LONG = 'word '.repeat(600);

async function withChat() {
  const app = harness();
  await app.start({ servers: { notebook: sample }, settings: BYPASS });
  await app.turn('About quinces', search);
  return { app, path: join(app.home, 'trefoil.db'), close: () => app.stop() };
}

/** Six chats of 201 entries, with a daily copy of them. */
async function manyEntries() {
  const home = temporaryFolder();
  const store = openStore(home);
  const project = store.projects.create({ name: 'Trip' });
  store.transaction(() => {
    for (let chat = 0; chat < 6; chat++) {
      const id = store.chats.blank(project);
      store.chats.touch(id, `Chat ${chat}`);
      for (let n = 0; n < 201; n++)
        store.entries.append(id, {
          kind: 'user',
          text: `Message ${n} ${'word '.repeat(40)}`,
          attachments: [],
        });
    }
  });
  await runUpkeep(store);
  return { home, store, path: join(home, 'trefoil.db') };
}

const messagesIn = (store) =>
  store.chats
    .list()
    .flatMap(({ id }) => store.entries.path(id))
    .filter(({ kind }) => kind === 'user').length;

test('the daily copy of a missing database is kept, and can take its place', async () => {
  const { home, store, path } = await manyEntries();
  store.close();
  rmSync(path);
  const empty = openStore(home);
  await runUpkeep(empty);
  expect(empty.repairReport).toContain('was missing');
  const [copy] = empty.damagedCopies;
  empty.close();
  renameSync(copy.path, path);
  expect(messagesIn(openStore(home))).toBe(1_206);
});

test.each([
  'remembered',
  'outgoing',
  'streams',
  'file_drafts',
  'drafts',
  'chips',
  'grants',
  'spending',
  'calls',
  'open_calls',
  'calls_by_time',
  'chats',
  'entries_by_parent',
])('with a page of %s zeroed and no copy, the very next launch goes on with every message', async (name) => {
  const { app, path, close } = await withChat();
  await close();
  zeroPage(path, name);
  const { store, drafts } = await app.start();
  drafts.saveText(app.chatId, 'More');
  await app.turn('More', search);
  expect(textOf(app.model.last.messages[0])).toBe('About quinces');
  expect(app.notices()).toEqual([]);
  expect(await store.search.find('quinces')).toHaveLength(1);
  expect(store.damagedCopies).toHaveLength(1);
  expect(query(path, 'PRAGMA integrity_check')).toEqual(['ok']);
});

test('a damaged index is rebuilt, and nothing is said to be lost', async () => {
  const { home, store, path } = await manyEntries();
  store.close();
  zeroPage(path, 'entries_by_parent', 'leaf', 2);
  const next = openStore(home);
  for (const { id } of next.chats.list()) expect(next.entries.forksAt(next.entries.path(id))).toEqual([]);
  expect(next.repairReport).toContain('Nothing was lost.');
  expect(messagesIn(next)).toBe(1_206);
});

test.each([
  ['the interior page of entries zeroed', (path) => zeroPage(path, 'entries', 'internal')],
  ['the page of chats zeroed', (path) => zeroPage(path, 'chats')],
  ['the page of projects zeroed', (path) => zeroPage(path, 'projects')],
  ['its first page zeroed', (path) => zeroPageNumber(path, 1)],
  ['its second half cut off', (path) => truncateSync(path, 4_096 * 70)],
  ['all of it cut off', (path) => truncateSync(path, 0)],
])('with %s, what is missing comes from the daily copy', async (_how, spoil) => {
  const { home, store, path } = await manyEntries();
  store.close();
  spoil(path);
  const next = openStore(home);
  const [project] = next.projects.list();
  expect(messagesIn(next)).toBe(1_206);
  expect(next.chats.list().map((chat) => chat.project)).toEqual(Array(6).fill(project.id));
  expect(next.repairReport).toMatch(/came from the copy of .*changed after that may be lost/);
  expect(next.repairReport).not.toContain('missing from');
});

test('with no copy, the messages under a lost page are still found', async () => {
  const { home, store, path } = await manyEntries();
  store.close();
  rmSync(`${path}.daily`);
  zeroPage(path, 'entries', 'internal');
  zeroPage(path, 'drafts');
  expect(messagesIn(openStore(home))).toBe(1_206);
});

test('messages newer than the copy that cannot be read are named as lost, and marked in their chat', async () => {
  const { home, store, path } = await manyEntries();
  const [{ id, title }] = store.chats.list();
  store.entries.append(id, { kind: 'user', text: 'Too new', attachments: [] });
  store.close();
  zeroPageHolding(path, 'Too new');
  const next = openStore(home);
  expect(messagesIn(next)).toBe(1_206);
  expect(next.repairReport).toContain(`Messages are missing from “${title}”`);
  expect(next.entries.path(id).at(-1)).toMatchObject({ kind: 'notice', isGap: true });
});

test.each(['"text":"Spoiled', '"name":"mcp__notebook__search_notes","input":{"query":"lost"'])(
  'a chat that has lost the page with %s shows the rest, and goes on',
  async (lost) => {
    const { app, path, close } = await withChat();
    await app.turn(`Before ${LONG}`);
    await app.turn(
      `Spoiled ${LONG}`,
      { text: LONG, ...use('mcp__notebook__search_notes', { query: 'lost' }) },
      LONG,
    );
    await app.turn(`After ${LONG}`);
    await close();
    rmSync(`${path}.daily`, { force: true });
    zeroPageHolding(path, lost);
    const { store } = await app.start();
    await app.turn('Still there?', 'Yes.');
    expect(store.repairReport).toMatch(
      /Some messages may be lost, since there was no copy.*missing from “About quinces”/,
    );
    expect(app.notices()).toEqual([expect.stringContaining('were lost here')]);
    expect(JSON.stringify(app.model.last.messages)).toMatch(
      /About quinces[^]*were lost here[^]*After word[^]*Still there/,
    );
    // What the later thinking was signed over has gone, so it is refused once and left out.
    expect(app.model.rejections.splice(0).filter((reason) => !reason.includes('signature'))).toEqual([]);
  },
);

test('a file of which nothing can be read, and that has no copy, is left as it is', () => {
  const home = temporaryFolder();
  const junk = 'Not SQLite at all. '.repeat(100);
  writeFileSync(join(home, 'trefoil.db'), junk);
  expect(() => openStore(home)).toThrow('has been left as it is');
  expect(readFileSync(join(home, 'trefoil.db'), 'utf8')).toBe(junk);
});
