// What memory has brought into a chat is sent only while the chat could still get it.
import { resolve } from 'node:path';
import type { Outcome } from '#shared/chat/calls';
import { searchedIn } from '#shared/chat/projects';
import { expandHome } from '../../base/text';
import type { Borrowing } from '../../store/entries/entry';
import { isInside } from '../../tools/changes/places';
import type { Chat } from '../chat';
import { sinceSummary } from '../request/history';

export function borrowingsOf({
  note,
  recalled = [],
}: Pick<Outcome, 'note' | 'recalled'>): Borrowing[] | undefined {
  if (note?.action === 'kept') return [{ note: note.id }];
  const all = recalled.map((one) =>
    one.kind === 'chat'
      ? { chat: one.chatId, provider: one.provider }
      : { project: one.projectId, path: one.path },
  );
  return all.length > 0 ? all : undefined;
}

/** The ids of the calls that hold a deleted note, or text that a new search from this chat could not reach. */
export function withheldIn({ id: chatId, path, scope, store }: Chat): string[] {
  const asker = { chatId, project: scope.project?.id, provider: scope.model.provider };
  const { folders = [], files = [] } = scope.project ? searchedIn(scope.project) : {};
  const isSearched = (file: string): boolean =>
    files.includes(file) || folders.some((folder) => isInside(file, resolve(expandHome(folder))));
  const isInReach = (from: Borrowing): boolean => {
    if ('note' in from) return store.notes.find(from.note) !== undefined;
    if ('project' in from) return from.project === asker.project && isSearched(from.path);
    return from.provider === asker.provider && store.pastChats.reaches(asker, from.chat);
  };
  return sinceSummary(path)
    .flatMap((entry) => (entry.kind === 'results' ? entry.results : []))
    .flatMap(({ toolUseId, borrowings = [] }) => (borrowings.every(isInReach) ? [] : toolUseId));
}
