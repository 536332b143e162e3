import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/text/format';
import { type ProviderState, TYPE_WORDS } from '#shared/model/providers';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Chevron } from '../../ui/Fold';
import { Spacer } from '../../ui/Modal';
import { Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { ProviderForm } from './ProviderForm';
import { forgetTyped } from './typed';
import { UseOllama } from './UseOllama';

const KEY_WORDS: Record<ProviderState['key'], string> = {
  none: 'No key is saved for this address.',
  environment: 'The key comes from ANTHROPIC_API_KEY.',
  keychain: 'A key is saved, encrypted by the system’s keychain.',
  memory: 'A key is held until Trefoil closes.',
  forgotten: 'Its key was held only until Trefoil closed. Enter it again.',
  plain: 'A key is saved, unencrypted.',
};

function statusOf({ needsKey, list }: ProviderState): string {
  if (needsKey) return 'Needs a key';
  if (list.state === 'failed') return 'Could not list its models';
  return list.state === 'loading' && list.models.length === 0
    ? 'Loading…'
    : count(list.models.length, 'model');
}

function Removal({ provider: { name, label } }: { provider: ProviderState }): ReactNode {
  const [asking, setAsking] = useState(false);
  const remove = (): void => {
    forgetTyped(name);
    act('providers.remove', { name });
  };
  if (!asking)
    return (
      <Button look="quiet" onClick={() => setAsking(true)}>
        Remove…
      </Button>
    );
  return (
    <>
      <Button autoFocus onClick={() => setAsking(false)}>
        Keep
      </Button>
      <Button look="danger" className="max-w-72" onClick={remove}>
        <span className="truncate">Remove {label} and its key</span>
      </Button>
    </>
  );
}

function ProviderRow({ provider }: { provider: ProviderState }): ReactNode {
  const { name, label, key, needsKey, problem, fields, list, addressFromEnvironment } = provider;
  const [open, setOpen] = useState(needsKey);
  // Asked by each row, so that one that is added later gets its list too.
  useRequest('providers.listModels', { afresh: false });
  const where =
    fields.type === 'anthropic' ? fields.address.replace(/^https?:\/\//, '') : TYPE_WORDS[fields.type];
  const canRemoveKey = (key !== 'none' && key !== 'environment') || problem !== undefined;
  const removeKey = canRemoveKey && (
    <Button small className="bg-raised" onClick={() => act('providers.removeKey', { name })}>
      Remove key
    </Button>
  );
  const trouble =
    !needsKey && (list.state === 'failed' ? list.reason : list.state === 'ready' && list.advice);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-10 w-full items-center gap-2 rounded-lg px-3 text-left"
      >
        <Chevron open={open} />
        <span className="truncate font-medium">{label}</span>
        <span className="text-muted min-w-0 flex-1 truncate text-sm">{where !== label && where}</span>
        <span
          className={`shrink-0 text-sm ${needsKey || list.state === 'failed' ? 'text-tool' : 'text-muted'}`}
        >
          {statusOf(provider)}
        </span>
      </button>
      {open && (
        <div className="flex flex-col gap-3 px-3 pt-1 pb-4">
          {trouble && <Callout tone="warning">{trouble}</Callout>}
          {(key !== 'none' || problem) && (
            <Callout tone="info" actions={removeKey}>
              {problem ?? KEY_WORDS[key]}
            </Callout>
          )}
          <ProviderForm provider={provider} action="Save" onSaved={() => setOpen(false)}>
            <Spacer />
            {key !== 'environment' && !addressFromEnvironment && <Removal provider={provider} />}
          </ProviderForm>
        </div>
      )}
    </li>
  );
}

export function Providers(): ReactNode {
  const providers = useApp((state) => state.providers);
  const [adding, setAdding] = useState(false);
  const cancel = (): void => {
    forgetTyped();
    setAdding(false);
  };
  return (
    <Section
      title="Providers"
      hint="Their models appear in the model menu. A key is only ever sent to the address you saved it for."
    >
      <ul className="divide-y rounded-lg border">
        {providers.map((provider) => (
          <ProviderRow key={provider.name} provider={provider} />
        ))}
      </ul>
      {adding ? (
        <div role="group" aria-label="New provider" className="rounded-lg border p-3">
          <ProviderForm action="Add" onSaved={() => setAdding(false)}>
            <Button onClick={cancel}>Cancel</Button>
          </ProviderForm>
        </div>
      ) : (
        <UseOllama>
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add provider
          </Button>
        </UseOllama>
      )}
    </Section>
  );
}
