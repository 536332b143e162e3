import type { ChatSummary } from '#shared/chat';
import { Fragment, memo, type MouseEvent, type ReactNode, useState } from 'react';
import { useApp } from '../state/app';
import { openChat } from '../state/commands';
import { useUi } from '../state/ui';
import { Button } from '../ui/Button';
import { Placeholder, Spinner } from '../ui/Status';
import { ChatMenu } from './ChatMenu';
import { GroupHeading, Row } from './Row';

const PAGE = 30;
const DAY_MS = 86_400_000;

function periodOf(time: number): string {
  const daysAgo = Math.ceil((new Date().setHours(0, 0, 0, 0) - time) / DAY_MS);
  if (daysAgo <= 0) return 'Today';
  if (daysAgo === 1) return 'Yesterday';
  return daysAgo <= 7
    ? 'Past week'
    : new Date(time).toLocaleDateString('en', { month: 'long', year: 'numeric' });
}

const ChatRow = memo(function ChatRow(chat: ChatSummary): ReactNode {
  const { id, title } = chat;
  const onChatScreen = useUi((state) => state.screen === 'chat');
  const isOpen = useApp((state) => state.chat.id === id);
  const waiting = useApp((state) => state.questions.some(({ chatId }) => chatId === id));
  const busy = useApp((state) => id in state.activities);
  const [menuOpen, setMenuOpen] = useState(false);
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    setMenuOpen(true);
  };
  return (
    <div className="group relative" onContextMenu={onContextMenu}>
      <Row label={title || 'Untitled'} current={isOpen && onChatScreen} onClick={() => openChat(id)}>
        {waiting ? <span className="text-tool text-sm">Waiting</span> : busy && <Spinner />}
        <span className="hidden w-3 group-hover:block group-has-focus-visible:block group-has-aria-expanded:block" />
      </Row>
      <ChatMenu
        chat={chat}
        open={menuOpen}
        onOpenChange={setMenuOpen}
        className="absolute top-1 right-1 opacity-0 group-hover:opacity-100 group-has-focus-visible:opacity-100 aria-expanded:opacity-100"
      />
    </div>
  );
});

export function ChatList(): ReactNode {
  const chats = useApp((state) => state.chats);
  const [shown, setShown] = useState(PAGE);
  const periods = Map.groupBy(chats.slice(0, shown), ({ pinned, updatedAt }) =>
    pinned ? 'Pinned' : periodOf(updatedAt),
  );
  return (
    <nav aria-label="Chats" className="min-h-16 flex-1 overflow-y-auto px-2.5">
      {chats.length === 0 && (
        <div className="pt-3">
          <Placeholder>Your chats will be listed here.</Placeholder>
        </div>
      )}
      {[...periods].map(([period, members]) => (
        <Fragment key={period}>
          <GroupHeading>{period}</GroupHeading>
          {members.map((chat) => (
            <ChatRow key={chat.id} {...chat} />
          ))}
        </Fragment>
      ))}
      {chats.length > shown && (
        <Button small look="quiet" onClick={() => setShown(shown + 8 * PAGE)}>
          Show older
        </Button>
      )}
    </nav>
  );
}
