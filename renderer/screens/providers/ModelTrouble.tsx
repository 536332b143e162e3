import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ProviderState } from '#shared/model/providers';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useSubmit } from '../../state/requests';
import { openOverlay, showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Remedies } from '../../ui/Remedies';
import { Callout } from '../../ui/Status';

function KeyRequest({ provider: { name, label, fields } }: { provider: ProviderState }): ReactNode {
  const [key, setKey] = useState('');
  const { submit, busy, failure } = useSubmit('providers.save');
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    submit({ form: { ...fields, name, key, isNew: false, storage: 'memory' }, check: true }, () =>
      showScreen('chat'),
    );
  };
  return (
    <Callout tone="warning">
      {label} needs its key again. It was kept only until Trefoil closed.
      <form onSubmit={onSubmit} className="mt-2 flex items-center gap-2">
        <input
          aria-label="API key"
          type="password"
          autoComplete="off"
          value={key}
          onChange={({ target }) => setKey(target.value)}
          className="control min-w-0 flex-1"
        />
        <Button type="submit" className="bg-raised" disabled={busy || key.trim() === ''}>
          Use key
        </Button>
        {failure?.remedies.includes('settings') && <Remedies remedies={['settings']} />}
      </form>
      {failure && (
        <p role="alert" className="text-danger mt-2">
          {failure.message}
        </p>
      )}
    </Callout>
  );
}

/** A chat never moves to another provider by itself. One answer moves every chat and project that had the missing one. */
function MissingProvider({ missing }: { missing: string }): ReactNode {
  const providers = useApp((state) => state.providers);
  // It may be only that the settings cannot be read, which a banner says.
  if (useApp(({ settings }) => settings.problems.length > 0)) return null;
  return (
    <Callout tone="warning">
      This chat used the provider “{missing}”, which is not set up here. Which should all of its chats use
      instead?
      <div className="mt-2 flex flex-wrap gap-2">
        {providers.map(({ name, label }) => (
          <Button
            key={name}
            small
            className="bg-raised"
            onClick={() => act('providers.standIn', { missing, provider: name })}
          >
            Use {label}
          </Button>
        ))}
        <Remedies remedies={['settings']} />
      </div>
    </Callout>
  );
}

/** What would keep the open chat's model from replying, said before a message is sent to it. */
export function ModelTrouble(): ReactNode {
  const name = useApp((state) => state.chat.model.provider);
  const provider = useApp(({ providers }) => providers.find((one) => one.name === name));
  if (provider?.key === 'forgotten') return <KeyRequest key={name} provider={provider} />;
  if (!provider) return <MissingProvider key={name} missing={name} />;
  if (provider.needsKey)
    return (
      <Callout tone="warning" actions={<Remedies remedies={['settings']} />}>
        {provider.label} needs an API key to reply. Everything else works without one.
      </Callout>
    );
  const { list } = provider;
  if (list.state !== 'ready' || !list.advice) return null;
  const actions = (
    <>
      <Button small className="bg-raised" onClick={() => act('providers.listModels', { afresh: true })}>
        Look again
      </Button>
      {list.isMissing && (
        <Button small className="bg-raised" onClick={() => openOverlay({ kind: 'other-model' })}>
          Enter an id
        </Button>
      )}
    </>
  );
  return (
    <Callout tone="warning" actions={actions}>
      {list.advice}
    </Callout>
  );
}
