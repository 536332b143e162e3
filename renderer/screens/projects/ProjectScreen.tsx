import { SquarePen } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { formatTokens } from '#shared/text/format';
import type { Project, ProjectCost } from '#shared/chat/projects';
import { SavedText } from '../../ui/forms/SavedText';
import { useApp } from '../../state/app';
import { act, request } from '../../state/bridge';
import { newChat } from '../../state/commands';
import { useRequest } from '../../state/requests';
import { showScreen, useUi } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Screen, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { SkillList } from '../skills/SkillList';
import { Memory } from '../memory/Memory';
import { InstructionFiles } from './InstructionFiles';
import { Folders } from './Folders';
import { Pinned } from './Pinned';
import { ProjectServers } from './ProjectServers';
import { Proposal } from './Proposal';
import { StartingChoices } from './StartingChoices';

function StartingCost({ cost: { window, tools, instructions, pinned } }: { cost: ProjectCost }): ReactNode {
  const ofPinned = pinned.reduce((sum, { tokens }) => sum + tokens, 0);
  const total = tools + instructions + ofPinned;
  const shares = Object.entries({ tools, 'what is pinned': ofPinned, instructions })
    .filter(([, tokens]) => tokens > 0)
    .map(([what, tokens]) => `${formatTokens(tokens)} for ${what}`);
  return (
    <Callout tone={total > window ? 'warning' : 'info'}>
      A new chat starts at about {formatTokens(total)} of {formatTokens(window)} tokens:{' '}
      {new Intl.ListFormat('en').format(shares)}.
    </Callout>
  );
}

function Deletion({ project: { id, name } }: { project: Project }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const confirm = (): void => {
    showScreen('chat');
    act('projects.delete', { projectId: id });
  };
  return (
    <div className="flex flex-col items-start gap-2">
      <Button look="quiet" aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
        Delete project…
      </Button>
      {isAsking && (
        <Callout
          tone="warning"
          actions={
            <Button small look="danger" onClick={confirm}>
              Delete project
            </Button>
          }
        >
          This deletes the instructions, notes and settings of {name}, and any documents that were imported
          with it. It can’t be undone. Its chats are kept, out of memory, so that other chats can’t recall
          them.
        </Callout>
      )}
    </div>
  );
}

function Setup({ project }: { project: Project }): ReactNode {
  const { id: projectId, name, instructions } = project;
  const servers = useApp((state) => state.servers);
  const revision = useMemo(() => [project, servers], [project, servers]);
  const { value: cost, failure } = useRequest('projects.cost', { projectId }, revision);
  const start = (
    <Button small icon={SquarePen} onClick={() => newChat(projectId)}>
      Start a chat
    </Button>
  );
  return (
    <Screen title={name} actions={start}>
      <Proposal project={project} />
      <div className="flex flex-col gap-3">
        <SavedText
          label="Name"
          saved={name}
          save={(text) => request('projects.change', { projectId, change: { name: text } })}
        />
        <SavedText
          label="Instructions"
          description="The model follows these in this project, as well as your custom instructions."
          isLong
          saved={instructions}
          save={(text) => request('projects.change', { projectId, change: { instructions: text.trim() } })}
        />
        <InstructionFiles project={project} />
        <StartingChoices project={project} />
        {cost && <StartingCost cost={cost} />}
        {failure && <Callout tone="error">{failure.message}</Callout>}
      </div>
      <Pinned project={project} costs={cost?.pinned} />
      <Folders project={project} />
      <Memory projectId={projectId} />
      <ProjectServers project={project} />
      <Section title="Skills" hint="Switch a skill off to hide it from this project.">
        <SkillList projectId={projectId} />
      </Section>
      <Deletion project={project} />
    </Screen>
  );
}

export default function ProjectScreen(): ReactNode {
  const shown = useUi((state) => state.shownProject);
  const project = useApp(({ projects }) => projects.find(({ id }) => id === shown));
  return project && <Setup key={project.id} project={project} />;
}
