import { type ReactNode, useId, useState } from 'react';
import type { WithoutKeyring } from '#shared/settings/settings';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { Callout } from '../../ui/Status';

const CHOICES: [WithoutKeyring, string][] = [
  ['memory', 'Keep it only until Trefoil closes'],
  ['plain', 'Save it unencrypted, in a file that only you can read'],
];

export function NoKeyring({
  what,
  value,
  onChange,
}: {
  what: string;
  value: WithoutKeyring;
  onChange: (choice: WithoutKeyring) => void;
}): ReactNode {
  const name = useId();
  return (
    <Callout tone="warning">
      <fieldset className="flex flex-col gap-1">
        <legend className="mb-1">This system has no keyring, so {what} cannot be encrypted.</legend>
        {CHOICES.map(([choice, label]) => (
          <label key={choice} className="flex items-center gap-2">
            <input type="radio" name={name} checked={value === choice} onChange={() => onChange(choice)} />
            {label}
          </label>
        ))}
      </fieldset>
    </Callout>
  );
}

const keepAtOnce = (storage: WithoutKeyring): void => act('servers.keepSecrets', { storage });

/** Shown wherever a server's secret is about to be kept, if there is no keyring. A dialog that can be cancelled gives `onChoose`. */
export function SecretStorage({
  what,
  onChoose = keepAtOnce,
}: {
  what: string;
  onChoose?: (choice: WithoutKeyring) => void;
}): ReactNode {
  const { value: stored } = useRequest('servers.secretStorage', {});
  const [chosen, setChosen] = useState<WithoutKeyring>();
  if (!stored || stored === 'keychain') return null;
  const choose = (storage: WithoutKeyring): void => {
    setChosen(storage);
    onChoose(storage);
  };
  return <NoKeyring what={what} value={chosen ?? stored} onChange={choose} />;
}
