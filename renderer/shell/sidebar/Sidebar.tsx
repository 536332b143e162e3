import { BookMarked, History, Search, Settings, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from '../../ui/classes';
import { TransferRow } from '../../screens/archive/TransferRow';
import { useApp } from '../../state/app';
import { runCommand } from '../../state/commands';
import { showScreen, useUi } from '../../state/ui';
import { MODIFIER } from '../../ui/input/keys';
import { afterFirstPaint } from '../../ui/later';
import { Logo } from '../../ui/Logo';
import { Spacer } from '../../ui/Modal';
import { Row } from './Row';
import { ServerRows } from './ServerRows';
import { SidebarToggle } from './SidebarToggle';

const ChatList = afterFirstPaint(async () => (await import('./ChatList')).ChatList, Spacer);

export function Sidebar(): ReactNode {
  const screen = useUi((state) => state.screen);
  const folded = useApp((state) => state.sidebarFolded);
  // A narrow window has no room for the chat between both.
  const givesWay = useUi((state) => state.contextOpen && state.screen === 'chat');
  if (folded) return null;
  return (
    <aside
      aria-label="Sidebar"
      className={classes(
        'bg-side flex w-52 shrink-0 flex-col border-r lg:w-60',
        givesWay && 'max-[60rem]:hidden',
      )}
    >
      <div className="flex h-12 shrink-0 items-center gap-2 pr-3.5 pl-5 font-semibold">
        <Logo className="size-4" />
        <span className="flex-1">Trefoil</span>
        <SidebarToggle />
      </div>
      <div className="px-2.5">
        <Row label="New chat" icon={SquarePen} shortcut={`${MODIFIER} N`} onClick={() => runCommand('new')} />
        <Row label="Search" icon={Search} shortcut={`${MODIFIER} K`} onClick={() => runCommand('search')} />
      </div>
      <ChatList />
      <TransferRow />
      <div className="flex flex-col p-2.5">
        <Row
          label="Activity"
          icon={History}
          current={screen === 'activity'}
          onClick={() => showScreen('activity')}
        />
        <Row
          label="Skills"
          icon={BookMarked}
          current={screen === 'skills'}
          onClick={() => showScreen('skills')}
        />
        <ServerRows />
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
