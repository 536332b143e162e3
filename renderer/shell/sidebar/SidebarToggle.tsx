import { PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { IconButton } from '../../ui/Button';

/** While the sidebar is folded, a dot stands in for the marks on its chats. */
export function SidebarToggle(): ReactNode {
  const folded = useApp((state) => state.sidebarFolded);
  const needsLook = useApp(
    ({ chat, chats, questions }) =>
      folded &&
      (chats.some(({ failed }) => failed) || questions.some(({ chatId = chat.id }) => chatId !== chat.id)),
  );
  const label = folded
    ? `Show the sidebar${needsLook ? ', where a chat needs you' : ''}`
    : 'Hide the sidebar';
  return (
    <span className="relative flex">
      <IconButton label={label} icon={PanelLeft} onClick={() => act('app.toggleSidebar', {})} />
      {needsLook && (
        <span className="bg-tool pointer-events-none absolute top-0 right-0 size-2 rounded-full" />
      )}
    </span>
  );
}
