import { type ReactNode, useState } from 'react';
import type { Proposal } from '#shared/servers/servers';
import { Labelled } from '../../../ui/forms/Labelled';
import { useApp } from '../../../state/app';
import { useRequest, useSubmit } from '../../../state/requests';
import { closeOverlay, openOverlay } from '../../../state/ui';
import { Button } from '../../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../../ui/Modal';
import { Callout } from '../../../ui/Status';
import { type Draft, setDraft, useDraft } from '../drafts';

export function EditServer({ server }: { server: string }): ReactNode {
  const revision = useApp(
    ({ servers }) => servers.servers.find(({ name }) => name === server)?.revision ?? 0,
  );
  const current = useRequest('servers.configText', { server }, revision);
  const { draft, isOvertaken } = useDraft(server, revision);
  const [isResumed, setResumed] = useState(draft !== undefined);
  const forget = (): void => {
    setDraft(server, undefined);
    setResumed(false);
  };
  const change = (to: Pick<Draft, 'name' | 'text'>): void => {
    const next = { ...draft, ...to, revision };
    const isSame = (next.name ?? server) === server && (next.text ?? current.value) === current.value;
    if (isSame || isOvertaken) forget();
    if (!isSame) setDraft(server, next);
  };
  const [problem, setProblem] = useState<string>();
  const { submit, failure } = useSubmit('servers.proposePaste');
  const { name = server, text = current.value ?? '' } = draft ?? {};
  const review = (proposal: Proposal): void => {
    setProblem(proposal.servers[0]?.problem);
    if (!proposal.servers[0]?.problem) openOverlay({ kind: 'review-servers', proposal, onAdded: forget });
  };
  return (
    <Modal label={`Edit ${server}`}>
      <Body>
        {draft && isResumed && (
          <Callout
            tone="info"
            actions={
              <Button small className="bg-raised" onClick={forget}>
                Discard draft
              </Button>
            }
          >
            This is a draft that you have not saved.
          </Callout>
        )}
        {isOvertaken && (
          <Callout tone="info">
            This server has changed since you began an edit, so that draft is gone. This is its entry now.
          </Callout>
        )}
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
