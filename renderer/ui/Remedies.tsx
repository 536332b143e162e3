import type { ReactNode } from 'react';
import type { Remedy } from '#shared/base/failure';
import { act } from '../state/bridge';
import { showFailure, showScreen } from '../state/ui';
import { Button } from './Button';

/** The others need to know more than the chat, and its notice offers them. */
type Plain = Exclude<Remedy, 'edit' | 'model'>;

const LABELS: Record<Plain, string> = {
  retry: 'Retry',
  continue: 'Continue',
  settings: 'Open Settings',
  servers: 'Open Servers',
  compact: 'Summarise the chat',
};

const CHAT_REQUESTS = { retry: 'chat.retry', continue: 'chat.resume', compact: 'chat.compact' } as const;

function actionFor(remedy: Plain, chatId?: string): (() => void) | undefined {
  if (remedy === 'settings' || remedy === 'servers') return () => showScreen(remedy);
  if (chatId === undefined) return undefined;
  return () => {
    showFailure(undefined);
    act(CHAT_REQUESTS[remedy], { chatId });
  };
}

export function RemedyButton({ action, children }: { action: () => void; children: ReactNode }): ReactNode {
  return (
    <Button small className="bg-raised" onClick={({ detail: clicks }) => clicks < 2 && action()}>
      {children}
    </Button>
  );
}

/** A remedy that acts on a chat is offered only by that chat's own notice, which gives `chatId`. A banner can outlive its chat. */
export function Remedies({ remedies, chatId }: { remedies: Remedy[]; chatId?: string }): ReactNode {
  return remedies.map((remedy) => {
    if (remedy === 'edit' || remedy === 'model') return null;
    const action = actionFor(remedy, chatId);
    return (
      action && (
        <RemedyButton key={remedy} action={action}>
          {LABELS[remedy]}
        </RemedyButton>
      )
    );
  });
}
