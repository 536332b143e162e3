import { BookOpen, Globe, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useTranscript } from '../../state/transcript';
import { Chevron } from '../../ui/Fold';
import { toggleRun } from './choices';
import type { Run } from './runs';
import { isRead, summarise } from './summary';

export function RunLine({ run }: { run: Run }): ReactNode {
  const calls = useTranscript(useShallow((state) => run.callIds.flatMap((id) => state.calls[id] ?? [])));
  const Icon = calls.length === 0 ? Globe : calls.every(isRead) ? BookOpen : Wrench;
  return (
    <button
      type="button"
      data-run
      aria-expanded={run.open}
      onClick={() => toggleRun(run)}
      className="text-muted hover:text-ink -my-1 flex min-h-7 max-w-full items-center gap-1.5 self-start rounded text-left"
    >
      <Chevron open={run.open} />
      <Icon className="text-tool size-3.5 shrink-0" aria-hidden />
      <span className="wrap-anywhere">{summarise(calls, run.webUses)}</span>
    </button>
  );
}
