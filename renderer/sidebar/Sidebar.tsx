import { Plug, Search, Settings, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { StatusDot, StatusWords } from '../servers/status';
import { useApp } from '../state/app';
import { runCommand } from '../state/commands';
import { showScreen, useUi } from '../state/ui';
import { MODIFIER } from '../ui/keys';
import { Logo } from '../ui/Logo';
import { Spacer } from '../ui/Modal';
import { ChatList } from './ChatList';
import { Row } from './Row';

export function Sidebar({ listed }: { listed: boolean }): ReactNode {
  const screen = useUi((state) => state.screen);
  const servers = useApp((state) => state.servers.servers);
  return (
    <aside aria-label="Sidebar" className="bg-side flex w-52 shrink-0 flex-col border-r lg:w-60">
      <div className="flex h-12 shrink-0 items-center gap-2 px-5 font-semibold">
        <Logo className="size-4" />
        Trefoil
      </div>
      <div className="px-2.5">
        <Row label="New chat" icon={SquarePen} shortcut={`${MODIFIER} N`} onClick={() => runCommand('new')} />
        <Row label="Search" icon={Search} shortcut={`${MODIFIER} K`} onClick={() => runCommand('search')} />
      </div>
      {listed ? <ChatList /> : <Spacer />}
      <div className="flex max-h-[45%] flex-col p-2.5">
        <Row
          label="Servers"
          icon={Plug}
          current={screen === 'servers'}
          onClick={() => showScreen('servers')}
        />
        <ul aria-label="Server status" className="overflow-y-auto">
          {servers.map((server) => (
            <li key={server.name}>
              <Row
                label={server.name}
                lead={
                  <span className="flex w-4 justify-center">
                    <StatusDot status={server.status} />
                  </span>
                }
                onClick={() => showScreen('servers')}
              >
                <StatusWords server={server} />
              </Row>
            </li>
          ))}
        </ul>
        <Row
          label="Settings"
          icon={Settings}
          current={screen === 'settings'}
          onClick={() => showScreen('settings')}
        />
      </div>
    </aside>
  );
}
