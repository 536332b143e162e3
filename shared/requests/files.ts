import { z } from 'zod';
import type { ChatFile, FileContent, SavedEdit } from '../chat/files';
import { action, chatId, id, returns } from './define';

const version = { chatId, version: id };

export const fileRequests = {
  'files.list': returns<ChatFile[]>()({ chatId }),
  'files.read': returns<FileContent>()(version),
  'files.bytes': returns<Uint8Array>()(version),
  /** `version` is the one that the edit began from. */
  'files.edit': returns<SavedEdit>()({ ...version, text: z.string() }),
  /** Keeps an edit that is still being typed, in case the app is killed. */
  'files.saveDraft': action({ ...version, text: z.string() }),
  'files.restore': action(version),
  'files.save': action(version),
  'files.open': action(version),
  'files.drag': action(version),
  /** Attaches a file that was made in the chat `from`. */
  'files.attach': action({ chatId, from: chatId, name: z.string() }),
};
