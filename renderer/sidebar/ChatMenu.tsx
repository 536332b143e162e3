import { Download, Ellipsis, type LucideIcon, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { ChatSummary } from '#shared/chat';
import { act } from '../state/bridge';
import { openOverlay } from '../state/ui';
import { IconButton } from '../ui/Button';
import { MENU_ROW } from '../ui/ChoiceMenu';

export function ChatMenu({
  chat,
  open,
  onOpenChange,
  className,
}: {
  chat: ChatSummary;
  open: boolean;
  onOpenChange: (open: boolean) => void;
  className?: string;
}): ReactNode {
  const { id: chatId, pinned } = chat;
  const actions: [string, LucideIcon, () => void][] = [
    ['Rename', Pencil, () => openOverlay({ kind: 'rename', chat })],
    [pinned ? 'Unpin' : 'Pin', pinned ? PinOff : Pin, () => act('chats.pin', { chatId, pinned: !pinned })],
    ['Export', Download, () => openOverlay({ kind: 'export', chatId })],
    ['Delete', Trash2, () => act('chats.delete', { chatId })],
  ];
  return (
    <DropdownMenu.Root modal={false} open={open} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>
        <IconButton label="Chat options" icon={Ellipsis} className={className} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={12}
          className="floating z-20 w-40 p-1 outline-none"
        >
          {actions.map(([label, Icon, onSelect]) => (
            <DropdownMenu.Item key={label} onSelect={onSelect} className={`${MENU_ROW} items-center`}>
              <Icon className="text-muted" aria-hidden />
              {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
