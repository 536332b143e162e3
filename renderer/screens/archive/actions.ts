import type { Transfer } from '#shared/chat/archive';
import { request } from '../../state/bridge';
import { saveDraft } from '../../state/draft';
import { closeOverlay, openOverlay, showFailure } from '../../state/ui';

/** Asks for the file, and then shows the progress. */
export function startTransfer(kind: Transfer['kind']): void {
  saveDraft();
  closeOverlay();
  void request(`archive.${kind}`, {}).then((response) => {
    if (!response.ok) showFailure(response.failure);
    else if (response.value) openOverlay({ kind: 'transfer' });
  });
}

export function headingOf({ kind, state }: Transfer): string {
  if (state === 'running') return kind === 'import' ? 'Importing chats' : 'Exporting everything';
  const ending = { done: 'finished', cancelled: 'cancelled', failed: 'stopped' }[state];
  return `${kind === 'import' ? 'Import' : 'Export'} ${ending}`;
}
