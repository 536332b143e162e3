// Which notes a chat is given, and what Claude is told when they change.
import type { Note } from '#shared/chat/memory';
import { sha256 } from '../../base/hash';
import type { Entry, LateInstructions, Setup } from '../../store/entries/entry';
import type { Chat } from '../chat';

export function notesFor({ scope, store }: Chat): Note[] {
  return scope.uses('memory') ? store.notes.sentIn(scope.project?.id) : [];
}

export const markOf = ({ id, text }: Note): NonNullable<Setup['notes']>[number] => ({
  id,
  hash: sha256(text).slice(0, 8),
});

/** Those that a setup names, as long as the chat may still have them. */
export function notesIn({ notes: marks = [] }: Setup, chat: Chat): Note[] {
  if (marks.length === 0) return [];
  return notesFor(chat).filter((note) =>
    marks.some(({ id, hash }) => id === note.id && hash === markOf(note).hash),
  );
}

/** A note that Claude has been given has since been edited, moved, forgotten or deleted. */
export function holdsWithdrawnNote(setup: Setup, chat: Chat): boolean {
  return notesIn(setup, chat).length < (setup.notes?.length ?? 0);
}

export function noteNews({ id: chatId, path, store }: Chat): LateInstructions | undefined {
  const told = path.findLast(
    (entry): entry is Entry<LateInstructions> =>
      entry.kind === 'instructions' && entry.notesUpTo !== undefined,
  );
  const undone = store.notes.undoneIn(chatId, told?.notesUpTo ?? 0);
  if (undone.length === 0) return undefined;
  const news = undone.map(
    ({ id, state }) =>
      `The user has stepped in: the note ${id} is ${state === 'kept' ? 'kept' : 'not kept'}.`,
  );
  return {
    kind: 'instructions',
    instructions: [],
    news: news.join(' '),
    notesUpTo: Math.max(...undone.map(({ changedAt }) => changedAt)),
  };
}

/** Notes that Claude kept on another branch of this chat. Their lines would otherwise be out of sight. */
export function notesElsewhere(chat: Chat): string[] {
  const { id: chatId, store } = chat;
  const isOnPath = (id: string): boolean =>
    store.calls.keeping(chatId, id).some(({ entryId }) => chat.path.some((entry) => entry.id === entryId));
  return store.notes
    .list()
    .flatMap((note) =>
      note.chatId === chatId && note.state === 'kept' && !isOnPath(note.id) ? note.id : [],
    );
}
