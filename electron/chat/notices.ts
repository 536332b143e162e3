import type { Remedy } from '#shared/failure';
import type { Store } from '../store/store';

export function notify(store: Store, chatId: string, text: string, ...remedies: Remedy[]): void {
  store.entries.append(chatId, { kind: 'notice', tone: 'info', text, remedies });
}

export function warn(store: Store, chatId: string, text: string, ...remedies: Remedy[]): void {
  store.entries.append(chatId, { kind: 'notice', tone: 'error', text, remedies });
}
