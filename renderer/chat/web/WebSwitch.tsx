import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';

const BILLED = 'Web searches are billed, on top of the tokens.';

export function WebSwitch(): ReactNode {
  const chatId = useChatId();
  const web = useApp((state) => state.chat.web);
  if (!web) return null;
  const on = web.on && web.isUsable;
  return (
    <Button
      look="quiet"
      small
      icon={Globe}
      role="switch"
      aria-checked={on}
      disabled={!web.isUsable}
      title={[`Lets Claude search the web and read pages. ${BILLED}`, ...web.limits].join('\n')}
      onClick={() => act('chat.setWebSearch', { chatId, on: !on })}
      className={on ? 'bg-chosen! text-ink!' : undefined}
    >
      <span className="@max-2xl:sr-only">Web search</span>
    </Button>
  );
}

export function WebNote(): ReactNode {
  const web = useApp((state) => state.chat.web);
  if (!web?.on) return null;
  const words = [...(web.isUsable ? [BILLED] : []), ...web.limits];
  return words.length > 0 && <p className="text-muted px-4 pb-1 text-xs">{words.join(' ')}</p>;
}
