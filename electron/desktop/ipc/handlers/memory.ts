import { shell } from 'electron';
import { Problem } from '#shared/base/failure';
import { mayOpenOutside } from '#shared/chat/files';
import type { HandlersOf } from '#shared/contract';
import { chatAsDocument } from '../../../chat/memory/as-document';
import { instructionFilesIn } from '../../../context/documents/instruction-files';
import type { Core } from '../../../core';

export function memoryHandlers({
  basis: { store },
  context: { documents, drafts },
  chats: { noteEditor },
}: Pick<Core, 'basis' | 'context' | 'chats'>): HandlersOf<'memory'> {
  return {
    'memory.change': ({ id, change, undoneIn }) => noteEditor.change(id, change, undoneIn),
    'memory.delete': ({ id }) => noteEditor.delete(id),
    'memory.attachChat': ({ chatId, from }) => {
      const { name, bytes } = chatAsDocument(store, from);
      return drafts.upload(chatId, name, bytes);
    },
    'memory.refreshIndex': ({ projectId }) => documents.of(projectId).then(() => undefined),
    'memory.rebuildIndex': ({ projectId }) => documents.rebuild(projectId),
    'memory.indexStatus': async ({ projectId }) => (await documents.peek(projectId))?.status ?? null,
    'memory.openDocument': async ({ projectId, path }) => {
      if (!(await (await documents.of(projectId))?.holds(path)))
        throw new Problem('That file has changed, or is no longer among the project’s documents.');
      if (!mayOpenOutside(path)) return shell.showItemInFolder(path);
      const failure = await shell.openPath(path);
      if (failure) throw new Problem(`It could not be opened. ${failure}`);
    },
    'memory.instructionFiles': ({ projectId }) => instructionFilesIn(store.projects.get(projectId).folders),
  };
}
