import type { ReactNode } from 'react';
import type { ChipSummary } from '#shared/content/content';
import { openOverlay } from '../../state/ui';

/** Shows nothing, unless the chip holds text that is not UTF-8. */
export function ReadAsButton({ chip }: { chip: ChipSummary }): ReactNode {
  if (chip.state !== 'ready' || !chip.attachment.undecoded) return null;
  return (
    <button
      type="button"
      onClick={() => openOverlay({ kind: 'read-as', chipId: chip.id })}
      className="shrink-0 rounded font-medium underline underline-offset-2"
    >
      Read as
    </button>
  );
}
