import { type ReactNode, useState } from 'react';
import type { Proposal } from '#shared/servers/servers';
import { Labelled } from '../../../ui/forms/Labelled';
import { useRequest, useSubmit } from '../../../state/requests';
import { closeOverlay, openOverlay } from '../../../state/ui';
import { Button } from '../../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../../ui/Modal';

/** What has been typed for each server, until it is saved or the Edit dialog is cancelled. */
const unsaved = new Map<string, { name?: string; text?: string }>();

export function EditServer({ server }: { server: string }): ReactNode {
  const current = useRequest('servers.configText', { server });
  const [edited, setEdited] = useState(() => unsaved.get(server) ?? {});
  const change = (to: typeof edited): void => {
    unsaved.set(server, { ...edited, ...to });
    setEdited({ ...edited, ...to });
  };
  const forget = (): void => void unsaved.delete(server);
  const [problem, setProblem] = useState<string>();
  const { submit, failure } = useSubmit('servers.proposePaste');
  const { name = server, text = current.value ?? '' } = edited;
  const review = (proposal: Proposal): void => {
    setProblem(proposal.servers[0]?.problem);
    if (!proposal.servers[0]?.problem) openOverlay({ kind: 'review-servers', proposal, onAdded: forget });
  };
  return (
    <Modal label={`Edit ${server}`}>
      <Body>
        <Labelled label="Name" description="If you rename it, it keeps its rules and secrets.">
          {(control) => (
            <input
              {...control}
              spellCheck={false}
              maxLength={200}
              value={name}
              onChange={({ target }) => change({ name: target.value })}
              className="control"
            />
          )}
        </Labelled>
        <Labelled
          label="Entry"
          description="${input:…} stands for a secret. To replace one, type the new value in its place."
          error={(failure ?? current.failure)?.message ?? problem}
        >
          {(control) => (
            <textarea
              {...control}
              spellCheck={false}
              value={text}
              onChange={({ target }) => change({ text: target.value })}
              className="control field-sizing-content min-h-32 resize-none font-mono text-sm wrap-anywhere"
            />
          )}
        </Labelled>
      </Body>
      <Footer>
        <Button
          onClick={() => {
            forget();
            closeOverlay();
          }}
        >
          Cancel
        </Button>
        <Spacer />
        <Button look="primary" onClick={() => submit({ text, replacing: server, name }, review)}>
          Review
        </Button>
      </Footer>
    </Modal>
  );
}
