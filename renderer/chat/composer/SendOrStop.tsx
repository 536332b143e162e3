import { Square } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { useActivity, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { msSincePress } from '../../ui/input/keys';
import { REACTION_MS, useArmed } from '../../ui/input/use-armed';

/** If it appears in the middle of a double click, the second half is not for it. */
function MainButton(props: ComponentProps<typeof Button>): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  const [waitMs] = useState(() => Math.max(0, REACTION_MS - msSincePress()));
  const armed = useArmed(ref, waitMs);
  return (
    <Button ref={ref} small look="primary" className="px-3" aria-disabled={!armed || undefined} {...props} />
  );
}

export function SendOrStop({ canSend, onSend }: { canSend: boolean; onSend: () => void }): ReactNode {
  const chatId = useChatId();
  const step = useActivity()?.step;
  return step && !(step.kind === 'saving' && step.stopped) ? (
    <MainButton key="stop" onClick={() => act('chat.stop', { chatId })}>
      <Square className="size-2.5 fill-current" aria-hidden />
      Stop
    </MainButton>
  ) : (
    <MainButton key="send" disabled={!canSend} onClick={onSend}>
      Send
    </MainButton>
  );
}
