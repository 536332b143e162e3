import type { BrowserWindow } from 'electron';
import type { Handlers } from '#shared/contract';
import type { Core } from '../../../core';
import { FileDialogs } from '../file-dialogs';
import type { Mirror } from '../mirror';
import { fileHandlers } from './files';
import { previewHandlers } from './previews';
import { workbookHandlers } from './workbooks';
import { documentHandlers } from './documents';
import { activityHandlers } from './activity';
import { appHandlers } from './app';
import { attachmentHandlers } from './attachments';
import { authoringHandlers } from './authoring';
import { changeHandlers } from './changes';
import { chatHandlers } from './chat';
import { libraryHandlers } from './library';
import { memoryHandlers } from './memory';
import { providerHandlers } from './providers';
import { serverHandlers } from './servers';
import { settingsHandlers } from './settings';
import { skillHandlers } from './skills';
import { viewHandlers } from './views';

/** Gives each group of handlers the parts of the core that it needs. */
export function createHandlers(
  { basis, model, mcp, context, tools, chats }: Core,
  mirror: Mirror,
  window: BrowserWindow,
  onPainted: () => void,
): Handlers {
  const dialogs = new FileDialogs(window, basis.store.blobs);
  const needs = { basis, model, mcp, context, tools, chats, dialogs, window };
  return {
    ...appHandlers(basis, mcp, mirror, onPainted),
    ...providerHandlers(basis, model, mirror),
    ...settingsHandlers(basis, tools, model, dialogs),
    ...libraryHandlers(basis, context, chats, mirror, dialogs),
    ...chatHandlers(basis, model, context, tools, chats, mirror, dialogs),
    ...changeHandlers(basis, tools, chats),
    ...activityHandlers(basis, dialogs),
    ...documentHandlers(needs),
    ...workbookHandlers(needs),
    ...previewHandlers(needs),
    ...fileHandlers(needs),
    ...memoryHandlers(needs),
    ...skillHandlers(needs),
    ...authoringHandlers(needs),
    ...attachmentHandlers(basis, context, dialogs),
    ...serverHandlers(mcp, tools, dialogs),
    ...viewHandlers({ ...basis, ...mcp, ...context, ...tools }, window),
  };
}
