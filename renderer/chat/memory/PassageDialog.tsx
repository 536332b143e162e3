import type { ReactNode } from 'react';
import type { Recalled } from '#shared/chat/memory';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Paragraphs } from '../../ui/Directed';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Callout } from '../../ui/Status';

/** A passage as Claude got it. */
export function PassageDialog({
  passage: { projectId, path, name, place, text },
}: {
  passage: Extract<Recalled, { kind: 'document' }>;
}): ReactNode {
  const { submit, failure } = useSubmit('memory.openDocument');
  return (
    <Modal label={name} eyebrow={place} light wide>
      <Body>
        <p className="wrap-anywhere whitespace-pre-wrap">
          <Paragraphs text={text} />
        </p>
        {failure && <Callout tone="error">{failure.message}</Callout>}
      </Body>
      <Footer>
        <Spacer />
        <Button title={path} onClick={() => submit({ projectId, path })}>
          Open the file
        </Button>
      </Footer>
    </Modal>
  );
}
