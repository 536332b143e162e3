import { Fragment, type ReactNode, useState } from 'react';
import { useApp, useChatId } from '../../state/app';
import { Button } from '../../ui/Button';
import { Placeholder } from '../../ui/Status';
import { ChatRow } from './ChatRow';
import { ProjectList } from './ProjectList';
import { GroupHeading } from './Row';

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

export function ChatList(): ReactNode {
  const all = useApp((state) => state.chats);
  const byProject = Map.groupBy(all, ({ project }) => project);
  const chats = all.filter(({ project, pinned }) => project === null || pinned);
  const openId = useChatId();
  const [shown, setShown] = useState(PAGE);
  const periods = Map.groupBy(
    chats.filter(({ id }, at) => at < shown || id === openId),
    ({ pinned, updatedAt }) => (pinned ? 'Pinned' : periodOf(updatedAt)),
  );
  return (
    <div className="min-h-16 flex-1 overflow-y-auto px-2.5">
      <ProjectList chats={byProject} />
      <nav aria-label="Chats">
        {all.length === 0 && (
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
    </div>
  );
}
