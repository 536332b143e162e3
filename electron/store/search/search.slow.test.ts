import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openStore, temporaryFolder } from '../../../e2e/support/core.ts';
import { zeroPage } from '../../../e2e/support/damage.ts';

function holding(...texts) {
  const store = openStore();
  const chatId = store.chats.blank();
  for (const text of texts) store.entries.append(chatId, { kind: 'user', text, attachments: [] });
  return (query) => store.search.find(query);
}

const marked = ({ snippet, matches }) => matches.map((position) => snippet[position]).join('');
const TEXTS = [
  'Un café à Zürich, Straße 5',
  '明日は東京に行きます',
  '한국어 공부',
  'const getUserName = (a) => a?.b; // C++ "NOT" x*',
  'Привет, ёж',
  'Written in Go',
  '100% of a_b',
  '😀 cafe\u0301ine',
];

test.each([
  ['CAFE zurich', ['caféZürich']],
  ['caféine', ['caféine']],
  ['strasse', ['Straße']],
  ['東京', ['東京']],
  ['京', ['京']],
  ['京都', []],
  ['국어', ['국어']],
  ['username', ['UserName']],
  ['c++', ['C++']],
  ['=>', ['=>']],
  ['a?.b', ['a?.b']],
  ['"NOT"', ['"NOT"']],
  ['x* c#', []],
  ['ПРИВЕТ еж', ['Приветёж']],
  ['ве', ['ве']],
  ['ёж', ['ёж']],
  ['go', ['Go']],
  ['0%', ['0%']],
  ['a%b', []],
  ['cafe OR tea', []],
  ['text:', []],
])('%j marks %j', async (query, found) => {
  expect((await holding(...TEXTS)(query)).map(marked)).toEqual(found);
});

test('a snippet comes from where the match is, however long the message', async () => {
  const [found] = await holding(`${'Füller\n'.repeat(50_000)}the quince ${'more '.repeat(500)}`)('quince');
  expect([marked(found), found.snippet.length < 170]).toEqual(['quince', true]);
});

test('any text finds the message that holds it', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: 'binary', maxLength: 12 }),
      fc.string({ maxLength: 12 }),
      async (odd, plain) => {
        const text = `abc${plain} ${odd}`;
        const find = holding(text);
        expect([(await find(text)).length, (await find(plain)).length <= 1]).toEqual([1, true]);
      },
    ),
    { seed: 6, numRuns: 150 },
  );
});

test('a busy chat does not crowd out an older one, and a tool’s result leads to its call', async () => {
  const store = openStore();
  const older = store.chats.blank();
  const { id } = store.entries.append(older, {
    kind: 'assistant',
    blocks: [{ type: 'tool_use', name: 'read', input: {} }],
  });
  store.entries.append(older, {
    kind: 'results',
    results: [{ blocks: [{ type: 'text', text: 'An invoice' }] }],
  });
  const newer = store.chats.blank();
  for (let n = 0; n < 100; n++)
    store.entries.append(newer, { kind: 'user', text: 'invoice', attachments: [] });
  expect((await store.search.find('invoice'))[3]).toMatchObject({ chatId: older, entryId: id });
});

test('the whole phrase comes before its scattered words, however many and new those are', async () => {
  const scattered = Array.from({ length: 600 }, () => 'a plan to launch');
  const [first, second] = await holding(
    `launch it. ${'Filler. '.repeat(99)} The Launch plan`,
    ...scattered,
  )('launch plan');
  expect([marked(first), marked(second)]).toEqual(['Launch plan', 'planlaunch']);
});

test('whichever lists of the index it reads, it finds exactly the messages that hold every word', async () => {
  // Few letters, so that many messages have a word's runs without the word.
  const wordsOf = (maxLength) =>
    fc.array(fc.string({ unit: fc.constantFrom(...'aaabbcя😀'), minLength: 1, maxLength: 9 }), {
      minLength: 1,
      maxLength,
    });
  const texts = fc.sample(wordsOf(30), { seed: 1, numRuns: 50 }).map((words) => words.join(' '));
  const find = holding(...texts);
  const passages = texts.flatMap((text) =>
    [...text.matchAll(/.{2,14}/gu)].map(([passage]) => passage.trim()),
  );
  const madeUp = fc.sample(wordsOf(3), { seed: 2, numRuns: 200 }).map((words) => words.join(' '));
  for (const query of [...passages, ...madeUp].filter((one) => /\S{2}/u.test(one))) {
    const holders = (terms) =>
      texts
        .flatMap((text, index) => (terms.every((term) => text.includes(term)) ? [index + 1] : []))
        .reverse();
    const found = (await find(query)).map(({ entryId }) => entryId);
    expect(found, query).toEqual([...new Set([...holders([query]), ...holders(query.split(' '))])]);
  }
});

test('a search goes on past a batch of candidates that do not hold the words', async () => {
  const find = holding('abcabd rare', ...Array(2_500).fill('abc bca cab abd rare'));
  expect((await find('abcabd rare')).map(({ entryId }) => entryId)).toEqual([1]);
});

test('a rare character is found beside a common word, even as the last of a message', async () => {
  const find = holding('see the §', ...Array(100).fill('the end'));
  expect(await find('the §')).toHaveLength(1);
});

test('searches that overlap all get their answers', async () => {
  const find = holding('quince', 'quinoa');
  const answers = await Promise.all([find('quin'), find('quinc'), find('quino')]);
  expect(answers.map(({ length }) => length)).toEqual([2, 1, 1]);
});

test.each([
  ['deleted', (home) => rmSync(join(home, 'search.db'))],
  ['overwritten', (home) => writeFileSync(join(home, 'search.db'), 'Not SQLite at all. '.repeat(100))],
  ['damaged inside', (home) => zeroPage(join(home, 'search.db'), 'search_data', 'leaf', -1)],
  ['that of another database', (home) => rmSync(join(home, 'trefoil.db'))],
])('an index that is %s is built anew', async (_how, spoil) => {
  const home = temporaryFolder();
  const say = (store, text) =>
    store.entries.append(store.chats.blank(), { kind: 'user', text, attachments: [] });
  const before = openStore(home);
  for (let n = 0; n < 3; n++) say(before, 'An earlier message');
  await before.search.catchUp();
  before.close();
  spoil(home);
  const store = openStore(home);
  say(store, 'A quince');
  expect(await store.search.find('quince')).toHaveLength(1);
  expect(await store.search.find('earlier')).toHaveLength(store.chats.list().length - 1);
});

test('imported messages are listed by their dates, not by when they were stored', async () => {
  const store = openStore();
  store.transaction(() => {
    for (const year of [2024, 2025, 2023]) {
      const [id, at] = [crypto.randomUUID(), Date.UTC(year)];
      store.whole.create({ id, title: String(year), updatedAt: at, pinned: false, options: {} });
      const entry = store.whole.add(id, null, at, { kind: 'user', text: 'Lisbon', attachments: [] });
      store.whole.moveLeaf(id, entry);
    }
  });
  expect((await store.search.find('lisbon')).map(({ title }) => title)).toEqual(['2025', '2024', '2023']);
});
