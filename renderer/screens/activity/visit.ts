import { openStep } from '../../chat/folds/choices';
import { openChat } from '../../state/commands';
import { useDraft } from '../../state/draft';
import { useTranscript } from '../../state/transcript';

/** Opens a chat at an entry, in that entry's branch, with these calls unfolded. */
export function visit(chatId: string, entryId: number, callIds: (string | undefined)[]): void {
  openChat(chatId, { entryId, words: '' });
  const stop = useDraft.subscribe(({ switching }) => {
    if (switching) return;
    stop();
    // Opening a chat clears what was unfolded, so this must follow it, and still come before the page is drawn.
    queueMicrotask(() => {
      if (useTranscript.getState().chatId !== chatId) return;
      for (const id of callIds) if (id !== undefined) openStep(id);
    });
  });
}
