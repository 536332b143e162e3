import type { Call } from '#shared/chat/calls';
import type { Entry, Path } from '../store/entries/entry';
import type { Chat } from './chat';

const PARTS_REPLIES: Entry['kind'][] = ['user', 'prompt', 'notice', 'summary', 'run'];

function callsOn({ id: chatId, store }: Chat, entries: Path): Call[] {
  const ids = new Set(entries.map(({ id }) => id));
  return store.calls
    .between(chatId, entries[0]?.id ?? 0, entries.at(-1)?.id ?? 0)
    .filter(({ entryId }) => ids.has(entryId));
}

/** The calls of the unbroken reply that ends with this entry, or of a tool that the person ran. */
export function callsOfReply(chat: Chat, entryId: number): Call[] {
  const { path } = chat;
  const upTo = path.slice(0, path.findIndex(({ id }) => id === entryId) + 1);
  const start =
    upTo.findLastIndex(
      (entry) => PARTS_REPLIES.includes(entry.kind) || (entry.kind === 'file' && entry.by === 'person'),
    ) + 1;
  return callsOn(chat, upTo.slice(Math.min(start, upTo.length - 1)));
}

/** The calls that leave the path when the chat goes back to the person's message at or before this entry. */
export function callsLeftBehind(chat: Chat, entryId: number): Call[] {
  const { path } = chat;
  const asked = path.findLastIndex(({ id, kind }) => id <= entryId && (kind === 'user' || kind === 'prompt'));
  return callsOn(chat, path.slice(asked + 1));
}
