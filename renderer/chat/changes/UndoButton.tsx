import type { ReactNode } from 'react';
import { useRequest } from '../../state/requests';
import { RestoreButton } from './RestoreButton';
import { useChanges } from './state';
import { countFiles } from './words';

/** Undoes what one call did to files, or redoes it. It shows nothing where there is nothing that can be undone. */
export function UndoButton({ chatId, callId }: { chatId: string; callId: string }): ReactNode {
  const revision = useChanges((state) => state.revision);
  const { value } = useRequest('changes.ofCalls', { chatId, callIds: [callId] }, revision);
  const files = value?.files.filter(({ obstacle }) => !obstacle) ?? [];
  if (files.length === 0) return null;
  const undone = files.every((file) => file.undone);
  const verb = undone ? 'Redo' : 'Undo';
  return (
    <RestoreButton
      look="quiet"
      title={`${verb} the changes to ${countFiles(files)}`}
      selection={{ chatId, callIds: [callId], direction: undone ? 'redo' : 'undo' }}
    >
      {verb}
    </RestoreButton>
  );
}
