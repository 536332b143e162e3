import type { ReactNode } from 'react';
import type { LineCounts } from '#shared/chat/changes';
import { formatNumber } from '#shared/text/format';

export function LineTotals({ of }: { of: LineCounts[] }): ReactNode {
  const total = (side: keyof LineCounts): number => of.reduce((sum, counts) => sum + counts[side], 0);
  const [added, removed] = [total('added'), total('removed')];
  return (
    <span className="inline-flex shrink-0 gap-1 tabular-nums empty:hidden">
      {added > 0 && <span className="text-good">+{formatNumber(added)}</span>}
      {removed > 0 && <span className="text-danger">−{formatNumber(removed)}</span>}
    </span>
  );
}
