// The list of chats, projects, and import and export.
import assert from 'node:assert/strict';
import { LIMITS } from '../../../../shared/base/limits';
import { conversation, message } from '../../../support/claude-export.ts';
import { lines, times, words } from '../text.ts';
import { forgetChats, fullDraft, inLongChat, plain, shortChat } from './scenes.ts';

const pinning = ({ files }) => ({
  instructions: lines(LIMITS.projectInstructionChars - 200),
  pinned: files.map((path) => ({ kind: 'file', path })),
});

async function pinnedProject(world, n) {
  const projectId = world.projects[n];
  await world.ask('projects.change', { projectId, change: pinning(world) });
  await world.ask('projects.cost', { projectId });
  return { projectId };
}

const exported = (name, length) =>
  conversation(
    name,
    times(length, (n) => message(n + 1, n % 2 ? 'assistant' : 'human', words(40))),
  );

async function startExport({ start, seen }) {
  await start('archive.export');
  await seen(({ transfer }) => transfer?.state === 'running');
}

export const CHAT_LIST = {
  async 'chats.open'(world) {
    const { measure, chatId, long } = world;
    const drafting = await fullDraft(world);
    await forgetChats(world);
    await measure({ chatId });
    await measure({ chatId, entryId: long.replies[100] });
    await measure({ chatId: drafting.chatId });
  },
  async 'chats.new'(world) {
    await world.measure();
    await world.measure(await pinnedProject(world, 1));
  },
  async 'chats.move'({ measure, chatId, projects }) {
    await measure({ chatId, projectId: projects[0] });
    await measure({ chatId });
  },
  async 'chats.search'({ measure }) {
    for (const query of ['the', 'of', 'the window']) assert.notEqual((await measure({ query })).length, 0);
  },
  async 'chats.visit'(world) {
    const { measure, ask, chatId, long } = world;
    await shortChat(world);
    await forgetChats(world);
    await measure({ chatId, entryId: long.aside.at(-2) });
    await ask('chats.undo');
  },
  'chats.rename': inLongChat({ title: 'Renamed' }),
  'chats.pin': inLongChat({ pinned: true }),
  async 'chats.delete'({ measure, start, ask, chatId }) {
    await measure({ chatId });
    await start('chats.undo');
    await ask('chats.open', { chatId });
  },
  async 'chats.undo'({ measure, ask, chatId }) {
    await ask('chats.delete', { chatId });
    await measure();
  },
  /** This is what erases a deleted chat. */
  async 'chats.keepChange'({ measure, ask, toDelete }) {
    await ask('chats.delete', { chatId: toDelete.id });
    await measure();
  },

  'projects.create': plain({ name: 'Another' }),
  'projects.change': (world) => world.measure({ projectId: world.projects[2], change: pinning(world) }),
  async 'projects.cost'(world) {
    assert.equal((await world.measure(await pinnedProject(world, 3))).pinned.length, world.sizes.chips);
  },
  'projects.delete': ({ measure, projects }) => measure({ projectId: projects[0] }),

  async 'archive.import'({ measure, pickNew, seen, sizes }) {
    const chats = [
      exported('Long', sizes.longChat),
      ...times(sizes.importedChats, (n) => exported(`Chat ${n}`, 10)),
    ];
    await pickNew('conversations.json', JSON.stringify(chats));
    await measure();
    assert.equal(await seen(({ transfer }) => transfer.chats), chats.length);
  },
  async 'archive.export'({ measure }) {
    assert.equal(await measure(), true);
  },
  async 'archive.cancel'(world) {
    await startExport(world);
    await world.measure();
  },
  async 'archive.dismiss'(world) {
    await startExport(world);
    await world.ask('archive.cancel');
    await world.measure();
  },
};
