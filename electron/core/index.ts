import { JobProcesses } from '../base/workers/processes';
import { CAPABILITIES } from '../capabilities';
import { recoverFromExit } from '../chat/after-exit';
import { Chat } from '../chat/chat';
import { resolveScope } from '../chat/scope';
import { ContentConverter } from '../content/converter';
import { Settings } from '../store/settings/settings';
import { Store } from '../store/store';
import type { Basis } from './basis';
import { type ChatPart, createChatPart } from './chats';
import { type ContextPart, createContextPart } from './context';
import { createModelPart, type ModelPart } from './model';
import type { Platform } from './platform';
import { createServerPart, type ServerPart } from './servers';
import { createToolPart, type ToolPart } from './tools';

/** Trefoil without its window. The window's mirror reads from every part, and all else is handed only what it names. */
export interface Core {
  basis: Basis;
  model: ModelPart;
  mcp: ServerPart;
  context: ContextPart;
  tools: ToolPart;
  chats: ChatPart;
  close: () => Promise<void>;
}

/** No server runs until `servers.start()`. */
export function createCore(platform: Platform, capabilities = CAPABILITIES): Core {
  const store = new Store(platform.home, platform.startProcess);
  recoverFromExit(store);
  const settings = new Settings(platform.home, store, platform.env);
  const model = createModelPart(platform, store, settings);
  const defaults = { settings, models: model.models, projects: store.projects };
  const chat = (chatId: string): Chat => new Chat(chatId, store, defaults);
  const basis: Basis = {
    store,
    settings,
    chat,
    scopeOf: (chatId) => chat(chatId).scope,
    scopeIn: (project) => resolveScope({ project, options: {} }, defaults),
  };
  const mcp = createServerPart(platform, basis, model.models);
  const { servers, questions } = mcp;
  const processes = new JobProcesses(platform.startProcess);
  const converter = new ContentConverter({
    blobs: store.blobs,
    filesOf: (chatId) => store.filesOf(chatId),
    fitImage: platform.fitImage,
    startProcess: processes.start,
  });
  const context = createContextPart(basis, mcp, converter, { ...platform, startProcess: processes.start });
  const tools = createToolPart(
    basis,
    {
      ...context,
      home: platform.home,
      servers,
      questions,
      converter,
      startScript: platform.startScript,
    },
    capabilities,
  );
  const chats = createChatPart(platform, basis, model.models, { ...context, servers }, tools);
  const watches = [settings, model.account.file].map((file) => file.watch());

  const close = async (): Promise<void> => {
    for (const stopWatching of watches) stopWatching();
    await chats.transfers.cancel();
    chats.titler.close();
    await chats.conversation.jobs.abandonAll();
    await tools.bench.close();
    await tools.undo.close();
    await context.documents.close();
    processes.close();
    await servers.close();
    chats.organiser.keep();
    model.ledger.save();
    store.close();
  };
  return { basis, model, mcp, context, tools, chats, close };
}
