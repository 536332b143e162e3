import { Fragment, type ReactNode } from 'react';
import { formatDuration } from '#shared/text/format';
import type { ServerSummary } from '#shared/servers/servers';
import { Revealed } from '../../../display/content/Revealed';
import { Clock } from '../../../ui/Status';
import { shownState, StatusDot } from '../status';
import { ServerIcon } from './ServerIcon';

const STATES = {
  starting: 'Starting…',
  ready: 'Connected',
  off: 'Off',
  waiting: 'Waiting for you',
  failed: 'Not running',
};

/** The name that the person gave always shows, since a title is only the server's claim. */
export function ServerHeading({ summary }: { summary: ServerSummary }): ReactNode {
  const { name, status, claims } = summary;
  const title = claims?.title ?? name;
  const state = shownState(summary);
  return (
    <div className="flex min-w-0 flex-1 items-center gap-3">
      <ServerIcon summary={summary} className="size-9 rounded-lg">
        <span
          aria-hidden
          className="bg-sunken text-muted grid size-9 shrink-0 place-items-center rounded-lg font-semibold uppercase"
        >
          {/[\p{L}\p{N}]/u.exec(title)?.[0]}
        </span>
      </ServerIcon>
      <div className="min-w-0">
        <h2 className="flex items-baseline gap-2 leading-5">
          <bdi className="truncate font-semibold">
            <Revealed text={title} />
          </bdi>{' '}
          {title !== name && <bdi className="text-muted max-w-40 shrink-0 truncate text-sm">{name}</bdi>}
        </h2>
        <p className="text-muted flex items-center gap-1.5 text-sm">
          <StatusDot status={{ state }} />
          <span className="truncate">
            {status.state === 'starting' ? (
              <Clock>
                {(now) => `${STATES.starting} ${formatDuration(Math.max(0, now - status.since))}`}
              </Clock>
            ) : (
              STATES[state]
            )}
            {claims?.description && (
              <>
                {' '}
                · <bdi>{claims.description}</bdi>
              </>
            )}
          </span>
        </p>
      </div>
    </div>
  );
}

export function ServerDetails({
  summary: { launch, status, claims },
}: {
  summary: ServerSummary;
}): ReactNode {
  const live = status.state === 'ready' ? status : undefined;
  const facts = Object.entries({
    'Command or address': launch,
    'Name and version': [claims?.name, claims?.version].filter(Boolean).join(' '),
    Description: claims?.description,
    Transport: live?.transport,
    'Protocol version': live?.protocol,
  }).filter(([, value]) => value);
  if (facts.length === 0)
    return <p className="text-muted pb-1 text-sm">Details show once it has connected.</p>;
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1 pb-1 text-sm">
      {facts.map(([label, value]) => (
        <Fragment key={label}>
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
