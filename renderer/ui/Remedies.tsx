import type { ReactNode } from 'react';
import type { Remedy } from '#shared/failure';
import { applyRemedy } from '../state/commands';
import { Button } from './Button';

const LABELS: Record<Remedy, string> = {
  retry: 'Retry',
  continue: 'Continue',
  settings: 'Open Settings',
  servers: 'Open Servers',
  compact: 'Summarise the chat',
};

export function Remedies({ remedies }: { remedies: Remedy[] }): ReactNode {
  return remedies.map((remedy) => (
    <Button key={remedy} small className="bg-raised" onClick={() => applyRemedy(remedy)}>
      {LABELS[remedy]}
    </Button>
  ));
}
