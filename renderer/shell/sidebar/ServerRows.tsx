import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServerStatus, ServerSummary } from '#shared/servers/servers';
import { revealCard } from '../../screens/servers/reveal';
import { needsAttention, shownState, StatusDot, StatusWords } from '../../screens/servers/status';
import { useApp } from '../../state/app';
import { showScreen, useUi } from '../../state/ui';
import { Row } from './Row';

/** More servers than this fold into the Servers row, and only those in trouble keep a row. */
const MOST_ROWS = 3;

function open(server?: string): void {
  showScreen('servers');
  revealCard(server);
}

function StatusRow({
  label,
  server,
  state,
  children,
}: {
  label: string;
  server?: string;
  state: ServerStatus['state'];
  children?: ReactNode;
}): ReactNode {
  const dot = (
    <span className="flex w-4 justify-center">
      <StatusDot status={{ state }} />
    </span>
  );
  return (
    <li>
      <Row label={label} lead={dot} onClick={() => open(server)}>
        {children}
      </Row>
    </li>
  );
}

/** It lies over the Servers row, and not inside it, so that the button's name stays the same. */
function Tally({ servers }: { servers: ServerSummary[] }): ReactNode {
  const connected = servers.filter((server) => shownState(server) === 'ready').length;
  const starting = servers.some(({ status }) => status.state === 'starting');
  return (
    <li className="text-muted pointer-events-none absolute top-0 right-2.5 flex h-8 items-center gap-1.5 text-xs max-lg:*:hidden">
      <StatusDot status={{ state: starting ? 'starting' : connected > 0 ? 'ready' : 'off' }} />
      {starting ? 'Starting…' : `${connected} connected`}
    </li>
  );
}

export function ServerRows(): ReactNode {
  const current = useUi((state) => state.screen === 'servers');
  const servers = useApp((state) => state.servers.servers);
  const folded = servers.length > MOST_ROWS;
  const shown = folded ? servers.filter(needsAttention) : servers;
  return (
    <div className="relative">
      <Row label="Servers" icon={Plug} current={current} onClick={() => open()} />
      <ul aria-label="Server status">
        {folded && <Tally servers={servers} />}
        {shown.length > MOST_ROWS ? (
          <StatusRow
            label={`${shown.length} need attention`}
            server={shown[0]?.name}
            state={shown.some(({ status }) => status.state === 'failed') ? 'failed' : 'waiting'}
          />
        ) : (
          shown.map((server) => (
            <StatusRow key={server.name} label={server.name} server={server.name} state={shownState(server)}>
              <StatusWords server={server} />
            </StatusRow>
          ))
        )}
      </ul>
    </div>
  );
}
