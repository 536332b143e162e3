import { Fragment, memo, type ReactNode, useState } from 'react';
import { useApp } from '../state/app';
import { openChat } from '../state/commands';
import { useUi } from '../state/ui';
import { Button } from '../ui/Button';
import { Placeholder, Spinner } from '../ui/Status';
import { GroupHeading, Row } from './Row';

const PAGE = 60;
const DAY_MS = 86_400_000;

function periodOf(time: number): string {
  const daysAgo = Math.ceil((new Date().setHours(0, 0, 0, 0) - time) / DAY_MS);
  if (daysAgo <= 0) return 'Today';
  if (daysAgo === 1) return 'Yesterday';
  return daysAgo <= 7
    ? 'Past week'
    : new Date(time).toLocaleDateString('en', { month: 'long', year: 'numeric' });
}

const ChatRow = memo(function ChatRow({ id, title }: { id: string; title: string }): ReactNode {
  const onChatScreen = useUi((state) => state.screen === 'chat');
  const isOpen = useApp((state) => state.chat.id === id);
  const waiting = useApp((state) => state.questions.some(({ chatId }) => chatId === id));
  const busy = useApp((state) => id in state.activities);
  return (
    <Row label={title || 'Untitled'} current={isOpen && onChatScreen} onClick={() => openChat(id)}>
      {waiting ? <span className="text-tool text-sm">Waiting</span> : busy && <Spinner />}
    </Row>
  );
});

export function ChatList(): ReactNode {
  const chats = useApp((state) => state.chats);
  const [shown, setShown] = useState(PAGE);
  const periods = Map.groupBy(chats.slice(0, shown), ({ updatedAt }) => periodOf(updatedAt));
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
          {members.map(({ id, title }) => (
            <ChatRow key={id} id={id} title={title} />
          ))}
        </Fragment>
      ))}
      {chats.length > shown && (
        <Button small look="quiet" onClick={() => setShown(shown + 4 * PAGE)}>
          Show older
        </Button>
      )}
    </nav>
  );
}
