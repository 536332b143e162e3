import type { ReactNode } from 'react';
import { totalUsage } from '#shared/model/spending';
import { useApp } from '../../state/app';
import { Amount, usageText } from './Amount';

export function ChatCost(): ReactNode {
  const spending = useApp((state) => state.spending);
  const detail = `This chat, with all its branches: ${usageText(totalUsage(spending))}`;
  return (
    <span className="text-muted pr-2 text-xs">
      <Amount uses={spending} detail={detail} />
    </span>
  );
}
