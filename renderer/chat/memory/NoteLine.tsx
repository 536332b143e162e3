import type { ReactNode } from 'react';
import type { NoteChange } from '#shared/chat/memory';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { Directed } from '../../ui/Directed';

/** A change that Claude made to the notes, as it stands now. */
export function NoteLine({
  chatId,
  change: { id, action },
  where = '',
}: {
  chatId: string;
  change: NoteChange;
  where?: string;
}): ReactNode {
  const note = useApp(({ notes }) => notes.find((one) => one.id === id));
  const project = useApp(({ projects }) => projects.find((one) => one.id === note?.project)?.name);
  const hasSeveralProviders = useApp(({ providers }) => providers.length > 1);
  if (!note) return <p className="text-muted py-1 text-sm">A note that has since been deleted.</p>;
  const isKept = note.state === 'kept';
  const words = isKept
    ? `Remembered${project ? ` in ${project}` : ''}${where}`
    : action === 'kept'
      ? 'Not remembered'
      : 'Forgotten';
  const toggle = (): void =>
    act('memory.change', { id, change: { state: isKept ? 'forgotten' : 'kept' }, undoneIn: chatId });
  return (
    <p role="group" aria-label="Note" className="text-muted py-1 text-sm wrap-anywhere">
      {words}: <Directed text={note.text} className="text-ink" />
      {isKept && hasSeveralProviders && ' · All your providers will get it'}
      {' · '}
      <button
        type="button"
        onClick={({ detail: clicks }) => clicks < 2 && toggle()}
        className="rounded underline"
      >
        {isKept === (action === 'kept') ? 'Undo' : isKept ? 'Forget' : 'Remember'}
      </button>
    </p>
  );
}

export function NotesElsewhere(): ReactNode {
  const chatId = useApp(({ chat }) => chat.id);
  return useApp(({ chat }) => chat.notesElsewhere).map((id) => (
    <NoteLine key={id} chatId={chatId} change={{ id, action: 'kept' }} where=", on another branch" />
  ));
}
