import type { ReactNode } from 'react';
import type { Remedy } from '#shared/base/failure';
import { act } from '../state/bridge';
import { showFailure, showScreen } from '../state/ui';
import { Button } from './Button';

const LABELS: Record<Remedy, string> = {
  retry: 'Retry',
  continue: 'Continue',
  settings: 'Open Settings',
  servers: 'Open Servers',
  compact: 'Summarise the chat',
};

const CHAT_REQUESTS = { retry: 'chat.retry', continue: 'chat.resume', compact: 'chat.compact' } as const;

function actionFor(remedy: Remedy, chatId?: string): (() => void) | undefined {
  if (remedy === 'settings' || remedy === 'servers') return () => showScreen(remedy);
  if (chatId === undefined) return undefined;
  return () => {
    showFailure(undefined);
    act(CHAT_REQUESTS[remedy], { chatId });
  };
}

/** A remedy that acts on a chat is offered only by that chat's own notice, which gives `chatId`. A banner can outlive its chat. */
export function Remedies({ remedies, chatId }: { remedies: Remedy[]; chatId?: string }): ReactNode {
  return remedies.map((remedy) => {
    const action = actionFor(remedy, chatId);
    return (
      action && (
        <Button
          key={remedy}
          small
          className="bg-raised"
          onClick={({ detail: clicks }) => clicks < 2 && action()}
        >
          {LABELS[remedy]}
        </Button>
      )
    );
  });
}
