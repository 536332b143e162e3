import { Pencil } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { create } from 'zustand';
import type { Fork, UserMessage } from '#shared/chat/chat';
import { useBusy, useChatId } from '../../state/app';
import { useSubmit } from '../../state/requests';
import { showScreen } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { CopyButton } from '../../ui/CopyButton';
import { fieldDirection, Paragraphs } from '../../ui/Directed';
import { Callout } from '../../ui/Status';
import { usePinsAsOne } from '../attachments/use-pins-as-one';
import { Chip } from '../attachments/Chip';
import { mayRewind } from '../changes/state';
import { Branches } from './Branches';
import { MessageTime } from './MessageTime';

/** The edits under way, by entry. They are held here because a message leaves the page with its chat or its branch. */
const useEdits = create<Record<number, string | undefined>>(() => ({}));

/** The edit that is waiting for the focus. One that comes back with its page must not pull the focus, or the scroll position. */
let justBegun: number | undefined;

export function beginEdit({ id, text }: UserMessage & { id: number }): void {
  justBegun = id;
  useEdits.setState({ [id]: text });
}

const mayScroll = (text: string): boolean => text.length > 500 || text.split('\n').length > 10;

export function Bubble({
  text,
  attachments,
  faint,
}: Omit<UserMessage, 'kind'> & { faint?: boolean }): ReactNode {
  const pins = usePinsAsOne(attachments, (attachment) => attachment);
  return (
    <div
      className={classes(
        'ml-auto flex w-fit max-w-[85%] flex-col gap-2 rounded-2xl px-3.5 py-2.5',
        faint ? 'text-muted border border-dashed' : 'bg-sunken',
      )}
    >
      {attachments.length > 0 && (
        <ul data-findable className="flex flex-wrap gap-1.5">
          {pins.chip}
          {pins.shown.map((attachment) => (
            <Chip
              key={attachment.id}
              name={attachment.name}
              source={attachment.source}
              attachment={attachment}
            />
          ))}
        </ul>
      )}
      {text && (
        <p
          data-findable
          tabIndex={mayScroll(text) ? 0 : undefined}
          className="text-read max-h-[60vh] overflow-y-auto wrap-anywhere whitespace-pre-wrap"
        >
          <Paragraphs text={text} />
        </p>
      )}
    </div>
  );
}

function Editor({ entryId, text }: { entryId: number; text: string }): ReactNode {
  const chatId = useChatId();
  const setText = (next?: string): void => useEdits.setState({ [entryId]: next });
  const { submit, busy, failure } = useSubmit('chat.edit');
  const chatBusy = useBusy();
  const close = (): void => {
    setText(undefined);
    showScreen('chat');
  };
  const save = (): void => {
    if (busy || chatBusy) return;
    void mayRewind(chatId, entryId).then((may) => may && submit({ chatId, entryId, text }, close));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && !event.shiftKey) save();
    else return;
    event.preventDefault();
  };
  return (
    <div className="bg-sunken flex flex-col gap-2 rounded-2xl p-3">
      <textarea
        aria-label="Edited text"
        autoFocus={justBegun === entryId}
        dir={fieldDirection(text)}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onFocus={({ target }) => {
          justBegun = undefined;
          target.setSelectionRange(text.length, text.length);
        }}
        onKeyDown={onKeyDown}
        className="control text-read field-sizing-content max-h-[50vh] resize-none wrap-anywhere"
      />
      {failure && <Callout tone="error">{failure.message}</Callout>}
      <div className="flex items-center gap-2">
        <p className="text-muted flex-1 pl-1 text-sm">This starts a branch. The original is kept.</p>
        <Button small onClick={close}>
          Cancel
        </Button>
        <Button small look="primary" disabled={busy || chatBusy} onClick={save}>
          Save
        </Button>
      </div>
    </div>
  );
}

export function SentMessage({
  message,
  forks,
}: {
  message: UserMessage & { id: number };
  forks?: Fork[];
}): ReactNode {
  const edited = useEdits((edits) => edits[message.id]);
  if (edited !== undefined) return <Editor entryId={message.id} text={edited} />;
  return (
    <div className={classes('group', !forks && '-mb-3')}>
      <Bubble text={message.text} attachments={message.attachments} />
      <div className="flex justify-end gap-0.5 pt-0.5">
        <MessageTime item={message} />
        <span className="flex gap-0.5 opacity-0 group-hover:opacity-100 focus-within:opacity-100">
          <CopyButton text={message.text} label="Copy text" />
          <IconButton label="Edit" icon={Pencil} onClick={() => beginEdit(message)} />
        </span>
        <Branches forks={forks} />
      </div>
    </div>
  );
}
