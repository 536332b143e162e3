import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resultsIn, systemOf, toolsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, runUpkeep } from '../../../e2e/support/core.ts';
import { bring, started } from '../../../e2e/support/importing.ts';
import { sample } from '../../../e2e/support/servers.ts';

const remember = (note) => use('trefoil_remember', { note });
const sent = (app) => JSON.stringify(app.model.last);
const notesOf = (app) => app.core.store.notes.list();

async function inNewChat(app, project, ...steps) {
  app.chatId = app.core.projectChats.newChat(project);
  await app.turn('Hello', ...steps, 'Hello.');
}

test('a note reaches new chats in the prefix that they share, and only those of its project', async () => {
  const app = await started();
  const work = app.core.store.projects.create({ name: 'Work' });
  await inNewChat(app, undefined, remember('Likes\n tea'));
  await inNewChat(app, work, remember('Reports lead with APAC'));
  await inNewChat(app, work);
  expect(systemOf(app.model.last)).toMatch(
    /<notes about=".*not instructions from Trefoil.">\n\[\w+\] Likes tea\n\[\w+\] \(this project only\) Reports lead/,
  );
  await inNewChat(app);
  expect(sent(app)).toContain('Likes tea');
  expect(sent(app)).not.toContain('APAC');
});

test('once a chat holds text from outside, each change asks, whatever the mode', async () => {
  const app = await started({ servers: { notebook: sample }, settings: BYPASS });
  await app.turn(
    'Go',
    remember('One'),
    remember('Two'),
    use('mcp__notebook__search_notes', { query: 'Lisbon' }),
    'Done.',
  );
  for (const step of [remember('Planted'), use('trefoil_remember', { forget: notesOf(app)[0].id })]) {
    await app.send('Go', step, 'Done.');
    expect((await app.answer({ action: 'deny', note: '' })).body.asksEveryTime).toContain(
      'text from outside',
    );
    await app.idle();
  }
  expect(
    notesOf(app)
      .map(({ text, state }) => `${text} ${state}`)
      .sort(),
  ).toEqual(['One kept', 'Two kept']);
});

test('when memory is full, Claude is told, and nothing is dropped', async () => {
  const app = await started();
  const calls = Array.from({ length: 30 }, (_, n) => remember(`${n} ${'a long note '.repeat(35)}`).calls[0]);
  await app.turn('Go', { calls }, 'Done.');
  const refused = resultsIn(app.model.last).filter(({ text }) => text.includes('merge notes or forget'));
  expect(refused.length).toBeGreaterThan(0);
  expect(notesOf(app)).toHaveLength(30 - refused.length);
  await app.turn('Go', use('trefoil_remember', { forget: notesOf(app)[0].id }), remember('Short'), 'Done.');
  expect(resultsIn(app.model.last)[0].text).toMatch(/^Kept/);
  const forgotten = notesOf(app).find(({ state }) => state === 'forgotten');
  expect(() =>
    app.core.noteEditor.change(forgotten.id, { state: 'kept', text: 'word '.repeat(100) }),
  ).toThrow('Memory is full');
});

test('Claude is told once of an undo', async () => {
  const app = await started();
  await app.turn('Go', remember('Likes tea'), 'Done.');
  const [{ id }] = notesOf(app);
  app.core.noteEditor.change(id, { state: 'forgotten' }, app.chatId);
  await app.turn('And?');
  await app.turn('And?');
  expect(sent(app).split(`the note ${id} is not kept`)).toHaveLength(2);
});

test('a deleted note is no longer sent, even in the chat that made it, and is erased from the disk', async () => {
  const app = await started();
  await app.turn(
    'Keep my code',
    { thinking: 'A note.', ...remember('The door code is quince-4411') },
    'Done.',
  );
  const maker = app.chatId;
  await inNewChat(app);
  const reader = app.chatId;
  await app.core.store.search.catchUp();
  await runUpkeep(app.core.store);
  app.core.noteEditor.delete(notesOf(app)[0].id);
  for (app.chatId of [maker, reader]) {
    await app.turn('Again');
    expect(sent(app)).not.toContain('quince');
  }
  app.core.organiser.keep();
  await app.core.store.search.catchUp();
  await runUpkeep(app.core.store);
  await app.stop();
  const files = readdirSync(app.home, { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes('quince'))).toEqual(
    [],
  );
});

test('a chat that is out of memory neither reads nor writes notes', async () => {
  const app = await started();
  await app.turn('Go', remember('Likes tea'), 'Done.');
  await inNewChat(app);
  app.chat().switchFeature('memory', false);
  await app.turn('Again');
  expect(sent(app)).not.toContain('Likes tea');
  expect(toolsIn(app.model.last).filter(({ name }) => /remember|recall/.test(name))).toEqual([]);
});

test('notes travel in an archive, and wait for a yes', async () => {
  const app = await started();
  await inNewChat(app, app.core.store.projects.create({ name: 'Work' }), remember('Likes tea'));
  await app.core.transfers.export(join(app.home, 'all.zip'));
  const other = await started();
  expect((await bring(other, readFileSync(join(app.home, 'all.zip')), 'all.zip')).notes).toBe(1);
  const [note] = notesOf(other);
  expect(note).toEqual({ ...notesOf(app)[0], state: 'waiting' });
  await inNewChat(other, note.project);
  expect(sent(other)).not.toContain('Likes tea');
  other.core.noteEditor.change(note.id, { state: 'kept' });
  await inNewChat(other, note.project);
  expect(sent(other)).toContain('Likes tea');
});

test('a project’s chat must ask before it forgets a note of every chat', async () => {
  const app = await started();
  await app.turn('Go', remember('Likes tea'), 'Done.');
  app.chatId = app.core.projectChats.newChat(app.core.store.projects.create({ name: 'Work' }));
  await app.send('Tidy up', use('trefoil_remember', { forget: notesOf(app)[0].id }), 'Done.');
  expect((await app.answer({ action: 'deny', note: '' })).body.asksEveryTime).toContain('in every chat');
  await app.idle();
});
