import { Problem } from '#shared/base/failure';
import { proseOf } from '../../store/entries/prose';
import type { Store } from '../../store/store';

/** What was said in a chat's active branch, for the person to attach to another. */
export function chatAsDocument({ chats, entries }: Store, chatId: string): { name: string; bytes: Buffer } {
  if (!chats.has(chatId)) throw new Problem('That chat has been deleted.');
  const { title } = chats.get(chatId);
  const messages = entries.path(chatId).flatMap((entry) => {
    const text = proseOf(entry);
    if (!text) return [];
    const speaker = entry.kind === 'assistant' ? (entry.speaker ?? 'Claude') : 'User';
    return `## ${speaker}, ${new Date(entries.createdAt(entry) ?? 0).toLocaleDateString('sv')}\n\n${text}`;
  });
  return { name: `${title}.md`, bytes: Buffer.from([`# The chat “${title}”`, ...messages].join('\n\n')) };
}
