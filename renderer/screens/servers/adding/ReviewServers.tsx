import { type ReactNode, useState } from 'react';
import { count } from '#shared/text/format';
import type { Proposal, ProposedServer } from '#shared/servers/servers';
import type { WithoutKeyring } from '#shared/settings/settings';
import type { SetupValues } from '#shared/servers/setup';
import { useSubmit } from '../../../state/requests';
import { closeOverlay, openOverlay } from '../../../state/ui';
import { Button } from '../../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../../ui/Modal';
import { Callout } from '../../../ui/Status';
import { SecretStorage } from '../../settings/NoKeyring';
import { revealCard } from '../reveal';
import { chosenSandbox, type SandboxAnswer, SandboxOffer } from '../sandbox/SandboxOffer';
import { AboutBundle } from './AboutBundle';
import { EditValues } from './EditValues';
import { SetupFields } from './SetupFields';
import { WithAnswers } from './WithAnswers';

/** What the person has chosen for one of the servers. */
interface Choice {
  name: string;
  values: SetupValues;
  /** Set while its values are open for editing. */
  edits?: Record<string, string>;
  sandbox: SandboxAnswer;
  on: boolean;
}

const list = (names: string[]): string => new Intl.ListFormat('en').format(names);

function InFull({ server, values = {} }: { server: ProposedServer; values?: SetupValues }): ReactNode {
  const { launch, settings, runsLocally, variables, secrets, warnings, problem, duplicate } = server;
  if (problem) return <Callout tone="error">{problem}</Callout>;
  return (
    <>
      {server.bundle && <AboutBundle bundle={server.bundle} />}
      <div className="well">
        <WithAnswers text={launch} server={server} values={values} />
        {settings.map(([name, value]) => (
          <div key={name} className="text-muted">
            <WithAnswers
              text={`${name}${runsLocally ? '=' : ': '}${value}`}
              server={server}
              values={values}
            />
          </div>
        ))}
      </div>
      {duplicate && <p className="text-muted text-sm">You already have this server.</p>}
      {secrets.length > 0 && (
        <p className="text-muted text-sm">Kept as a secret, outside mcp.json: {list(secrets)}.</p>
      )}
      {variables.length > 0 && (
        <Callout tone="warning">
          It will be {runsLocally ? 'given' : 'sent'} the value of {list(variables)}, from your environment.
        </Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
    </>
  );
}

/** Pasted and imported servers, in full, before anything runs or is sent. */
export function ReviewServers({
  proposal: { id, servers: proposed, replacing },
  onAdded,
}: {
  proposal: Proposal;
  onAdded?: () => void;
}): ReactNode {
  const [servers, setServers] = useState(proposed);
  const [choices, setChoices] = useState<Choice[]>(() =>
    servers.map(({ name, problem, duplicate }) => ({
      name,
      values: {},
      sandbox: {},
      on: !problem && (!duplicate || servers.length === 1),
    })),
  );
  const [withoutKeyring, setWithoutKeyring] = useState<WithoutKeyring>();
  const { submit, busy, failure: refusal } = useSubmit('servers.accept');
  const revision = useSubmit('servers.revise');
  const failure = revision.failure ?? refusal;
  const change = (index: number, to: Partial<Choice>): void =>
    setChoices((all) => all.map((choice, at) => (at === index ? { ...choice, ...to } : choice)));
  const toggleEditing = (index: number): void => {
    const edits = choices[index]?.edits;
    if (!edits) change(index, { edits: {} });
    else
      revision.submit({ id, index, edits }, (server) => {
        setServers((all) => all.with(index, server));
        change(index, { edits: undefined });
      });
  };
  const chosen = servers.filter((_, index) => choices[index]?.on);
  const isBundle = servers.every(({ bundle }) => bundle) && servers.length === 1;
  const accept = (): void =>
    submit(
      {
        id,
        names: choices.map(({ name, on }) => (on ? name : null)),
        values: choices.map(({ values }) => values),
        edits: choices.map(({ edits = {} }) => edits),
        sandboxes: choices.map(
          ({ values, sandbox }, index) => servers[index] && chosenSandbox(servers[index], values, sandbox),
        ),
        withoutKeyring,
      },
      () => {
        onAdded?.();
        revealCard(choices.find(({ on }) => on)?.name.trim());
        closeOverlay();
      },
    );
  return (
    <Modal
      label={
        isBundle
          ? 'Install this server?'
          : replacing
            ? 'Save these changes?'
            : servers.length > 1
              ? 'Add these servers?'
              : 'Add this server?'
      }
    >
      <Body>
        {servers.some(({ runsLocally }) => runsLocally) && (
          <p className="text-muted">
            A local server can do anything you can on this computer, unless it is sandboxed. Only continue if
            you trust where it came from.
          </p>
        )}
        {servers.map((server, index) => (
          <section
            key={index}
            aria-label={server.name}
            className="flex flex-col gap-2 not-first-of-type:border-t not-first-of-type:pt-3"
          >
            <div className="flex items-center gap-2.5">
              {servers.length > 1 && (
                <input
                  type="checkbox"
                  aria-label={`Add ${server.name}`}
                  disabled={server.problem !== undefined}
                  checked={choices[index]?.on}
                  onChange={({ target }) => change(index, { on: target.checked })}
                />
              )}
              <input
                aria-label="Name"
                spellCheck={false}
                maxLength={200}
                value={choices[index]?.name}
                onChange={({ target }) => change(index, { name: target.value })}
                className="control font-medium"
              />
              {server.values.length > 0 && !server.problem && (
                <Button small look="quiet" className="shrink-0" onClick={() => toggleEditing(index)}>
                  {choices[index]?.edits ? 'Done' : 'Edit values'}
                </Button>
              )}
            </div>
            {choices[index]?.edits ? (
              <EditValues
                values={server.values}
                edits={choices[index].edits}
                onChange={(edits) => change(index, { edits })}
              />
            ) : (
              <InFull server={server} values={choices[index]?.values} />
            )}
            {choices[index]?.on && !choices[index].edits && (
              <SetupFields
                fields={server.fields}
                values={choices[index].values}
                onChange={(values) => change(index, { values })}
              />
            )}
            {choices[index]?.on && (
              <SandboxOffer
                server={server}
                values={choices[index].values}
                answer={choices[index].sandbox}
                onChange={(sandbox) => change(index, { sandbox })}
              />
            )}
          </section>
        ))}
        {chosen.some(
          ({ secrets, fields }) => secrets.length > 0 || fields.some(({ kind }) => kind === 'secret'),
        ) && <SecretStorage what="a secret" onChoose={setWithoutKeyring} />}
      </Body>
      {/* Outside the part that scrolls, so that it is seen however long the form is. */}
      {failure && (
        <div className="max-h-40 shrink-0 overflow-y-auto px-5 py-2">
          <Callout tone="error">{failure.message}</Callout>
        </div>
      )}
      <Footer>
        <Button
          onClick={() =>
            replacing ? openOverlay({ kind: 'edit-server', server: replacing }) : closeOverlay()
          }
        >
          Cancel
        </Button>
        <Spacer />
        <Button look="primary" disabled={chosen.length === 0 || busy || revision.busy} onClick={accept}>
          {isBundle
            ? busy
              ? 'Installing…'
              : 'Install'
            : replacing
              ? 'Save'
              : `Add ${chosen.length > 1 ? count(chosen.length, 'server') : 'server'}`}
        </Button>
      </Footer>
    </Modal>
  );
}
