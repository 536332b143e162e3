import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ChatSummary } from '#shared/chat/chat';
import { directionOf } from '#shared/text/direction';
import { LIMITS } from '#shared/base/limits';
import { act } from '../../state/bridge';
import { closeOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';

export function Export({ chatId }: { chatId: string }): ReactNode {
  const save = (format: 'md' | 'json'): void => {
    closeOverlay();
    act('chat.export', { chatId, format });
  };
  return (
    <Modal label="Export this chat" light>
      <Body>
        <p className="text-muted">
          Both formats include the messages, the text of attachments, and each tool call with its result.
          Images and other binary content are only named.
        </p>
      </Body>
      <Footer>
        <Spacer />
        <Button onClick={() => save('json')}>JSON</Button>
        <Button look="primary" data-autofocus onClick={() => save('md')}>
          Markdown
        </Button>
      </Footer>
    </Modal>
  );
}

export function Rename({ chat }: { chat: ChatSummary }): ReactNode {
  const [title, setTitle] = useState(chat.title);
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    closeOverlay();
    act('chats.rename', { chatId: chat.id, title });
  };
  return (
    <Modal label="Rename this chat">
      <form onSubmit={onSubmit}>
        <Body>
          <input
            aria-label="Title"
            maxLength={LIMITS.titleChars}
            dir={directionOf(title)}
            value={title}
            onChange={({ target }) => setTitle(target.value)}
            onFocus={({ target }) => target.select()}
            className="control"
          />
        </Body>
        <Footer>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Spacer />
          <Button type="submit" look="primary" disabled={title.trim() === ''}>
            Rename
          </Button>
        </Footer>
      </form>
    </Modal>
  );
}
