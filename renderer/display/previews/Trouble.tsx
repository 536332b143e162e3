import { type ReactNode, useState } from 'react';
import { isBlank, truncate } from '#shared/text/format';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { setDraft, useDraft } from '../../state/draft';
import { Button } from '../../ui/Button';
import { Callout } from '../../ui/Status';
import type { PreviewBlock } from './kinds';

/** Inside a fence, nothing that the text holds is taken for a mention. */
const fenced = (text: string): string => `\`\`\`\n${text.replace(/[`~]{3,}/g, '')}\n\`\`\``;

/** Sending would take whatever the person has in the composer, so then the request joins it there. */
function askToFix({ kind, code }: PreviewBlock, reason: string): void {
  const text = `Please fix the ${kind} that starts:\n${fenced(truncate(code, 120))}\nIts error is:\n${fenced(reason)}`;
  const { chat } = useApp.getState();
  const draft = useDraft.getState().text;
  if (isBlank(draft) && chat.chips.length === 0)
    act('chat.send', { chatId: chat.id, text, acceptedLosses: [] });
  else setDraft(`${draft}\n\n${text}`.trimStart());
}

interface TroubleProps {
  block: PreviewBlock;
  reason: string;
  /** Absent if the preview is still shown. */
  onRetry?: () => void;
}

export function Trouble({ block, reason, onRetry }: TroubleProps): ReactNode {
  const [asked, setAsked] = useState(false);
  const ask = (): void => {
    setAsked(true);
    askToFix(block, reason);
  };
  const actions = (
    <>
      {onRetry && (
        <Button small look="quiet" onClick={onRetry}>
          Try again
        </Button>
      )}
      <Button small className="bg-raised" disabled={asked} onClick={ask}>
        Ask Claude to fix it
      </Button>
    </>
  );
  return (
    <div className="shrink-0 p-2 whitespace-pre-wrap">
      <Callout tone="warning" actions={actions}>
        {onRetry && `The ${block.kind} could not be shown. `}
        <span className={reason.includes('\n') ? 'block font-mono text-xs' : undefined}>{reason}</span>
      </Callout>
    </div>
  );
}
