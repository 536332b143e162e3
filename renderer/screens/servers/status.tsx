import type { ReactNode } from 'react';
import { count } from '#shared/text/format';
import type { ServerStatus, ServerSummary } from '#shared/servers/servers';
import { classes } from '../../ui/classes';

const DOTS: Record<ServerStatus['state'], string> = {
  off: 'bg-muted/50',
  starting: 'bg-tool animate-pulse',
  ready: 'bg-good',
  waiting: 'bg-tool',
  failed: 'bg-danger',
};

export function needsAttention({ status, signIn }: ServerSummary): boolean {
  return status.state === 'failed' || status.state === 'waiting' || signIn?.state === 'needed';
}

/** A server that has stopped taking its sign-in is still connected, but is of no use until the person acts. */
export function shownState({ status, signIn }: ServerSummary): ServerStatus['state'] {
  const isSignedOut = signIn?.state === 'needed' && signIn.moreAccess === undefined;
  return status.state === 'ready' && isSignedOut ? 'waiting' : status.state;
}

export function StatusDot({ status }: { status: Pick<ServerStatus, 'state'> }): ReactNode {
  return <span aria-hidden className={classes('size-2 shrink-0 rounded-full', DOTS[status.state])} />;
}

export function StatusWords({ server: { status, counts, signIn } }: { server: ServerSummary }): ReactNode {
  const words = {
    off: 'Off',
    starting: 'Starting…',
    ready:
      signIn?.state === 'needed' ? 'Sign in' : counts.tools > 0 ? count(counts.tools, 'tool') : 'Connected',
    waiting: signIn ? 'Signed out' : 'Waiting',
    failed: 'Failed',
  }[status.state];
  return (
    <span className={classes('shrink-0 text-sm', status.state === 'failed' ? 'text-danger' : 'text-muted')}>
      {words}
    </span>
  );
}
