import type { ReactNode } from 'react';
import { useApp } from '../../state/app';
import { closeOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Callout } from '../../ui/Status';
import { lossOf } from './losses';
import { ReadAsButton } from './ReadAsButton';

export default function ConfirmLosses({ send }: { send: (acceptedLosses: string[]) => void }): ReactNode {
  const lossy = useApp((state) => state.chat.chips).filter(lossOf);
  const confirm = (): void => {
    closeOverlay();
    send(lossy.flatMap((chip) => lossOf(chip) ?? []));
  };
  return (
    <Modal
      label={`${lossy.length === 1 ? 'An attachment' : `${lossy.length} attachments`} can’t be sent in full`}
    >
      <Body>
        {lossy.map((chip) => (
          <Callout key={chip.id} tone="warning" actions={<ReadAsButton chip={chip} />}>
            <b className="block font-medium">{chip.name}</b>
            {lossOf(chip)}
          </Callout>
        ))}
      </Body>
      <Footer>
        <Button data-autofocus onClick={closeOverlay}>
          Go back
        </Button>
        <Spacer />
        <Button look="primary" onClick={confirm}>
          Send anyway
        </Button>
      </Footer>
    </Modal>
  );
}
