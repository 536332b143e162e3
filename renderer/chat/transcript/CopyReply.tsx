import type { ReactNode } from 'react';
import { Problem } from '#shared/base/failure';
import { request } from '../../state/bridge';
import { CopyButton } from '../../ui/CopyButton';

/** Main has the text, because the window may hold only a part of the turn. */
export function CopyReply({ chatId, entryId }: { chatId: string; entryId: number }): ReactNode {
  const write = async (): Promise<void> => {
    const response = await request('chat.replyText', { chatId, entryId });
    if (!response.ok) throw new Problem(response.failure.message);
    await navigator.clipboard.writeText(response.value);
  };
  return <CopyButton label="Copy reply" write={write} />;
}
