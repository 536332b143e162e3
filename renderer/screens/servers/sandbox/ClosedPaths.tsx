import { type ReactNode, useState } from 'react';
import type { Sandbox } from '#shared/servers/sandbox';
import { Revealed } from '../../../display/content/Revealed';
import { act } from '../../../state/bridge';
import { useRequest, useSubmit } from '../../../state/requests';
import { Button } from '../../../ui/Button';
import { Callout } from '../../../ui/Status';
import { firstClick } from '../../../ui/input/first-click';

/** Offers to open each shared folder, and each path in the server's `env`, that its sandbox keeps from it. */
export function ClosedPaths({
  server,
  revision,
  limits,
}: {
  server: string;
  revision: number;
  limits: Sandbox;
}): ReactNode {
  const [declined, setDeclined] = useState(0);
  const { value: closed = [] } = useRequest('servers.closedPaths', { server }, `${revision} ${declined}`);
  const decline = useSubmit('servers.keepClosed');
  return closed.map(({ path, variable, isReadable }) => {
    const choice = (label: string, onClick: () => void, look?: 'quiet'): ReactNode => (
      <Button
        small
        look={look}
        aria-label={`${label}: ${path}`}
        className={look ? undefined : 'bg-raised'}
        onClick={firstClick(onClick)}
      >
        {label}
      </Button>
    );
    const open = (list: 'read' | 'write'): void =>
      act('servers.sandbox', { server, sandbox: { ...limits, [list]: [...limits[list], path] } });
    const actions = (
      <>
        {choice(
          'Keep closed',
          () => decline.submit({ server, path }, () => setDeclined(declined + 1)),
          'quiet',
        )}
        {!isReadable && choice('Allow reading', () => open('read'))}
        {choice('Allow changes', () => open('write'))}
      </>
    );
    return (
      <Callout key={path} tone="info" actions={actions}>
        The sandbox keeps it from {isReadable ? 'changing' : 'opening'}{' '}
        <b className="font-medium">
          <Revealed text={path} />
        </b>
        , {variable ? `where ${variable} points` : 'which you shared with it'}. {decline.failure?.message}
      </Callout>
    );
  });
}
