import type { ReactNode } from 'react';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { runCommand } from '../../state/commands';
import { Button } from '../../ui/Button';
import { Callout } from '../../ui/Status';

export function DamageNotice(): ReactNode {
  const chatId = useChatId();
  const damage = useApp((state) => state.chat.damage);
  if (!damage) return null;
  const actions = (
    <>
      <Button small className="bg-raised" onClick={() => runCommand('new')}>
        Start a new chat
      </Button>
      <Button small className="bg-raised" onClick={() => act('chats.delete', { chatId })}>
        Delete this chat
      </Button>
    </>
  );
  return (
    <Callout tone="error" actions={actions}>
      {damage}
    </Callout>
  );
}
