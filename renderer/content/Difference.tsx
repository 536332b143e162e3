import type { ReactNode } from 'react';
import type { DiffLine } from '#shared/content';
import { classes } from '../ui/classes';
import { Revealed } from './Revealed';

const LOOKS: Record<DiffLine['change'], { sign: string; look: string }> = {
  added: { sign: '+', look: 'bg-good/15' },
  removed: { sign: '−', look: 'bg-danger/15' },
  same: { sign: ' ', look: 'text-muted' },
  gap: { sign: '⋯', look: 'text-muted italic' },
};

export function Difference({ lines }: { lines: DiffLine[] }): ReactNode {
  return (
    <div role="group" aria-label="What changed" tabIndex={0} className="well px-0">
      {lines.map(({ change, text }, index) => (
        <div key={index} className={classes('flex gap-2 px-3', LOOKS[change].look)}>
          <span className="shrink-0">{LOOKS[change].sign}</span>
          <span className="min-w-0">
            <Revealed text={text} />
          </span>
        </div>
      ))}
    </div>
  );
}
