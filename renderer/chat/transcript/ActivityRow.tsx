import type { ReactNode } from 'react';
import type { Activity } from '#shared/chat/chat';
import { count, formatDuration } from '#shared/text/format';
import { useActivity, useChatId, useSpeaker } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { Callout, Clock, Spinner } from '../../ui/Status';
import { Bubble } from './SentMessage';

function wordsFor(step: Activity['step'], streaming: boolean, speaker: string): ReactNode {
  if (step.kind === 'waiting-for-servers')
    return `Waiting for ${new Intl.ListFormat('en').format(step.servers)} to start…`;
  if (step.kind === 'compacting') return 'Summarising the chat to make room…';
  if (step.kind === 'preparing') return 'Preparing…';
  if (step.kind === 'loading-model') return `Loading ${speaker}…`;
  if (step.kind !== 'replying') return undefined;
  const { quietSince, writing } = step;
  if (quietSince === undefined && writing?.file)
    return `${speaker} is writing ${writing.file.name || 'a file'}…`;
  if (quietSince === undefined && writing)
    return `${speaker} is writing a call to ${writing.tool}… ${writing.chars > 0 ? count(writing.chars, 'character') : ''}`;
  if (quietSince === undefined) return !streaming && `${speaker} is working…`;
  return (
    <span>
      No word from {speaker} for <Clock>{(now) => formatDuration(now - quietSince)}</Clock>. You can wait, or
      stop and try again.
    </span>
  );
}

/** What the chat is doing that has no card of its own, and the messages that wait their turn. */
export function ActivityRow({ streaming }: { streaming: boolean }): ReactNode {
  const chatId = useChatId();
  const activity = useActivity();
  const speaker = useSpeaker();
  if (!activity) return null;
  const { step, pending } = activity;
  const words = wordsFor(step, streaming, speaker);
  const cancel = (
    <Button small onClick={() => act('chat.stop', { chatId })}>
      Cancel
    </Button>
  );
  return (
    <>
      {step.kind === 'retrying' && (
        <Callout tone="warning" actions={cancel}>
          <span className="block">{step.reason}</span>Retrying in{' '}
          <Clock>{(now) => Math.max(0, Math.ceil((step.at - now) / 1000))}</Clock> s.
        </Callout>
      )}
      {step.kind === 'saving' && (
        <Callout tone="warning">
          <span className="block">{step.reason}</span>What just arrived will be saved as soon as possible.
          Keep Trefoil open until then.
        </Callout>
      )}
      {words && (
        <p className="text-muted flex items-center gap-2 text-sm">
          <Spinner />
          {words}
        </p>
      )}
      {pending.map((text, index) => text && <Bubble key={index} text={text} attachments={[]} faint />)}
      {pending.length > 0 && !['preparing', 'waiting-for-servers', 'loading-model'].includes(step.kind) && (
        <Button
          small
          look="quiet"
          className="-mt-3 self-end"
          onClick={() => act('chat.withdrawQueued', { chatId })}
        >
          Take back
        </Button>
      )}
    </>
  );
}
