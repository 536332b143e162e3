import { type ReactNode, useState } from 'react';
import type { ServerSummary } from '#shared/servers/servers';
import type { SetupValues } from '#shared/servers/setup';
import { useRequest, useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Callout, Placeholder } from '../../ui/Status';
import { SecretStorage } from '../settings/NoKeyring';
import { SetupFields } from './adding/SetupFields';

/** The form of an installed bundle. Only the fields that the person touched are sent, so it undoes no other change. */
export function BundleSettings({
  summary: { name: server, revision, sandbox },
  onClose,
}: {
  summary: ServerSummary;
  onClose: () => void;
}): ReactNode {
  const settings = useRequest('servers.bundleSettings', { server }, revision);
  const [values, setValues] = useState<SetupValues>({});
  const { submit, busy, failure } = useSubmit('servers.configureBundle');
  if (settings.failure) return <Callout tone="error">{settings.failure.message}</Callout>;
  if (!settings.value) return <Placeholder loading>Loading…</Placeholder>;
  const { fields, warning } = settings.value;
  if (fields.length === 0) return <Placeholder>This bundle has no settings.</Placeholder>;
  return (
    <form
      aria-label={`Settings of ${server}`}
      className="flex flex-col gap-2.5 pb-1"
      onSubmit={(event) => {
        event.preventDefault();
        submit({ server, values }, onClose);
      }}
    >
      <SetupFields fields={fields} values={values} onChange={setValues} />
      {sandbox?.limits && fields.some(({ kind }) => kind === 'folder' || kind === 'file') && (
        <p className="text-muted text-sm">Its sandbox follows the folders and files that you choose here.</p>
      )}
      {warning && <Callout tone="warning">{warning}</Callout>}
      {fields.some(({ id, kind }) => kind === 'secret' && values[id]?.[0]) && (
        <SecretStorage what="a secret" />
      )}
      {failure && <Callout tone="error">{failure.message}</Callout>}
      <div className="flex justify-end gap-2">
        <Button small onClick={onClose}>
          Cancel
        </Button>
        <Button small look="primary" type="submit" disabled={busy}>
          Save and restart
        </Button>
      </div>
    </form>
  );
}
