import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, StatementSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { totalUsage } from '#shared/model/spending';
import { openStore, runUpkeep, temporaryFolder } from '../../../e2e/support/core.ts';
import { filesMatching, query, zeroPage } from '../../../e2e/support/damage.ts';
import { ROOT } from '../../../e2e/support/servers.ts';

const KEPT = '5f94b88e-118d-4a91-aa64-9cebac6381b4';
const FARES = 'f96f9270-6617-45f7-9e3c-48b5549a8c4f';

function released(format, sql = '') {
  const home = temporaryFolder();
  cpSync(join(ROOT, 'e2e/fixtures', format), home, { recursive: true });
  const path = join(home, 'trefoil.db');
  const sqlite = new DatabaseSync(path);
  sqlite.exec(sql);
  sqlite.close();
  return { home, path };
}

function contentsOf(home) {
  const store = openStore(home);
  const contents = {
    projects: store.projects.list(),
    grants: store.grants.all,
    month: store.spending.total('month', '2026-12'),
    chats: store.chats.list().map(({ id }) => ({
      ...store.chats.get(id),
      tree: store.whole.tree(id),
      chips: store.unsent.chips(id),
      tables: store.filesOf(id).tables(),
      uses: store.spending.total('chat_id', id),
    })),
  };
  store.close();
  return contents;
}

test('projects, grants, costs, chips and tables move to tables of their own, once', () => {
  const { home, path } = released('format-2');
  const contents = contentsOf(home);
  const [kept, fares] = contents.chats;
  expect(contents.projects).toMatchObject([{ name: 'Trip', instructions: 'Prices are in euros.' }]);
  expect(contents.grants).toMatchObject([
    { server: 'notebook', subject: { tool: { name: 'search_notes' } } },
  ]);
  expect(fares).toMatchObject({
    project: contents.projects[0].id,
    options: { webSearch: true },
    uses: [{ requests: 3, input: 5_710, output: 63, searches: 1 }],
    chips: [{ name: 'later.txt' }],
    tables: [{ name: expect.stringMatching(/^fares_/), format: 'delimited' }],
  });
  expect(fares.tree[0].body.attachments[0].tables).toEqual([fares.tables[0].name]);
  expect(kept.options.webSearch).toBe(false);
  // Its replies are older than the tallies, and no launch had counted them.
  const replies = kept.tree.filter(({ body }) => body.usage);
  expect(totalUsage(kept.uses).requests).toBe(replies.length);
  expect(replies.every(({ body }) => body.turnUses && !body.turnUsage)).toBe(true);
  expect(totalUsage(contents.month).requests).toBe(replies.length + 3);
  expect(query(path, 'SELECT DISTINCT topic FROM remembered ORDER BY 1')).toEqual([
    'restrictions',
    'sample-notes',
  ]);
  expect(contentsOf(home)).toEqual(contents);
});

test('replies that a launch had already counted are not counted again', () => {
  const { home } = released(
    'format-2',
    "INSERT INTO remembered VALUES ('tallies', 'newest-unread-entry', '0')",
  );
  expect(totalUsage(contentsOf(home).month).requests).toBe(3);
});

test('whole chips get rows, and one with no source gets what was read as its source', () => {
  const chip = (id, source) => {
    const parts = [{ kind: 'text', text: `Text of ${id}`, length: 9 }];
    return {
      id,
      name: id,
      source,
      mentioned: false,
      state: 'ready',
      attachment: { id, name: id, source, parts, blocks: [] },
    };
  };
  const { home } = released(
    'format-1',
    `UPDATE drafts SET chips = '${JSON.stringify([chip('b', { kind: 'upload' }), chip('a', { kind: 'result', server: 's' })])}';
     INSERT INTO outgoing VALUES (1, '${KEPT}', 'Waiting', '${JSON.stringify([chip('c', { kind: 'upload' })])}')`,
  );
  const { unsent, blobs } = openStore(home);
  const held = (chips) => chips.map(({ source }) => blobs.text(source.blob));
  expect(held(unsent.chips(KEPT))).toEqual(['Text of b', 'Text of a']);
  expect(held(unsent.outgoing()[0].chips)).toEqual(['Text of c']);
});

test('the first release’s key moves to where the others are', () => {
  const { home } = released('format-1-with-account');
  const read = () => JSON.parse(readFileSync(join(home, 'account.json'), 'utf8'));
  const { address, key } = read();
  openStore(home);
  expect(read()).toEqual({ address, secrets: { default: { 'API key': key } } });
});

test('no backup stays, so a chat that is deleted afterwards is gone from the whole folder', async () => {
  const { home } = released('format-2');
  const store = openStore(home);
  expect(readdirSync(home).filter((name) => name.includes('backup'))).toEqual([]);
  store.chats.mark(FARES, 'deleted', true);
  store.purgeDeleted();
  await runUpkeep(store);
  expect(filesMatching(home, /high at six|tides/i)).toEqual([]);
});

test('an exit after any statement of the migration loses nothing', () => {
  const expected = contentsOf(released('format-2').home);
  const { home } = released('format-2');
  // A copy of the folder is what a kill at that moment would leave.
  const copies = [];
  const spies = [
    [DatabaseSync.prototype, 'exec'],
    [StatementSync.prototype, 'run'],
  ].map(([owner, method]) => {
    const original = owner[method];
    return vi.spyOn(owner, method).mockImplementation(function (...args) {
      const result = original.apply(this, args);
      copies.push(temporaryFolder());
      cpSync(home, copies.at(-1), { recursive: true });
      return result;
    });
  });
  onTestFinished(() => vi.restoreAllMocks());
  openStore(home).close();
  for (const spy of spies) spy.mockRestore();
  expect(copies.length).toBeGreaterThan(30);
  for (const copy of copies) {
    expect(contentsOf(copy)).toEqual(expected);
    expect(readdirSync(copy).filter((name) => name.includes('backup'))).toEqual([]);
  }
});

test.each(['entries_by_parent', 'search_data'])(
  'a released database with a damaged %s is repaired and converted',
  (name) => {
    const { home, path } = released('format-2');
    zeroPage(path, name);
    expect(contentsOf(home)).toEqual(contentsOf(released('format-2').home));
  },
);

test.each([
  ['newer Trefoil', 'PRAGMA user_version = 99'],
  ['could not be opened', 'CREATE TABLE files (x)'],
])('a database is refused untouched: %s', (reason, sql) => {
  const { home, path } = released('format-2', sql);
  const before = readFileSync(path);
  expect(() => openStore(home)).toThrow(reason);
  expect(readFileSync(path).equals(before)).toBe(true);
});
