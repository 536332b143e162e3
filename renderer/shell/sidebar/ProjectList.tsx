import { Folder, FolderOpen, Plus, SlidersHorizontal, SquarePen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChatSummary } from '#shared/chat/chat';
import type { Project } from '#shared/chat/projects';
import { useApp, useChatId } from '../../state/app';
import { newChat } from '../../state/commands';
import { showProject } from '../../state/projects';
import { openOverlay, useUi } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';
import { ChatRow } from './ChatRow';
import { GroupHeading, Row } from './Row';

const FIRST_CHATS = 8;
const MORE_CHATS = 100;

function ProjectGroup({
  project: { id, name },
  chats,
}: {
  project: Project;
  chats: ChatSummary[];
}): ReactNode {
  const isShown = useUi(({ screen, shownProject }) => screen === 'project' && shownProject === id);
  const holdsOpenChat = useApp(({ chat }) => chat.project === id);
  const openId = useChatId();
  const needsAnswer = useApp(({ questions }) =>
    questions.some(({ chatId }) => chats.some((chat) => chat.id === chatId)),
  );
  const [toggled, setToggled] = useState<boolean>();
  const [shown, setShown] = useState(FIRST_CHATS);
  // Once a chat of its own has been open, it stays open until it is folded.
  if (holdsOpenChat && toggled === undefined) setToggled(true);
  // A chat that is moved in would otherwise vanish from the list.
  const [known, setKnown] = useState(chats.length);
  if (chats.length !== known) {
    setKnown(chats.length);
    if (chats.length === known + 1) setToggled(true);
  }
  const isOpen = toggled === true && chats.length > 0;
  return (
    <div role="group" aria-label={name}>
      <div className="group relative">
        <Row
          label={name}
          icon={isOpen ? FolderOpen : Folder}
          current={isShown}
          expanded={chats.length > 0 ? isOpen : undefined}
          onClick={() => (chats.length > 0 ? setToggled(!isOpen) : showProject(id))}
        >
          {!isOpen &&
            (needsAnswer ? (
              <span className="text-tool text-sm">Waiting</span>
            ) : (
              chats.some(({ failed }) => failed) && <span className="text-danger text-sm">Failed</span>
            ))}
          <span className="hidden w-9 group-hover:block group-has-focus-visible:block" />
        </Row>
        <div className="absolute top-1 right-1 flex opacity-0 group-hover:opacity-100 group-has-focus-visible:opacity-100">
          <IconButton label={`Set up ${name}`} icon={SlidersHorizontal} onClick={() => showProject(id)} />
          <IconButton label={`Start a chat in ${name}`} icon={SquarePen} onClick={() => newChat(id)} />
        </div>
      </div>
      {isOpen && (
        <div className="pl-6">
          {chats
            .filter((chat, at) => at < shown || chat.id === openId)
            .map((chat) => (
              <ChatRow key={chat.id} {...chat} />
            ))}
          {chats.length > shown && (
            <Button small look="quiet" onClick={() => setShown(shown + MORE_CHATS)}>
              Show more
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

export function ProjectList({ chats }: { chats: Map<string | null, ChatSummary[]> }): ReactNode {
  const projects = useApp((state) => state.projects);
  return (
    <nav aria-label="Projects">
      <div className="mb-1 flex items-end justify-between pr-1">
        <GroupHeading>Projects</GroupHeading>
        <IconButton label="New project" icon={Plus} onClick={() => openOverlay({ kind: 'new-project' })} />
      </div>
      {projects.map((project) => (
        <ProjectGroup key={project.id} project={project} chats={chats.get(project.id) ?? []} />
      ))}
    </nav>
  );
}
