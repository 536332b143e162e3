import { type ReactNode, type SubmitEvent, useState } from 'react';
import { DEFAULT_ADDRESS, type WithoutKeyring } from '#shared/settings';
import { Labelled } from '../forms/Labelled';
import { useApp } from '../state/app';
import { useRequest, useSubmit } from '../state/requests';
import { Button } from '../ui/Button';
import { Callout, Spinner } from '../ui/Status';
import { NoKeyring } from './NoKeyring';

export function AccountForm({ action }: { action: string }): ReactNode {
  const account = useApp((state) => state.account);
  const [key, setKey] = useState('');
  const [address, setAddress] = useState(account.address === DEFAULT_ADDRESS ? '' : account.address);
  const [fallback, setFallback] = useState<WithoutKeyring>('memory');
  // Asked only once there is a key to keep, because asking can raise the system's unlock prompt.
  const { value: hasKeychain } = useRequest('account.hasKeychain', key ? {} : undefined);
  const { submit, busy, failure } = useSubmit('account.save');
  const save = (verify: boolean): void =>
    submit({ address, key, verify, storage: hasKeychain === false ? fallback : 'keychain' }, () =>
      setKey(''),
    );
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    save(true);
  };
  const saveAnyway = failure?.remedies[0] === 'retry' && (
    <Button small onClick={() => save(false)}>
      Keep it anyway
    </Button>
  );
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-3">
      <Labelled label="API key">
        {(control) => (
          <input
            {...control}
            type="password"
            autoComplete="off"
            disabled={account.key === 'environment'}
            placeholder={account.key === 'none' ? 'sk-ant-…' : 'Enter a new key to replace this one'}
            value={key}
            onChange={({ target }) => setKey(target.value)}
            className="control disabled:opacity-50"
          />
        )}
      </Labelled>
      {hasKeychain === false && <NoKeyring what="the key" value={fallback} onChange={setFallback} />}
      <Labelled
        label="Address"
        description={
          account.addressFromEnvironment
            ? 'Set by ANTHROPIC_BASE_URL.'
            : 'Leave it empty for Anthropic. For Ollama, enter http://localhost:11434 and no key.'
        }
      >
        {(control) => (
          <input
            {...control}
            spellCheck={false}
            disabled={account.addressFromEnvironment}
            placeholder={DEFAULT_ADDRESS}
            value={address}
            onChange={({ target }) => setAddress(target.value)}
            className="control disabled:opacity-50"
          />
        )}
      </Labelled>
      {failure && (
        <Callout tone="error" actions={saveAnyway}>
          {failure.message.replace(' in Settings', '')}
        </Callout>
      )}
      <div className="flex items-center gap-3">
        <Button type="submit" look="primary" disabled={busy}>
          {action}
        </Button>
        {busy && <Spinner />}
      </div>
    </form>
  );
}
