import { RotateCw } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { stringifyJson } from '#shared/json/exact-json';
import type { Item, Reply } from '#shared/chat/chat';
import { Markdown } from '../../display/markdown/Markdown';
import { useBusy, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { Contained } from '../../ui/Boundary';
import { IconButton } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { Speaker } from '../../ui/Speaker';
import { ChangesBar } from '../changes/ChangesBar';
import { mayRewind } from '../changes/state';
import { ReplyCost } from '../spending/ReplyCost';
import { FileCard } from '../files/FileCard';
import type { Place } from '../folds/runs';
import { Segments } from '../folds/Segments';
import { Branches } from './Branches';
import { CopyReply } from './CopyReply';
import { MessageTime } from './MessageTime';
import { NoticeRow } from './NoticeRow';
import { PromptCard } from './PromptCard';
import type { Row } from './rows';
import { SentMessage } from './SentMessage';

function Aside({ heading, text }: { heading: ReactNode; text: string }): ReactNode {
  return (
    <Fold heading={<span className="text-muted text-sm">{heading}</span>}>
      <div className="text-muted mt-2 ml-1.5 border-l-2 pl-3">
        <Markdown text={text} />
      </div>
    </Fold>
  );
}

function ReplyFooter({ reply, canCopy }: { reply: Item & Reply; canCopy: boolean }): ReactNode {
  const { id, uses } = reply;
  const chatId = useChatId();
  const busy = useBusy();
  const regenerate = async (): Promise<void> => {
    if (await mayRewind(chatId, id)) act('chat.regenerate', { chatId, entryId: id });
  };
  return (
    <div className="text-muted -mt-1.5 -ml-1 flex items-center gap-0.5 text-xs tabular-nums">
      {canCopy && <CopyReply chatId={chatId} entryId={id} />}
      <IconButton label="Regenerate" icon={RotateCw} disabled={busy} onClick={() => void regenerate()} />
      {uses && <ReplyCost uses={uses} />}
      <MessageTime item={reply} />
    </div>
  );
}

type MessageProps = Omit<Row, 'key'> & { places: Place[]; isLast: boolean };

function Content({ item, forks, endsReply, canCopy, follows, places, isLast }: MessageProps): ReactNode {
  switch (item.kind) {
    case 'user':
      return <SentMessage message={item} forks={forks} />;
    case 'reply':
      return (
        <>
          <Segments segments={item.segments} places={places} />
          {(endsReply || item.byHand) && <ChangesBar entryId={item.id} follows={follows} />}
          {endsReply && <ReplyFooter reply={item} canCopy={canCopy} />}
        </>
      );
    case 'prompt':
      return <PromptCard prompt={item} isLast={isLast} />;
    case 'file':
      return <FileCard file={item} isYours />;
    case 'notice':
      return <NoticeRow notice={item} isLast={isLast} />;
    case 'summary':
      return (
        <div className="border-t border-dashed pt-3">
          <Aside
            heading={
              <>
                From here on, <Speaker /> has a summary of the messages above
              </>
            }
            text={item.text}
          />
        </div>
      );
  }
}

/** Places are worked out afresh for every piece of a stream, so they are compared by value. */
function isSame(
  { places, ...rest }: MessageProps,
  { places: nextPlaces, ...nextRest }: MessageProps,
): boolean {
  return shallow(rest, nextRest) && stringifyJson(places) === stringifyJson(nextPlaces);
}

export const Message = memo(function Message(props: MessageProps): ReactNode {
  const { item, forks } = props;
  return (
    <div data-entry={item.id} className="group/message flex flex-col gap-3 rounded-lg empty:hidden">
      {forks && item.kind !== 'user' && (
        <div className="-mb-2 -ml-1.5 flex">
          <Branches forks={forks} />
        </div>
      )}
      <Contained what="This message">
        <Content {...props} />
      </Contained>
    </div>
  );
}, isSame);
