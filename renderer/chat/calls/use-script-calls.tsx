import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Call, isOpen } from '#shared/chat/calls';
import { CHILD_PAGE } from '#shared/scripts/script';
import { formatNumber } from '#shared/text/format';
import { useApp } from '../../state/app';
import { useRequest } from '../../state/requests';
import { IconButton } from '../../ui/Button';

/** One page of a script's calls, and the buttons that turn it. With `only`, just those calls. */
export function useScriptCalls(script: Call, only?: string[]): { calls: Call[]; pager: ReactNode } {
  const [from, setFrom] = useState(0);
  const revision = useApp(({ callsRevision }) => isOpen(script) && callsRevision);
  const { value: calls = [] } = useRequest(
    'call.children',
    { chatId: script.chatId, callId: script.id, from, only },
    revision,
  );
  const ended = (script.children?.tallies ?? []).flatMap((tally) => Object.values(tally.ended));
  const total = Math.max(
    ended.reduce((sum, amount) => sum + amount, 0),
    from + calls.length,
  );
  const pager = !only && total > CHILD_PAGE && (
    <p className="text-muted flex items-center justify-end text-sm tabular-nums">
      {formatNumber(from + 1)} to {formatNumber(from + calls.length)} of {formatNumber(total)}
      <IconButton
        label="Earlier calls"
        icon={ChevronLeft}
        disabled={from === 0}
        onClick={() => setFrom(from - CHILD_PAGE)}
      />
      <IconButton
        label="Later calls"
        icon={ChevronRight}
        disabled={from + CHILD_PAGE >= total}
        onClick={() => setFrom(from + CHILD_PAGE)}
      />
    </p>
  );
  return { calls, pager };
}
