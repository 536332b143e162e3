import type { ReactNode } from 'react';
import { billOf, NOTABLE, totalUsage } from '#shared/model/spending';
import { useApp } from '../../state/app';
import { Amount, usageText } from './Amount';

export function ChatCost({ otherwise }: { otherwise?: ReactNode }): ReactNode {
  const spending = useApp((state) => state.spending);
  const detail = `This chat, with all its branches: ${usageText(totalUsage(spending))}`;
  return <Amount uses={spending} detail={detail} otherwise={otherwise} />;
}

/** For the title bar. The Context panel gives it however small it is. */
export function NotableChatCost(): ReactNode {
  const isNotable = useApp(({ spending }) => (billOf(spending).dollars ?? 0) > NOTABLE.dollars);
  return (
    isNotable && (
      <span className="text-muted pr-2 text-xs">
        <ChatCost />
      </span>
    )
  );
}
