import { type ComponentProps, type ReactNode, type SubmitEvent, useState } from 'react';
import { KEY_HEADERS, type KeyHeader, PROVIDER_TYPES, type ProviderType } from '#shared/model/provider-kinds';
import {
  ANTHROPIC_ADDRESS,
  BLANK_PROVIDER,
  type ProviderFields,
  type ProviderState,
  SECRET_HEADER,
  TYPE_WORDS,
} from '#shared/model/providers';
import type { WithoutKeyring } from '#shared/settings/settings';
import { Labelled } from '../../ui/forms/Labelled';
import { Select } from '../../ui/forms/Select';
import { useRequest, useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { Callout, Spinner } from '../../ui/Status';
import { NoKeyring } from '../settings/NoKeyring';
import { type FieldName, FORMS } from './fields';
import { blankOfKind, forgetTyped, useTyped } from './typed';

const HEADER_WORDS: Record<KeyHeader, string> = {
  both: 'Both headers',
  bearer: 'Authorization: Bearer',
  'x-api-key': 'x-api-key',
};

function Text({
  label,
  description,
  ...input
}: { label: string; description?: ReactNode } & ComponentProps<'input'>): ReactNode {
  return (
    <Labelled label={label} description={description}>
      {(control) => (
        <input
          {...control}
          spellCheck={false}
          autoComplete="off"
          className="control disabled:opacity-50"
          {...input}
        />
      )}
    </Labelled>
  );
}

const KINDS = PROVIDER_TYPES.map((type): [ProviderType, string] => [
  type,
  type === 'anthropic' ? 'Anthropic, or a compatible address' : TYPE_WORDS[type],
]);

interface ProviderFormProps {
  /** Absent to add one. */
  provider?: ProviderState;
  action: string;
  onSaved?: () => void;
  /** Beside the main button. */
  children?: ReactNode;
}

export function ProviderForm({ provider, action, onSaved, children }: ProviderFormProps): ReactNode {
  const { typed, change } = useTyped(provider?.name, {
    ...(provider?.fields ?? BLANK_PROVIDER),
    name: '',
    key: '',
  });
  const [fallback, setFallback] = useState<WithoutKeyring>('memory');
  const [needsWorkspace, setNeedsWorkspace] = useState(false);
  const hasNewSecret =
    typed.key !== '' ||
    typed.headers.split('\n').some((line) => SECRET_HEADER.test(line) && !line.includes('${'));
  // Asked only once there is a secret to keep, because asking can raise the system's unlock prompt.
  const { value: hasKeychain } = useRequest('providers.hasKeychain', hasNewSecret ? {} : undefined);
  const { submit, busy, failure } = useSubmit('providers.save');
  const save = (check: boolean): void => {
    const storage = hasKeychain === false ? fallback : 'keychain';
    submit(
      { form: { ...typed, name: provider?.name ?? typed.name, isNew: !provider, storage }, check },
      (result) => {
        if (result === 'needs-workspace') return setNeedsWorkspace(true);
        forgetTyped(provider?.name);
        onSaved?.();
      },
    );
  };
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!busy) save(true);
  };

  const { main, more } = FORMS[typed.type];
  const fromEnvironment: Partial<Record<FieldName, string | false>> = {
    key: provider?.key === 'environment' && 'Set by ANTHROPIC_API_KEY.',
    address: provider?.addressFromEnvironment && 'Set by ANTHROPIC_BASE_URL.',
  };
  const isElsewhere = typed.type === 'anthropic' && Boolean(provider?.fields.address);
  const hasKey = provider && !['none', 'forgotten'].includes(provider.key);
  const field = ([name, { label, description, placeholder }]: (typeof main)[number]): ReactNode => (
    <Text
      key={name}
      label={label}
      description={
        fromEnvironment[name] ||
        (name === 'key' && isElsewhere ? 'Leave it empty if this address needs no key.' : description)
      }
      disabled={Boolean(fromEnvironment[name])}
      type={name === 'key' ? 'password' : 'text'}
      autoFocus={name === 'workspace' && needsWorkspace}
      placeholder={name === 'key' && hasKey ? 'Enter a new key to replace this one' : placeholder}
      value={typed[name]}
      onChange={({ target }) => change({ [name]: target.value })}
    />
  );
  const isAskedFor = ([name]: (typeof main)[number]): boolean => name === 'workspace' && needsWorkspace;
  const hasMore = (fields: ProviderFields): boolean =>
    fields.headers !== '' || more.some(([name]) => name !== 'key' && fields[name] !== '');
  const nameField = provider ? 'title' : 'name';
  const saveAnyway = failure?.remedies[0] === 'retry' && (
    <Button small className="bg-raised" onClick={() => save(false)}>
      Keep it anyway
    </Button>
  );
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-3">
      {!provider && (
        <Labelled label="Provider">
          {(control) => (
            <Select
              {...control}
              value={typed.type}
              options={KINDS}
              onChange={(type) => change(blankOfKind(type))}
            />
          )}
        </Labelled>
      )}
      {main.map(field)}
      {needsWorkspace && (
        <Callout tone="info">
          This key belongs to an organisation, so it needs a workspace. The Claude Console lists their ids
          under Settings, Workspaces.
        </Callout>
      )}
      {more.filter(isAskedFor).map(field)}
      <Fold initiallyOpen={hasMore(typed)} heading={<span className="text-muted text-sm">More options</span>}>
        <div className="mt-3 flex flex-col gap-3">
          <Text
            label="Name"
            description="How the model menu lists it."
            placeholder={provider?.label}
            value={typed[nameField]}
            onChange={({ target }) => change({ [nameField]: target.value })}
          />
          {more.filter((one) => !isAskedFor(one)).map(field)}
          <Labelled
            label="Headers"
            description="One on each line. A value that looks secret is kept with the key."
          >
            {(control) => (
              <textarea
                {...control}
                spellCheck={false}
                placeholder="X-Team: research"
                value={typed.headers}
                onChange={({ target }) => change({ headers: target.value })}
                className="control field-sizing-content max-h-40 resize-none font-mono text-sm"
              />
            )}
          </Labelled>
          {typed.type === 'anthropic' &&
            typed.address.trim() !== '' &&
            typed.address !== ANTHROPIC_ADDRESS && (
              <Labelled label="Send the key as">
                {(control) => (
                  <Select
                    {...control}
                    value={typed.auth}
                    options={KEY_HEADERS.map((auth) => [auth, HEADER_WORDS[auth]])}
                    onChange={(auth) => change({ auth })}
                  />
                )}
              </Labelled>
            )}
        </div>
      </Fold>
      {hasKeychain === false && (
        <NoKeyring what={typed.key ? 'the key' : 'a secret header'} value={fallback} onChange={setFallback} />
      )}
      {failure && (
        <Callout tone="error" actions={saveAnyway}>
          {failure.message.replace(' in Settings', '')}
        </Callout>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" look="primary" disabled={busy}>
          {action}
        </Button>
        {children}
        {busy && (
          <span role="status" className="text-muted flex items-center gap-2 text-sm">
            <Spinner />
            Checking…
          </span>
        )}
      </div>
    </form>
  );
}
