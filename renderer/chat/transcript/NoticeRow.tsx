import type { ReactNode } from 'react';
import type { Notice } from '#shared/chat/chat';
import { useBusy, useChatId } from '../../state/app';
import { act, request } from '../../state/bridge';
import { useTranscript } from '../../state/transcript';
import { showFailure } from '../../state/ui';
import { Remedies, RemedyButton } from '../../ui/Remedies';
import { Callout } from '../../ui/Status';
import { beginEdit } from './SentMessage';

function NextSteps({ notice: { remedies, otherModel } }: { notice: Notice }): ReactNode {
  const chatId = useChatId();
  const asked = useTranscript(({ items }) =>
    items.findLast(({ kind }) => kind === 'user' || kind === 'prompt'),
  );
  const retryWith = async (provider: string, model: string): Promise<void> => {
    const response = await request('chat.setModel', { chatId, provider, model });
    if (response.ok) act('chat.retry', { chatId });
    else showFailure(response.failure);
  };
  if (useBusy()) return null;
  return (
    <>
      {remedies.includes('edit') && asked?.kind === 'user' && (
        <RemedyButton action={() => beginEdit(asked)}>Edit the message</RemedyButton>
      )}
      {otherModel && (
        <RemedyButton action={() => void retryWith(otherModel.provider, otherModel.id)}>
          Try {otherModel.name}
        </RemedyButton>
      )}
      <Remedies remedies={remedies} chatId={chatId} />
    </>
  );
}

/** Only the last notice still offers its next step. */
export function NoticeRow({ notice, isLast }: { notice: Notice; isLast: boolean }): ReactNode {
  const steps = isLast && <NextSteps notice={notice} />;
  if (notice.tone === 'error' && isLast) {
    return (
      <Callout tone="error" actions={steps}>
        <span data-findable>{notice.text}</span>
      </Callout>
    );
  }
  return (
    <div className="text-muted flex min-h-7 flex-wrap items-center gap-x-3 gap-y-2 text-sm">
      <span data-findable className="min-w-0 wrap-anywhere">
        {notice.text}
      </span>
      {steps && <div className="flex gap-2 empty:hidden">{steps}</div>}
    </div>
  );
}
