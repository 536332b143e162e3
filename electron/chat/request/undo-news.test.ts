import { expect, test } from 'vitest';
import { shop, write } from '../../../e2e/support/shop.ts';

test('a branch that went on while a change stood is told how its undos ended', async () => {
  const { app, restore } = await shop();
  const { conversation, store } = app.core;
  await app.turn('Go', write('a', '1'), 'Done.');
  const [calls, path] = [app.calls(), store.entries.path(app.chatId)];
  await conversation.regenerate(app.chatId, path.find(({ kind }) => kind === 'assistant').id);
  await app.idle();
  const other = store.entries.path(app.chatId).at(-1).id;
  store.entries.switchTo(app.chatId, path.at(-1).id);
  for (const direction of ['undo', 'redo', 'undo']) await restore(direction, { calls });
  store.entries.switchTo(app.chatId, other);
  await app.turn('And?', 'Noted.');
  expect(JSON.stringify(app.model.last.messages)).toContain('The user undid changes that tool calls');
});

test('Claude is told once of changes that were kept when its reply was regenerated', async () => {
  const { app } = await shop({ a: 'old' });
  await app.turn('Go', write('a', 'new'), 'Done.');
  await app.core.conversation.regenerate(app.chatId, app.path().at(-1).id);
  await app.idle();
  await app.turn('And?');
  expect(JSON.stringify(app.model.last.messages).match(/kept the changes: \S*a\\"/g)).toHaveLength(1);
});

test('an undo in another branch is told to the branch that was open, and not to a later retry', async () => {
  const { app, restore } = await shop({ a: 'old' });
  const regenerate = async (...steps) => {
    app.model.script(...steps);
    await app.core.conversation.regenerate(app.chatId, app.path().at(-1).id);
    await app.idle();
  };
  await app.turn('Go', write('a', 'A'), 'Done.');
  const calls = app.calls();
  await regenerate(write('a', 'B'), 'Done again.');
  const [{ token }] = (await restore('undo', { calls })).conflicts;
  await restore('undo', { calls, settlement: [token] });
  expect(app.calls().every(({ changes }) => changes[0].undoneAt)).toBe(true);
  const answered = app.path().at(-1).id;
  await app.turn('And?');
  expect(JSON.stringify(app.model.last.messages)).toContain('The user undid');
  await app.core.conversation.regenerate(app.chatId, answered);
  await app.idle();
  expect(JSON.stringify(app.model.last.messages)).not.toMatch(/The user (undid|kept)/i);
});
