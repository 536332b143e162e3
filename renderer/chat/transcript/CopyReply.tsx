import { Download } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { Problem } from '#shared/base/failure';
import { SaveItems } from '../../display/documents/SaveItems';
import { useApp } from '../../state/app';
import { request } from '../../state/bridge';
import { IconButton } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';

/** Copy, and the Save menu. Main has the text, because the window may hold only a part of the turn. */
export function CopyReply({ chatId, entryId }: { chatId: string; entryId: number }): ReactNode {
  const title = useApp(({ chats }) => chats.find(({ id }) => id === chatId)?.title ?? '');
  const markdown = async (): Promise<string> => {
    const response = await request('chat.replyText', { chatId, entryId });
    if (!response.ok) throw new Problem(response.failure.message);
    return response.value;
  };
  const write = async (): Promise<void> => {
    const [text, { copyRichText }] = await Promise.all([markdown(), import('../../display/documents/copy')]);
    await copyRichText(text);
  };
  return (
    <>
      <CopyButton label="Copy reply" write={write} />
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <IconButton label="Export reply" icon={Download} />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content align="start" sideOffset={6} className="floating z-20 p-1 outline-none">
            <SaveItems chatId={chatId} name={title || 'Reply'} markdown={markdown} />
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </>
  );
}
