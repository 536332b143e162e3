import type { ReactNode } from 'react';
import { useApp } from '../../state/app';
import { openOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { headingOf } from './actions';

/** The way back to an import or export whose dialog has been closed. */
export function TransferRow(): ReactNode {
  const transfer = useApp((state) => state.transfer);
  if (!transfer) return null;
  return (
    <Button small look="quiet" className="mx-2.5 my-1" onClick={() => openOverlay({ kind: 'transfer' })}>
      {headingOf(transfer)}
      {transfer.state === 'running' && ` · ${Math.floor(100 * transfer.progress)}%`}
    </Button>
  );
}
