import type { ReactNode } from 'react';
import type { AttachmentSummary } from '#shared/content/content';
import { countTokens } from '#shared/text/format';
import { Difference } from '../../display/difference/Difference';
import { Parts } from '../../display/content/Parts';
import { useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { attach } from '../../state/commands';
import { useRequest } from '../../state/requests';
import { closeOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Callout, Placeholder } from '../../ui/Status';

export function ResourcePreview({ server, uri }: { server: string; uri: string }): ReactNode {
  const { value, failure } = useRequest('resources.preview', { chatId: useChatId(), server, uri });
  if (failure) return <Callout tone="warning">There is no preview. {failure.message}</Callout>;
  if (!value) return <Placeholder loading>Reading…</Placeholder>;
  return (
    <>
      <Parts parts={value.parts} named={false} />
      <p className="text-muted text-sm">About {countTokens(value.tokens)}, once attached.</p>
    </>
  );
}

export function LinkPreview({ server, uri, name }: { server: string; uri: string; name: string }): ReactNode {
  const chatId = useChatId();
  return (
    <Modal label={name} eyebrow={<span className="truncate">{`${uri}, from ${server}`}</span>} light>
      <Body>
        <ResourcePreview server={server} uri={uri} />
      </Body>
      <Footer>
        <Button onClick={() => act('resources.save', { chatId, server, uri })}>Save</Button>
        <Spacer />
        <Button look="primary" onClick={() => attach({ kind: 'resource', server, uri, name })}>
          Attach
        </Button>
      </Footer>
    </Modal>
  );
}

export function AttachmentPreview({
  attachment: { id, name, parts, tokens, warning, remark, hasCaution },
}: {
  attachment: AttachmentSummary;
}): ReactNode {
  const chatId = useChatId();
  const { value, failure } = useRequest('attachment.parts', parts ? undefined : { chatId, attachmentId: id });
  const shown = parts ?? value;
  return (
    <Modal label={name} eyebrow={`As it was attached · about ${countTokens(tokens)}`} wide light>
      <Body>
        {warning && <Callout tone="warning">{warning}</Callout>}
        {remark && (
          <Callout tone={hasCaution ? 'warning' : 'info'}>
            <span className="whitespace-pre-line">{remark}</span>
          </Callout>
        )}
        {failure && <Callout tone="warning">There is no preview. {failure.message}</Callout>}
        {!shown && !failure && <Placeholder loading>Reading…</Placeholder>}
        {shown && <Parts parts={shown} named={false} />}
      </Body>
    </Modal>
  );
}

export function SourceChanges({
  attachment: { id, name, source },
}: {
  attachment: AttachmentSummary;
}): ReactNode {
  const { value, failure } = useRequest('attachment.difference', { chatId: useChatId(), attachmentId: id });
  return (
    <Modal label={name} eyebrow="Its source has changed since it was attached" wide light>
      <Body>
        {failure && <Callout tone="error">The new version could not be read. {failure.message}</Callout>}
        {!value && !failure && <Placeholder loading>Reading the new version…</Placeholder>}
        {value?.length === 0 && (
          <Callout tone="info">The server reported a change, but the content is the same.</Callout>
        )}
        {value && value.length > 0 && <Difference lines={value} />}
      </Body>
      <Footer>
        <Button onClick={closeOverlay}>Keep the old version</Button>
        <Spacer />
        <Button
          look="primary"
          data-autofocus
          onClick={() => source.kind === 'resource' && attach({ ...source, name })}
        >
          Attach new version
        </Button>
      </Footer>
    </Modal>
  );
}
