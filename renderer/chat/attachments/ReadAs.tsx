import { type ReactNode, useState } from 'react';
import { type Encoding, ENCODINGS } from '#shared/text/encodings';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { closeOverlay, showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Callout, Placeholder } from '../../ui/Status';

/** The person can tell which encoding is right at a glance, and Trefoil cannot. */
export default function ReadAs({ chipId }: { chipId: string }): ReactNode {
  const chatId = useChatId();
  const chip = useApp((state) => state.chat.chips.find(({ id }) => id === chipId));
  const blob = chip?.state === 'ready' ? chip.attachment.undecoded : undefined;
  const { value, failure } = useRequest('blob.encodings', blob ? { blob } : undefined);
  const [chosen, setChosen] = useState<Encoding>(chip?.choices?.encoding ?? ENCODINGS[0].id);
  const previewOf = (encoding: Encoding): string => value?.find(({ id }) => id === encoding)?.text ?? '';
  const read = (): void => {
    act('draft.read', { chatId, chipId, choices: { encoding: chosen } });
    showScreen('chat');
  };
  return (
    <Modal
      label={`Read ${chip?.name ?? 'it'} as`}
      eyebrow="This file isn’t UTF-8. Pick the line that looks right."
      wide
    >
      <form action={read} className="flex min-h-0 flex-col">
        <Body>
          {failure && <Callout tone="error">{failure.message}</Callout>}
          <fieldset aria-label="Encoding" className="flex min-w-0 flex-col">
            {ENCODINGS.map(({ id, label }) => (
              <label key={id} className="has-checked:bg-sunken flex h-7.5 items-center gap-2 rounded-lg px-2">
                <input type="radio" name="encoding" checked={id === chosen} onChange={() => setChosen(id)} />
                <span className="w-56 shrink-0 truncate" title={id}>
                  {label}
                </span>
                <bdi className="text-muted truncate">{previewOf(id).split('\n').slice(0, 2).join('  ')}</bdi>
              </label>
            ))}
          </fieldset>
        </Body>
        <div className="px-5 py-2">
          {value ? (
            <pre aria-label="Preview" tabIndex={0} className="well h-24 overflow-auto whitespace-pre">
              {previewOf(chosen)}
            </pre>
          ) : (
            !failure && <Placeholder loading>Reading…</Placeholder>
          )}
        </div>
        <Footer>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Spacer />
          <Button type="submit" look="primary">
            Read as {ENCODINGS.find(({ id }) => id === chosen)?.label}
          </Button>
        </Footer>
      </form>
    </Modal>
  );
}
