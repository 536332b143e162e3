import type { ReactNode } from 'react';
import { isOpen } from '#shared/chat/calls';
import { useBusy, useChatId } from '../../state/app';
import { useRequest } from '../../state/requests';
import { useTranscript } from '../../state/transcript';
import { Button } from '../../ui/Button';
import { LineTotals } from './LineTotals';
import { RestoreButton } from './RestoreButton';
import { useChanges } from './state';
import { aboutUncovered, countFiles } from './words';

/** What a reply did to files. `follows` is the entry before the reply, unless that is on a page which is not loaded. */
export function ChangesBar({ entryId, follows }: { entryId: number; follows?: number }): ReactNode {
  const chatId = useChatId();
  const busy = useBusy();
  const revision = useChanges((state) => state.revision);
  const changing = useTranscript(
    ({ calls }) =>
      Object.values(calls).filter(
        (call) =>
          (call.changes ?? (!isOpen(call) && call.children?.changing)) &&
          call.entryId > (follows ?? 0) &&
          call.entryId <= entryId,
      ).length,
  );
  const input = changing > 0 || follows === undefined ? { chatId, entryId } : undefined;
  const { value } = useRequest('changes.ofReply', input, `${revision} ${changing}`);
  if (!value?.files.length) return null;

  const { files, calls, uncovered } = value;
  const standing = files.filter(({ undone }) => !undone);
  const undone = files.filter((file) => file.undone);
  const stuck = standing.filter(({ obstacle }) => obstacle);
  const directions = [
    ...(undone.some(({ obstacle }) => !obstacle) ? (['redo'] as const) : []),
    ...(standing.length > stuck.length ? (['undo'] as const) : []),
  ];
  const notes = [
    files.some(({ unsure }) => unsure) &&
      'Trefoil closed during a call, so something else may have done this.',
    stuck.length > 0 && `${countFiles(stuck)} can’t be undone.`,
    uncovered.length > 0 && aboutUncovered(uncovered),
  ].filter(Boolean);
  return (
    <div
      role="group"
      aria-label="Changed files"
      className="flex flex-wrap items-center justify-end gap-2 rounded-xl border py-2 pr-2 pl-3.5"
    >
      <div className="min-w-0 flex-1 basis-48">
        <p className="flex flex-wrap gap-x-2">
          {standing.length > 0 && <span>{countFiles(standing)} changed</span>}
          <LineTotals of={standing} />
          {undone.length > 0 && <span className="text-muted">Changes to {countFiles(undone)} undone</span>}
        </p>
        {notes.length > 0 && <p className="text-muted text-sm wrap-anywhere">{notes.join(' ')}</p>}
      </div>
      <div className="flex gap-2">
        <Button small onClick={() => useChanges.setState({ review: { chatId, entryId } })}>
          Review
        </Button>
        {directions.map((direction, place) => (
          // Keyed from the right, so that the button which turns into its opposite knows that it has.
          <RestoreButton
            key={directions.length - place}
            disabled={busy}
            selection={{ chatId, callIds: calls.map(({ id }) => id), direction }}
          >
            {direction === 'undo' ? 'Undo changes' : 'Redo changes'}
          </RestoreButton>
        ))}
      </div>
    </div>
  );
}
