import type { ReactNode } from 'react';
import type { ChipSummary } from '#shared/content/content';
import { openOverlay } from '../../state/ui';
import { classes } from '../../ui/classes';

const CAUTION = 'Check how its table was read.';

/** One line about an attachment, whose details open on a click. A failure has nothing to open, so it is given whole. */
export function ChipNote({ chip }: { chip: ChipSummary }): ReactNode {
  if (chip.state === 'failed')
    return (
      <p className="text-danger mt-1.5 px-1 text-xs wrap-anywhere">
        {chip.name}: {chip.reason}
      </p>
    );
  if (chip.state !== 'ready') return null;
  const { attachment } = chip;
  const { warning, hasCaution, remark = '' } = attachment;
  const [line] = (warning ?? (hasCaution ? CAUTION : remark)).split('\n');
  return (
    <button
      type="button"
      onClick={() => openOverlay({ kind: 'attachment', attachment })}
      className={classes(
        'mt-1.5 flex max-w-full gap-1.5 rounded px-1 text-xs -outline-offset-2',
        warning !== undefined || hasCaution ? 'text-tool' : 'text-muted',
      )}
    >
      <span className="truncate">
        {chip.name}: {line}
      </span>
      <span className="shrink-0 underline underline-offset-2">Details</span>
    </button>
  );
}
