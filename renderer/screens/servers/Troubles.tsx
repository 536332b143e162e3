import type { ReactNode } from 'react';
import type { ServerSummary, SignInState } from '#shared/servers/servers';
import { Speaker } from '../../ui/Speaker';
import { act } from '../../state/bridge';
import { openOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Callout, Clock } from '../../ui/Status';
import { firstClick } from '../../ui/input/first-click';
import { SecretStorage } from '../settings/NoKeyring';
import { askClaude } from './log/hand-over';
import { SecretInputs } from './SecretInputs';

function SignIn({ server, signIn }: { server: string; signIn: SignInState }): ReactNode {
  if (signIn.state === 'in-browser') {
    return (
      <Callout
        tone="info"
        actions={
          <Button small className="bg-raised" onClick={() => act('servers.cancelSignIn', { server })}>
            Cancel
          </Button>
        }
      >
        {signIn.isBack ? 'Finishing your sign-in.' : 'Waiting for you to sign in with your browser.'}
      </Callout>
    );
  }
  if (signIn.state !== 'needed') return null;
  const { moreAccess, failure, lacksPkce, notRevoked } = signIn;
  const actions = (
    <>
      <Button
        small
        look="quiet"
        title="Forget this server’s tokens and Trefoil’s registration with it"
        onClick={() => act('servers.signOut', { server })}
      >
        Reset sign-in
      </Button>
      {lacksPkce ? (
        <Button
          small
          className="bg-raised"
          onClick={() => act('servers.signIn', { server, withoutPkce: true })}
        >
          Allow for this server
        </Button>
      ) : (
        <Button small look="primary" onClick={() => act('servers.signIn', { server })}>
          Sign in
        </Button>
      )}
    </>
  );
  return (
    <>
      <Callout tone={failure ? 'error' : 'info'} actions={actions}>
        {failure
          ? `The sign-in failed. ${failure}`
          : moreAccess === undefined
            ? 'It needs you to sign in with your browser.'
            : `It asks for more access${moreAccess && `: ${moreAccess}`}.`}
      </Callout>
      {notRevoked && (
        <Callout tone="warning">
          You are signed out here, but the provider did not confirm it. Remove Trefoil’s access in your
          account there.
        </Callout>
      )}
      <SecretStorage what="a sign-in" />
    </>
  );
}

/** What stands in a server's way, each with its next step. */
export function Troubles({
  summary: { name: server, status, notes, silenced, signIn, inputs },
}: {
  summary: ServerSummary;
}): ReactNode {
  const retry = (
    <>
      <Button small className="bg-raised" onClick={() => openOverlay({ kind: 'edit-server', server })}>
        Edit
      </Button>
      <Button small className="bg-raised" onClick={() => act('servers.restart', { server })}>
        Try again
      </Button>
    </>
  );
  const unsilence = (
    <Button small onClick={() => act('servers.silence', { server, silenced: false })}>
      Let it ask again
    </Button>
  );
  const { detail, retryAt, inputs: refused = [] } = status.state === 'failed' ? status : {};
  const waiting = status.state === 'waiting' && !signIn ? status : undefined;
  return (
    <>
      {status.state === 'failed' && (
        <Callout
          tone="error"
          actions={
            <>
              <Button small className="bg-raised" onClick={firstClick(() => void askClaude(server))}>
                Ask <Speaker />
              </Button>
              {retry}
            </>
          }
        >
          {status.reason}
          {retryAt && (
            <span aria-hidden>
              <Clock>
                {(now) => ` Trying again in ${Math.max(0, Math.ceil((retryAt - now) / 1000))} s.`}
              </Clock>
            </span>
          )}
        </Callout>
      )}
      {detail && <pre className="well">{detail}</pre>}
      {refused.length > 0 && <SecretInputs replacing server={server} needed={refused} about={inputs} />}
      {waiting && (
        <Callout tone="info" actions={waiting.inputs.length === 0 && retry}>
          {waiting.reason}
        </Callout>
      )}
      {waiting && waiting.inputs.length > 0 && (
        <SecretInputs server={server} needed={waiting.inputs} about={inputs} />
      )}
      {signIn && <SignIn server={server} signIn={signIn} />}
      {status.state === 'starting' && status.progress && <pre className="well">{status.progress}</pre>}
      {notes.slice(0, 20).map((note) => (
        <Callout key={note} tone="warning">
          {note}
        </Callout>
      ))}
      {silenced && (
        <Callout tone="info" actions={unsilence}>
          Silenced: its questions are declined without being shown.
        </Callout>
      )}
    </>
  );
}
