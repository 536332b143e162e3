import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Failure } from '#shared/base/failure';
import { isSeenIn, type Project } from '#shared/chat/projects';
import { ModelTrouble } from '../../screens/providers/ModelTrouble';
import { type MirroredState, useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { projectHere } from '../../state/projects';
import { showFailure, useUi } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';
import { Remedies, RemedyButton } from '../../ui/Remedies';
import { Callout } from '../../ui/Status';

type Trouble = Failure & { signInTo?: string };

function Banner({
  failure,
  tone,
  onDismiss,
}: {
  failure: Trouble;
  tone: 'error' | 'warning';
  onDismiss: () => void;
}): ReactNode {
  const { signInTo: server } = failure;
  const actions = (
    <>
      {server && <RemedyButton action={() => act('servers.signIn', { server })}>Sign in</RemedyButton>}
      <Remedies remedies={failure.remedies} />
      <IconButton label="Dismiss" icon={X} onClick={onDismiss} />
    </>
  );
  return (
    <Callout tone={tone} actions={actions}>
      <span className="line-clamp-4">{failure.message}</span>
    </Callout>
  );
}

function UndoBanner(): ReactNode {
  const undoable = useApp((state) => state.undoable);
  if (!undoable) return null;
  const actions = (
    <>
      <Button small className="bg-raised" onClick={() => act('chats.undo', {})}>
        Undo
      </Button>
      <IconButton label="Dismiss" icon={X} onClick={() => act('chats.keepChange', {})} />
    </>
  );
  return (
    <div role="status">
      <Callout tone="info" actions={actions}>
        {undoable}
      </Callout>
    </div>
  );
}

/** What is wrong with the set-up, and would otherwise go unnoticed from the chat. */
function standingProblems(
  { servers, settings }: Pick<MirroredState, 'servers' | 'settings'>,
  project?: Project,
): Trouble[] {
  const seen = servers.servers.filter(({ name }) => isSeenIn(project, name));
  const failed = seen.flatMap(({ name, status, signIn }) =>
    'reason' in status && signIn?.state !== 'needed' && signIn?.state !== 'in-browser'
      ? [{ name, reason: status.reason }]
      : [],
  );
  const [first] = failed;
  const signedOut = seen.flatMap(({ name, signIn }): Trouble[] =>
    signIn?.state === 'needed'
      ? [
          {
            message: `${name} needs you to sign in.`,
            ...(signIn.lacksPkce || signIn.failure
              ? { remedies: ['servers'] }
              : { remedies: [], signInTo: name }),
          },
        ]
      : [],
  );
  const aboutServers = [
    servers.problem,
    failed.length > 1
      ? `These servers are not running: ${failed.map(({ name }) => name).join(', ')}.`
      : first && `${first.name} is not running. ${first.reason}`,
  ];
  return [
    ...signedOut,
    ...aboutServers.flatMap((message): Failure[] => (message ? [{ message, remedies: ['servers'] }] : [])),
    ...settings.problems.map((message): Failure => ({ message, remedies: ['settings'] })),
  ];
}

export function Banners({ quiet }: { quiet: boolean }): ReactNode {
  const failure = useUi((state) => state.failure);
  const servers = useApp((state) => state.servers);
  const settings = useApp((state) => state.settings);
  const project = useApp(projectHere);
  const lost = useApp((state) => state.cost?.lostInHandover);
  const [dismissed, setDismissed] = useState<string[]>([]);
  const problems = [
    ...standingProblems({ servers, settings }, project),
    ...(lost ? [{ message: lost, remedies: [] }] : []),
  ];
  const standing = quiet ? [] : problems.filter(({ message }) => !dismissed.includes(message));
  return (
    <div className="column flex flex-col gap-2 pb-2 empty:hidden">
      {standing.map((problem) => (
        <Banner
          key={problem.message}
          failure={problem}
          tone="warning"
          onDismiss={() => setDismissed([...dismissed, problem.message])}
        />
      ))}
      {!quiet && <ModelTrouble />}
      <UndoBanner />
      {failure && <Banner failure={failure} tone="error" onDismiss={() => showFailure(undefined)} />}
    </div>
  );
}
