import { type ReactNode, useState } from 'react';
import type { ChatSummary } from '#shared/chat/chat';
import { LIMITS } from '#shared/base/limits';
import { Labelled } from '../../ui/forms/Labelled';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { showProject } from '../../state/projects';
import { useSubmit } from '../../state/requests';
import { closeOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Directed } from '../../ui/Directed';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';

export function NewProject(): ReactNode {
  const [name, setName] = useState('');
  const { submit, busy, failure } = useSubmit('projects.create');
  return (
    <Modal label="New project">
      <form action={() => submit({ name }, showProject)}>
        <Body>
          <Labelled
            label="Name"
            description="A project keeps chats together, with instructions, files and servers of their own."
            error={failure?.message}
          >
            {(control) => (
              <input
                {...control}
                dir="auto"
                maxLength={LIMITS.titleChars}
                value={name}
                onChange={({ target }) => setName(target.value)}
                className="control"
              />
            )}
          </Labelled>
        </Body>
        <Footer>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Spacer />
          <Button type="submit" look="primary" disabled={busy || name.trim() === ''}>
            Create
          </Button>
        </Footer>
      </form>
    </Modal>
  );
}

export function MoveChat({ chat }: { chat: ChatSummary }): ReactNode {
  const projects = useApp((state) => state.projects);
  const [chosen, setChosen] = useState(chat.project);
  const move = (): void => {
    closeOverlay();
    act('chats.move', { chatId: chat.id, projectId: chosen ?? undefined });
  };
  return (
    <Modal label="Move to a project" eyebrow={<Directed text={chat.title} className="truncate" />} light>
      <form action={move} className="flex min-h-0 flex-col">
        <Body>
          <fieldset aria-label="Project" className="flex min-w-0 flex-col gap-2">
            {[{ id: null, name: 'No project' }, ...projects].map(({ id, name }) => (
              <label key={id} className="flex items-center gap-2">
                <input type="radio" name="project" checked={id === chosen} onChange={() => setChosen(id)} />
                <Directed text={name} className="truncate" />
              </label>
            ))}
          </fieldset>
          <p className="text-muted text-sm">
            It keeps its model and mode, and takes the project’s instructions and servers.
          </p>
        </Body>
        <Footer>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Spacer />
          <Button type="submit" look="primary">
            Move
          </Button>
        </Footer>
      </form>
    </Modal>
  );
}
