import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Fork } from '#shared/chat/chat';
import { useBusy, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { IconButton } from '../../ui/Button';

function Stepper({ taken, branches }: Fork): ReactNode {
  const chatId = useChatId();
  const busy = useBusy();
  const position = branches.indexOf(taken);
  const step = (by: number): { disabled: boolean; onClick: () => void } => {
    const entryId = branches[position + by];
    return { disabled: busy || entryId === undefined, onClick: () => act('chats.open', { chatId, entryId }) };
  };
  return (
    <span role="group" aria-label="Branches" className="text-muted flex items-center text-xs tabular-nums">
      <IconButton label="Previous branch" icon={ChevronLeft} {...step(-1)} />
      {position + 1} / {branches.length}
      <IconButton label="Next branch" icon={ChevronRight} {...step(1)} />
    </span>
  );
}

export function Branches({ forks = [] }: { forks?: Fork[] }): ReactNode {
  return forks.map((fork) => <Stepper key={fork.branches[0]} {...fork} />);
}
