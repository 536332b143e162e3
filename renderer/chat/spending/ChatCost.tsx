import type { ReactNode } from 'react';
import { totalUsage } from '#shared/model/spending';
import { useApp } from '../../state/app';
import { Amount, usageText } from './Amount';

export function ChatCost(): ReactNode {
  const spending = useApp((state) => state.spending);
  if (!spending) return null;
  const detail = `This chat, with all its branches: ${usageText(totalUsage(spending.uses))}`;
  return (
    <span className="text-muted pr-2 text-xs">
      <Amount {...spending} detail={detail} />
    </span>
  );
}
