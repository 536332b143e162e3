import type { Drafts } from '../context/drafts';
import type { PromptExpander } from '../context/prompts';
import type { Models } from '../model/models';
import type { Servers } from '../servers/servers';
import type { Store } from '../store/store';
import type { Consent } from '../tools/consent';
import type { Dispatch } from '../tools/dispatch';
import type { Toolbox } from '../tools/toolbox';
import type { Streams } from './streams';

/** What a conversation is carried on with. */
export interface ChatServices {
  store: Store;
  models: Models;
  servers: Servers;
  toolbox: Toolbox;
  consent: Consent;
  dispatch: Dispatch;
  drafts: Drafts;
  prompts: PromptExpander;
  streams: Streams;
}

export function modelOf({ store, models }: ChatServices, chatId: string): string {
  return store.chats.get(chatId).options.model ?? models.defaultId;
}
