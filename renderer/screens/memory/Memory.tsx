import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '#shared/base/limits';
import type { Note } from '#shared/chat/memory';
import { count } from '#shared/text/format';
import { firstClick } from '../../ui/input/first-click';
import { useApp } from '../../state/app';
import { act, request } from '../../state/bridge';
import { openChat } from '../../state/commands';
import { Button, IconButton } from '../../ui/Button';
import { Directed } from '../../ui/Directed';
import { Fold } from '../../ui/Fold';
import { SavedText } from '../../ui/forms/SavedText';
import { Select } from '../../ui/forms/Select';
import { EmptyList, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';

function NoteRow({ note: { id, text, at, project, state, chatId } }: { note: Note }): ReactNode {
  const projects = useApp((app) => app.projects);
  const chat = useApp(({ chats }) => chats.find((one) => one.id === chatId));
  return (
    <li className="flex flex-col gap-1.5 p-2.5">
      <SavedText
        label="Note"
        isBare
        saved={text}
        save={(typed) => request('memory.change', { id, change: { text: typed } })}
      />
      <div className="text-muted flex items-center gap-2 text-sm">
        <span className="shrink-0">
          {new Date(at).toLocaleDateString(undefined, { dateStyle: 'medium' })}
        </span>
        {chat && (
          <button
            type="button"
            onClick={() => openChat(chat.id)}
            className="min-w-0 truncate rounded underline"
          >
            <Directed text={chat.title} />
          </button>
        )}
        <Select
          aria-label="Used in"
          className="ml-auto w-40 [&>select]:py-0.5"
          value={project ?? ''}
          options={[['', 'Every chat'], ...projects.map((one) => [one.id, one.name] as const)]}
          onChange={(to) => act('memory.change', { id, change: { project: to || null } })}
        />
        {state !== 'kept' && (
          <Button
            small
            className="text-ink"
            onClick={() => act('memory.change', { id, change: { state: 'kept' } })}
          >
            {state === 'waiting' ? 'Use it' : 'Restore'}
          </Button>
        )}
        <IconButton
          label="Delete the note"
          icon={X}
          onClick={firstClick(() => act('memory.delete', { id }))}
        />
      </div>
    </li>
  );
}

function NoteList({ label, notes }: { label: string; notes: Note[] }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {notes.toReversed().map((note) => (
        <NoteRow key={note.id} note={note} />
      ))}
    </ul>
  );
}

/** Every note, or those of one project. */
export function Memory({ projectId }: { projectId?: string }): ReactNode {
  const notes = useApp((state) => state.notes).filter(({ project }) => !projectId || project === projectId);
  const { kept = [], waiting = [], forgotten = [] } = Object.groupBy(notes, ({ state }) => state);
  const hint = projectId
    ? 'This project’s chats get these notes, and those that are for every chat.'
    : 'New chats get these notes. Say “remember this” to add one.';
  return (
    <Section title="Memory" hint={hint}>
      {waiting.length > 0 && (
        <>
          <Callout tone="warning">These were imported. None is used until you agree.</Callout>
          <NoteList label="Imported notes" notes={waiting} />
        </>
      )}
      {kept.length > 0 ? (
        <NoteList label="Notes" notes={kept} />
      ) : (
        <EmptyList>Nothing is remembered yet.</EmptyList>
      )}
      {forgotten.length > 0 && (
        <Fold
          heading={
            <span className="text-muted text-sm">
              {count(forgotten.length, 'forgotten note')}, to be erased after {LIMITS.forgottenNoteDays} days
            </span>
          }
        >
          <div className="mt-2">
            <NoteList label="Forgotten notes" notes={forgotten} />
          </div>
        </Fold>
      )}
    </Section>
  );
}
