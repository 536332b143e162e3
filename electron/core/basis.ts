import type { Chat } from '../chat/chat';
import type { Scope } from '../chat/scope';
import type { Settings } from '../store/settings/settings';
import type { Store } from '../store/store';

/** What every part of the core stands on. */
export interface Basis {
  store: Store;
  settings: Settings;
  chat: (chatId: string) => Chat;
  scopeOf: (chatId: string) => Scope;
  /** What a new chat would have, in a project or outside them. */
  scopeIn: (project?: string) => Scope;
}
