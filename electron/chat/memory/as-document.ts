import { Problem } from '#shared/base/failure';
import { proseOf } from '../../store/entries/prose';
import type { Store } from '../../store/store';

/** What was said in a chat's active branch, with each file's latest version, for the person to attach to another. */
export function chatAsDocument(store: Store, chatId: string): { name: string; bytes: Buffer } {
  const { chats, entries, blobs } = store;
  if (!chats.has(chatId)) throw new Problem('That chat has been deleted.');
  const { title } = chats.get(chatId);
  const latest = new Set([...store.filesOf(chatId).versions.all.values()].map((all) => all.at(-1)?.entryId));
  const messages = entries.path(chatId).flatMap((entry) => {
    const text = entry.kind === 'file' && !latest.has(entry.id) ? '' : proseOf(entry, blobs, Infinity);
    if (!text) return [];
    const speaker =
      entry.kind === 'assistant' ? (entry.speaker ?? 'Claude') : entry.kind === 'file' ? 'File' : 'User';
    return `## ${speaker}, ${new Date(entries.createdAt(entry) ?? 0).toLocaleDateString('sv')}\n\n${text}`;
  });
  return { name: `${title}.md`, bytes: Buffer.from([`# The chat “${title}”`, ...messages].join('\n\n')) };
}
