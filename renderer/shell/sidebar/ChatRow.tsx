import { memo, type MouseEvent, type ReactNode, useState } from 'react';
import type { ChatSummary } from '#shared/chat/chat';
import { useApp } from '../../state/app';
import { openChat } from '../../state/commands';
import { useUi } from '../../state/ui';
import { Spinner } from '../../ui/Status';
import { ChatMenu } from './ChatMenu';
import { Row } from './Row';

export const ChatRow = memo(function ChatRow(chat: ChatSummary): ReactNode {
  const { id, title, failed } = chat;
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
        {waiting ? (
          <span className="text-tool text-sm">Waiting</span>
        ) : busy ? (
          <Spinner />
        ) : (
          failed && <span className="text-danger text-sm">Failed</span>
        )}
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
