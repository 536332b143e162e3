import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conversation, message, textBlock } from '../../../../e2e/support/claude-export.ts';
import { harness } from '../../../../e2e/support/core.ts';
import { query } from '../../../../e2e/support/damage.ts';
import { bring, said, skips, started, zip } from '../../../../e2e/support/importing.ts';
import { exportChat } from '../export';

test('an untidy export arrives with its projects, and can be searched and carried on', async () => {
  const app = await started();
  const untidy = [
    message(1, 'human', ''),
    message(2, 'assistant', [{ type: 'thinking', thinking: 'Hm.' }, textBlock('Half \ud83d, \\ud83d {')]),
    message(3, 'human', 'Read this', {
      attachments: [{ file_name: 'memo.txt', extracted_content: 'Ship on Monday. '.repeat(2_000) }],
      files: [{ file_name: 'memo.txt' }, { file_name: 'photo.png' }],
    }),
    message(4, 'assistant', [
      { type: 'tool_use', id: null, name: 'drive:search files', input: 'odd' },
      { type: 'tool_result', tool_use_id: null, is_error: true, content: [] },
      {
        type: 'tool_use',
        name: 'artifacts',
        input: { type: 'text/html', title: 'Page', content: '<p>zeppelin</p>' },
      },
      { type: 'token_budget' },
      textBlock(' '),
      { type: 'tool_use', id: 'a', name: 'web_search', input: { query: 'x' } },
    ]),
    message(5, 'assistant', [{ type: 'thinking', thinking: 'Only this.' }]),
  ];
  const docs = [{ uuid: 'd', filename: '../plan.pdf', content: 'Plan A' }];
  const report = await bring(
    app,
    zip({
      'data/conversations.json': [
        conversation('Untidy', untidy, { project_uuid: 'p' }),
        conversation('Empty', []),
      ],
      'data/projects/p.json': { uuid: 'p', name: 'Shop', prompt_template: 'Prices are in euros.', docs },
      'data/users.json': [],
      '__MACOSX/data/._conversations.json': 'x',
    }),
    'export.dms',
  );
  expect(report).toMatchObject({ state: 'done', chats: 1, projects: 1 });
  expect(skips(report)).toEqual([
    'data/users.json',
    'A message in “Untidy”',
    'photo.png in “Untidy”',
    'Empty',
  ]);
  const { store, projectChats } = app.core;
  const [project] = store.projects.list();
  expect(store.chats.list()).toMatchObject([
    { title: 'Untidy', project: project.id, updatedAt: Date.UTC(2025, 2, 1, 9, 5) },
  ]);
  expect((await projectChats.cost(project.id)).pinned).toMatchObject([
    { name: '_plan.pdf.txt', problem: undefined },
  ]);
  expect(await store.search.find('zeppelin')).toHaveLength(1);
  expect(app.calls().map(({ state }) => state)).toEqual(['failed', 'unknown']);
  await app.turn('And now?', 'Carried on.');
  expect(said(app).at(-1)).toBe('Carried on.');
  expect(JSON.stringify(app.model.last)).toMatch(/in euros[^]*Ship on Monday/);

  const { drafts } = app.core;
  const [{ attachment }] = await drafts.whenRead(projectChats.newChat(project.id));
  expect(attachment.blocks[0].text).toContain('file="_plan.pdf.txt"');
});

test('a second import adds only what is new, whichever side has gone on', async () => {
  const app = await started();
  const first = [message(1, 'human', 'One'), message(2, 'assistant', 'Two')];
  const oldest = first.map((each) => ({ ...each, content: undefined, parent_message_uuid: undefined }));
  await bring(
    app,
    `\ufeff${JSON.stringify([conversation('A', oldest), conversation('A', oldest)], null, 2)}`,
  );
  const grown = [...first, message(3, 'assistant', 'Two again', { parent_message_uuid: 'message-1' })];
  expect(await bring(app, [conversation('A', grown.toReversed())])).toMatchObject({ chats: 0, grown: 1 });
  expect(said(app)).toEqual(['One', 'Two again']);
  await app.turn('Here', 'Yes');
  expect(await bring(app, [conversation('A', grown)])).toMatchObject({ grown: 0, unchanged: 1 });
  await bring(app, [conversation('A', [...grown, message(4, 'human', 'There')])]);
  expect(said(app)).toEqual(['One', 'Two again', 'Here', 'Yes']);

  const { store, organiser } = app.core;
  const { items, branches } = JSON.parse(await exportChat(store, app.chatId, 'json'));
  expect(branches).toMatchObject([
    { after: items[0].id, items: [{ segments: [{ text: 'Two' }] }] },
    { after: items[1].id, items: [{ text: 'There' }] },
  ]);
  expect(await exportChat(store, app.chatId, 'md')).toContain('one branch');

  await organiser.delete(app.chatId);
  expect(await bring(app, [conversation('A', first)])).toMatchObject({ chats: 1 });
  await app.turn('Back', 'Again');
  expect(said(app)).toEqual(['One', 'Two', 'Back', 'Again']);
});

test('a file that is not an export says what it is, and one that breaks off keeps what came before', async () => {
  const app = await started();
  const chats = JSON.stringify(['A', 'B'].map((name) => conversation(name, [message(1, 'human', 'Hello')])));
  for (const [content, words] of [
    [zip({ 'holiday/beach.jpg': 'x' }), 'holds holiday/beach.jpg'],
    [zip({ 'conversations.json': chats }).subarray(0, 100), 'end is missing'],
    [zip({ 'conversations.json': [{ mapping: {} }] }), 'ChatGPT'],
    [zip({ 'trefoil.json': { version: 99 } }), 'newer Trefoil'],
    [{ data_files: [] }, 'lists the downloads'],
    ['Dear diary', 'neither a zip'],
    ['', 'is empty'],
    [chats.slice(0, -20), 'ends too early'],
  ])
    expect((await bring(app, content)).failure).toContain(words);
  expect(app.core.store.chats.list()).toMatchObject([{ title: 'A' }]);
});

test('Cancel keeps whole chats, and the next import brings the rest', async () => {
  const app = await started();
  const turn = [message(1, 'human', 'Hello'), message(2, 'assistant', 'word '.repeat(10_000))];
  const chats = Array.from({ length: 40 }, (_, n) => conversation(`Chat ${n}`, turn));
  const stop = app.core.store.entries.branched.on(() => void app.core.transfers.cancel());
  const { state, chats: arrived } = await bring(app, chats);
  stop();
  expect([state, arrived < 40]).toEqual(['cancelled', true]);
  expect(await bring(app, chats)).toMatchObject({ chats: 40 - arrived, unchanged: arrived, grown: 0 });
});

test('an exit at any moment of an import leaves only whole chats, and the next import brings the rest', async () => {
  const app = await started();
  const long = Array.from({ length: 30 }, (_, n) =>
    message(n + 1, n % 2 ? 'assistant' : 'human', 'word '.repeat(2_000)),
  );
  const chats = ['A', 'B', 'C'].map((name) => conversation(name, long));
  const copies = [];
  const add = app.core.store.whole.add.bind(app.core.store.whole);
  let added = 0;
  app.core.store.whole.add = (...args) => {
    if (++added % 20 === 0) cpSync(app.home, copies[copies.push(harness()) - 1].home, { recursive: true });
    return add(...args);
  };
  await bring(app, chats);
  expect(copies).toHaveLength(4);
  for (const copy of copies) {
    const { store } = await copy.start();
    const lengths = () => store.chats.list().map(({ id }) => store.entries.path(id).length);
    expect(lengths().filter((length) => length !== 30)).toEqual([]);
    await bring(copy, chats);
    expect(lengths()).toEqual([30, 30, 30]);
  }
});

test('a chat that shows only its first message is made whole by importing it again', async () => {
  const app = await started();
  const chats = [conversation('A', [message(1, 'human', 'One'), message(2, 'assistant', 'Two')])];
  await bring(app, chats);
  query(join(app.home, 'trefoil.db'), 'UPDATE chats SET leaf_id = 1 WHERE leaf_id = 2');
  await app.start();
  expect(await bring(app, chats)).toMatchObject({ grown: 1 });
  expect(said(app)).toEqual(['One', 'Two']);
});

test('a message that has grown under the same id arrives whole, and an older export does not take it back', async () => {
  const app = await started();
  const saying = (...replies) => [
    conversation('A', [
      message(1, 'human', 'Count'),
      ...replies.map((text, n) => message(n + 2, n ? 'human' : 'assistant', text)),
    ]),
  ];
  await bring(app, saying('One, two', 'Go on'));
  expect(await bring(app, saying('One, two, three', 'Go on'))).toMatchObject({ grown: 1 });
  expect(said(app)).toEqual(['Count', 'One, two, three', 'Go on']);
  for (const text of ['One, two', 'One, two, three']) {
    expect(await bring(app, saying(text, 'Go on'))).toMatchObject({ grown: 0, unchanged: 1 });
    expect(said(app)).toEqual(['Count', 'One, two, three', 'Go on']);
  }
});

test('removing an imported document can be undone, and afterwards importing again brings it back', async () => {
  const app = await started();
  const { store, projectChats, organiser } = app.core;
  const docs = ['a.md', 'b.md'].map((filename) => ({ filename, content: `Text of ${filename}` }));
  const bringProject = () => bring(app, [{ uuid: 'p', name: 'Shop', docs }], 'projects.json');
  await bringProject();
  const [{ id, pinned }] = store.projects.list();
  projectChats.unpin(id, pinned[0]);
  expect(organiser.undoable).toBe('Deleted “a.md”');
  organiser.undo();
  expect(store.projects.get(id).pinned).toEqual(pinned);
  expect(readFileSync(pinned[0].path, 'utf8')).toBe('Text of a.md');
  projectChats.unpin(id, pinned[0]);
  organiser.keep();
  expect(existsSync(pinned[0].path)).toBe(false);
  await bringProject();
  expect(store.projects.get(id).pinned).toEqual(pinned.toReversed());
});
