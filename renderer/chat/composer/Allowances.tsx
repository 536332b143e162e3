import { ShieldCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { IconButton } from '../../ui/Button';

/** Whatever runs without asking in this chat, beyond what its mode says. */
export function Allowances(): ReactNode {
  const chatId = useChatId();
  const allowances = useApp((state) => state.chat.allowances);
  if (allowances.length === 0) return null;
  return (
    <div className="text-muted flex max-h-24 flex-wrap items-center gap-x-2 overflow-y-auto px-4 pb-1 text-sm">
      <ShieldCheck className="text-tool size-3.5" aria-hidden />
      Allowed in this chat:
      <ul aria-label="Allowed in this chat" className="contents">
        {allowances.map(({ id, label }) => (
          <li key={id} className="text-ink flex max-w-full items-center">
            <span className="truncate">{label}</span>
            <IconButton
              label={`Stop allowing ${label}`}
              icon={X}
              onClick={() => act('chat.endAllowance', { chatId, id })}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
