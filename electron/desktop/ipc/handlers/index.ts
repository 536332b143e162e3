import type { BrowserWindow } from 'electron';
import type { Handlers } from '#shared/contract';
import type { Core } from '../../../core';
import { FileDialogs } from '../file-dialogs';
import type { Mirror } from '../mirror';
import { appHandlers } from './app';
import { attachmentHandlers } from './attachments';
import { chatHandlers } from './chat';
import { libraryHandlers } from './library';
import { providerHandlers } from './providers';
import { serverHandlers } from './servers';
import { settingsHandlers } from './settings';
import { viewHandlers } from './views';

/** Gives each group of handlers the parts of the core that it needs. */
export function createHandlers(
  { basis, model, mcp, context, tools, chats }: Core,
  mirror: Mirror,
  window: BrowserWindow,
  onPainted: () => void,
): Handlers {
  const { store, settings, chat } = basis;
  const { models, providerEditor, account, ledger } = model;
  const { consent, runner, tables } = tools;
  const { conversation, organiser, projectChats, transfers } = chats;
  const { drafts, reader } = context;
  const { servers } = mcp;
  const dialogs = new FileDialogs(window, store.blobs);
  return {
    ...appHandlers({ settings, servers, mirror, onPainted }),
    ...providerHandlers({ account, models, providerEditor, mirror }),
    ...settingsHandlers({ store, settings, consent, ledger, dialogs }),
    ...libraryHandlers({ store, organiser, projectChats, transfers, mirror, dialogs }),
    ...chatHandlers({
      store,
      settings,
      chat,
      models,
      providerEditor,
      conversation,
      drafts,
      consent,
      runner,
      tables,
      mirror,
      dialogs,
    }),
    ...attachmentHandlers(basis, context, dialogs),
    ...serverHandlers(mcp, tools, dialogs),
    ...viewHandlers({ store, servers, consent, runner, drafts, reader }, window),
  };
}
