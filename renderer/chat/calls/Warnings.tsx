import type { ReactNode } from 'react';
import { barrierWarning, openingFor, type SandboxBarrier } from '#shared/chat/barriers';
import type { Barrier, Call } from '#shared/chat/calls';
import { sameJson } from '#shared/json/json';
import type { ServerSummary } from '#shared/servers/servers';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useTranscript } from '../../state/transcript';
import { Button } from '../../ui/Button';
import { Remedies } from '../../ui/Remedies';
import { Callout } from '../../ui/Status';

function Action({ label, run, children }: { label?: string; run: () => void; children: string }): ReactNode {
  return (
    <Button
      small
      aria-label={label}
      className="bg-raised"
      onClick={({ detail: clicks }) => clicks < 2 && run()}
    >
      {children}
    </Button>
  );
}

function SignIn({ summary }: { summary: ServerSummary }): ReactNode {
  const { name: server } = summary;
  const { signIn } = summary;
  if (signIn?.state === 'in-browser')
    return (
      <Callout
        tone="info"
        actions={<Action run={() => act('servers.cancelSignIn', { server })}>Cancel</Action>}
      >
        {signIn.isBack ? 'Finishing your sign-in.' : 'Waiting for you to sign in with your browser.'}
      </Callout>
    );
  if (signIn?.state !== 'needed')
    return signIn && <p className="text-muted text-sm">You have signed in since, so you can ask again.</p>;
  // A provider without PKCE takes a decision, which the server's card explains.
  const action = signIn.lacksPkce ? (
    <Remedies remedies={['servers']} />
  ) : (
    <Action run={() => act('servers.signIn', { server })}>Sign in</Action>
  );
  return (
    <Callout tone={signIn.failure ? 'error' : 'warning'} actions={action}>
      {signIn.failure ? `The sign-in failed. ${signIn.failure}` : `Sign in to ${server} to go on using it.`}
    </Callout>
  );
}

function Closed({ summary, barrier }: { summary: ServerSummary; barrier: SandboxBarrier }): ReactNode {
  const { name: server, sandbox: { limits } = {} } = summary;
  const warning = barrierWarning(server, barrier);
  const opening = openingFor(barrier);
  if (!limits) return <p className="text-muted text-sm">{server} was in a sandbox then, and is not now.</p>;
  if (!opening)
    return (
      <Callout tone="warning" actions={<Remedies remedies={['servers']} />}>
        {warning}
      </Callout>
    );
  const { list, item } = opening;
  const granted = `${{ hosts: 'reach', read: 'read', write: 'change' }[list]} ${item}`;
  if (limits[list].includes(item) || (list === 'read' && limits.write.includes(item)))
    return (
      <p className="text-muted text-sm wrap-anywhere">
        {server} can now {granted}, so you can ask again.
      </p>
    );
  const allow = (): void =>
    act('servers.sandbox', { server, sandbox: { ...limits, [list]: [...limits[list], item] } });
  return (
    <Callout
      tone="warning"
      actions={
        <Action label={`Allow ${item}`} run={allow}>
          Allow
        </Action>
      }
    >
      {warning}{' '}
      {barrier.kind === 'path' && item !== barrier.path && `Allow lets it ${granted}, and all that is in it.`}
    </Callout>
  );
}

function Notice({ call, barrier }: { call: Call; barrier: Barrier }): ReactNode {
  const summary = useApp(({ servers }) => servers.servers.find(({ name }) => name === call.server));
  const isLatest = useTranscript(
    ({ calls }) =>
      barrier.kind !== 'sign-in' ||
      !(call.id in calls) ||
      Object.values(calls).findLast(
        ({ server, outcome }) => server === call.server && sameJson(outcome?.barriers, [barrier]),
      )?.id === call.id,
  );
  // One sign-in serves every call that it stopped, so only the latest offers it.
  if (!summary || !isLatest) return null;
  return barrier.kind === 'sign-in' ? (
    <SignIn summary={summary} />
  ) : (
    <Closed summary={summary} barrier={barrier} />
  );
}

/** A call's warnings. One about a barrier follows the server as it is now, and has the button that removes it. */
export function Warnings({ call }: { call: Call }): ReactNode {
  const { warnings = [], barriers = [] } = call.outcome ?? {};
  const covered = barriers.map((one) => one.kind !== 'sign-in' && barrierWarning(call.server ?? '', one));
  return (
    <>
      {warnings
        .filter((warning) => !covered.includes(warning))
        .map((warning) => (
          <Callout key={warning} tone="warning">
            {warning}
          </Callout>
        ))}
      {barriers.map((barrier, index) => (
        <Notice key={index} call={call} barrier={barrier} />
      ))}
    </>
  );
}
