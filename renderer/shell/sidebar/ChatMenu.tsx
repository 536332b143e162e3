import {
  Download,
  Ellipsis,
  Eye,
  EyeOff,
  FolderInput,
  type LucideIcon,
  Pencil,
  Pin,
  PinOff,
  Trash2,
} from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import type { ChatSummary } from '#shared/chat/chat';
import { act } from '../../state/bridge';
import { openOverlay } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { MENU_ROW } from '../../ui/ChoiceMenu';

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
  const { id: chatId, pinned, isOutOfMemory = false } = chat;
  const button = useRef<HTMLButtonElement>(null);
  const actions: [string, LucideIcon, () => void][] = [
    ['Rename', Pencil, () => openOverlay({ kind: 'rename', chat })],
    [pinned ? 'Unpin' : 'Pin', pinned ? PinOff : Pin, () => act('chats.pin', { chatId, pinned: !pinned })],
    ['Move to project', FolderInput, () => openOverlay({ kind: 'move', chat })],
    [
      isOutOfMemory ? 'Let it be recalled' : 'Keep out of memory',
      isOutOfMemory ? Eye : EyeOff,
      () => act('chat.switchFeature', { chatId, feature: 'memory', on: isOutOfMemory }),
    ],
    ['Export', Download, () => openOverlay({ kind: 'export', chatId })],
    ['Delete', Trash2, () => act('chats.delete', { chatId })],
  ];
  // The menu exists only while it is open, since the list has one for every chat.
  const menu = open && (
    <DropdownMenu.Root modal={false} open onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="absolute right-7 bottom-0" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={12}
          aria-labelledby={undefined}
          aria-label="Chat options"
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) button.current?.focus();
          }}
          className="floating z-20 w-52 p-1 outline-none"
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
  return (
    <>
      <IconButton
        ref={button}
        label="Chat options"
        icon={Ellipsis}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => onOpenChange(!open)}
        className={className}
      />
      {menu}
    </>
  );
}
