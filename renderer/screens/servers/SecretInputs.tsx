import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Labelled } from '../../ui/forms/Labelled';
import { Callout } from '../../ui/Status';
import { SecretStorage } from '../settings/NoKeyring';

export function SecretInputs({
  server,
  needed,
  about,
  replacing,
  onClose,
}: {
  server: string;
  needed: string[];
  about: Record<string, string>;
  /** They have values already, and one that is left empty keeps its own. */
  replacing?: boolean;
  onClose?: () => void;
}): ReactNode {
  const [values, setValues] = useState<Record<string, string>>({});
  const { submit, failure } = useSubmit('servers.supply');
  const given = needed.filter((id) => !replacing || values[id]?.trim());
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    submit({ server, values: Object.fromEntries(given.map((id) => [id, values[id] ?? ''])) }, onClose);
  };
  return (
    <form aria-label={`Secrets of ${server}`} onSubmit={onSubmit} className="flex flex-col gap-2">
      {needed.map((id) => (
        <Labelled key={id} label={id} description={about[id]}>
          {(control) => (
            <input
              {...control}
              type="password"
              autoComplete="off"
              placeholder={replacing ? 'Leave empty to keep the saved one' : undefined}
              value={values[id] ?? ''}
              onChange={({ target }) => setValues({ ...values, [id]: target.value })}
              className="control"
            />
          )}
        </Labelled>
      ))}
      <SecretStorage what="a secret" />
      {failure && <Callout tone="error">{failure.message}</Callout>}
      <div className="flex gap-2">
        <Button type="submit" small look="primary" disabled={given.length === 0}>
          {replacing ? 'Replace and start' : 'Save and start'}
        </Button>
        {onClose && (
          <Button small onClick={onClose}>
            Cancel
          </Button>
        )}
      </div>
    </form>
  );
}
