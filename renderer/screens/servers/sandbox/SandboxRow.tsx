import { type ReactNode, useState } from 'react';
import { describeSandbox, type Sandbox } from '#shared/servers/sandbox';
import type { ServerSummary } from '#shared/servers/servers';
import { Revealed } from '../../../display/content/Revealed';
import { act } from '../../../state/bridge';
import { useSubmit } from '../../../state/requests';
import { Button } from '../../../ui/Button';
import { Callout } from '../../../ui/Status';
import { firstClick } from '../../../ui/input/first-click';
import { ClosedPaths } from './ClosedPaths';
import { SandboxFields, withoutBlanks } from './SandboxFields';

/** On a card. Nothing changes until its editor is saved. */
export function SandboxRow({
  summary: { name: server, revision, sandbox },
}: {
  summary: ServerSummary;
}): ReactNode {
  const [typed, setTyped] = useState<{ revision: number; limits?: Sandbox }>();
  // Limits that were typed before the entry changed would undo that change.
  const draft = typed?.revision === revision ? typed.limits : undefined;
  const setDraft = (limits?: Sandbox): void => setTyped({ revision, limits });
  const offer = useSubmit('servers.sandboxOffer');
  const save = useSubmit('servers.sandbox');
  if (!sandbox) return null;
  const { limits, blocked, ended } = sandbox;
  const close = (): void => setDraft(undefined);
  const begin = (): void => offer.submit({ server }, setDraft);
  const failure = offer.failure ?? save.failure;
  return (
    <>
      <div className="text-muted flex min-h-7 items-center gap-2 text-sm">
        <span className="min-w-0 wrap-anywhere">
          {limits ? (
            <Revealed text={describeSandbox(limits)} />
          ) : draft ? (
            'Not sandboxed until you save'
          ) : ended === 'switched-off' ? (
            'Not sandboxed, so it has the same access as you. Its limits are saved.'
          ) : (
            'Not sandboxed'
          )}
        </span>
        {!draft && (
          <Button
            small
            look="quiet"
            aria-label={limits ? undefined : `Sandbox ${server}`}
            onClick={() => (limits ? setDraft(limits) : begin())}
          >
            {limits ? 'Limits' : 'Sandbox…'}
          </Button>
        )}
      </div>
      {draft && (
        <form
          aria-label={`Limits of ${server}`}
          className="flex flex-col gap-2.5 rounded-lg border p-3"
          onSubmit={(event) => {
            event.preventDefault();
            save.submit({ server, sandbox: withoutBlanks(draft) }, close);
          }}
        >
          <SandboxFields limits={draft} onChange={setDraft} />
          <div className="flex justify-end gap-2">
            {limits && (
              <Button
                small
                look="quiet"
                className="mr-auto"
                onClick={() => save.submit({ server, sandbox: null }, close)}
              >
                Turn the sandbox off
              </Button>
            )}
            <Button small onClick={close}>
              Cancel
            </Button>
            <Button small look="primary" type="submit">
              Save and restart
            </Button>
          </div>
        </form>
      )}
      {failure && <Callout tone="error">{failure.message}</Callout>}
      {ended === 'removed' && !draft && (
        <Callout
          tone="warning"
          actions={
            <>
              <Button small look="quiet" onClick={() => act('servers.sandbox', { server, sandbox: null })}>
                Leave it off
              </Button>
              <Button small className="bg-raised" onClick={() => begin()}>
                Put it back
              </Button>
            </>
          }
        >
          A change to mcp.json took its sandbox away, so it has the same access as you.
        </Callout>
      )}
      {limits && !draft && <ClosedPaths server={server} revision={revision} limits={limits} />}
      {limits &&
        blocked.map((host) => (
          <Callout
            key={host}
            tone="warning"
            actions={
              <Button
                small
                aria-label={`Allow ${host}`}
                className="bg-raised"
                onClick={firstClick(() =>
                  act('servers.sandbox', {
                    server,
                    sandbox: { ...limits, hosts: [...new Set([...limits.hosts, host])] },
                  }),
                )}
              >
                Allow
              </Button>
            }
          >
            The sandbox kept it from reaching <b className="font-medium">{host}</b>.
          </Callout>
        ))}
    </>
  );
}
