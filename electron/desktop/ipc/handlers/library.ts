import type { HandlersOf } from '#shared/contract';
import type { ContextPart } from '../../../core/context';
import type { Basis } from '../../../core/basis';
import type { ChatPart } from '../../../core/chats';
import type { Mirror } from '../mirror';
import type { FileDialogs } from '../file-dialogs';

export function libraryHandlers(
  { store }: Basis,
  { documents }: ContextPart,
  { organiser, projectChats, transfers }: ChatPart,
  mirror: Mirror,
  dialogs: FileDialogs,
): HandlersOf<'chats' | 'projects' | 'archive'> {
  return {
    'chats.new': ({ projectId }) => {
      mirror.open(projectChats.newChat(projectId));
      documents.refreshSoon(projectId);
      return mirror.chatId;
    },
    'chats.move': ({ chatId, projectId }) => projectChats.move(chatId, projectId),
    'chats.open': ({ chatId, entryId }) => mirror.open(chatId, entryId),
    'chats.search': ({ query }) => store.search.find(query),
    'chats.visit': ({ chatId, entryId }) => {
      organiser.visit(chatId, entryId);
      mirror.open(chatId, entryId);
    },
    'chats.rename': ({ chatId, title }) => organiser.rename(chatId, title),
    'chats.pin': ({ chatId, pinned }) => organiser.pin(chatId, pinned),
    'chats.delete': async ({ chatId }) => {
      await organiser.delete(chatId);
      if (chatId === mirror.chatId) mirror.open(projectChats.blank());
    },
    'chats.undo': () => {
      const chatId = organiser.undo();
      if (chatId && [chatId, projectChats.blank()].includes(mirror.chatId)) mirror.open(chatId);
    },
    'chats.keepChange': () => organiser.keep(),
    'projects.create': ({ name }) => store.projects.create({ name }),
    'projects.change': ({ projectId, change }) => projectChats.change(projectId, change),
    'projects.unpin': ({ projectId, pin }) => projectChats.unpin(projectId, pin),
    'projects.answerProposal': ({ projectId, accept }) => projectChats.answerProposal(projectId, accept),
    'projects.cost': ({ projectId }) => projectChats.cost(projectId),
    'projects.delete': async ({ projectId }) => {
      await projectChats.delete(projectId);
      documents.refreshSoon(projectId);
      if (!store.chats.has(mirror.chatId)) mirror.open(projectChats.blank());
    },
    'archive.import': async () => {
      const paths = transfers.isRunning ? [] : await dialogs.pickFiles(['multiSelections']);
      if (paths.length > 0) void transfers.import(paths);
      return transfers.isRunning;
    },
    'archive.export': async () => {
      const name = `Trefoil ${new Date().toLocaleDateString('sv')}.zip`;
      const path = transfers.isRunning ? undefined : await dialogs.pickTarget(name);
      if (path) void transfers.export(path);
      return transfers.isRunning;
    },
    'archive.cancel': () => transfers.cancel(),
    'archive.dismiss': () => transfers.dismiss(),
  };
}
