import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { Speaker } from '../../ui/Speaker';

/** Content that its server marked as only for the person. */
export function OnlyShown({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label="Only shown to you" className="flex min-w-0 flex-col gap-1">
      <p className="text-muted flex items-center gap-1.5 text-xs">
        <Eye className="size-3.5" aria-hidden />
        <span>
          Only shown to you, and not sent to <Speaker />
        </span>
      </p>
      {children}
    </div>
  );
}
