import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ServerForm } from '#shared/servers';
import { Labelled } from '../forms/Labelled';
import { useSubmit } from '../state/requests';
import { Button } from '../ui/Button';
import { Callout } from '../ui/Status';

const EMPTY: ServerForm = { name: '', target: '', variables: '' };

export function AddServer(): ReactNode {
  const [form, setForm] = useState(EMPTY);
  const { submit, failure } = useSubmit('servers.add');
  const isRemote = /^\s*https?:/i.test(form.target);
  const bind = (
    key: keyof ServerForm,
  ): { value: string; spellCheck: false; onChange: (event: { target: { value: string } }) => void } => ({
    value: form[key],
    spellCheck: false,
    onChange: ({ target }) => setForm({ ...form, [key]: target.value }),
  });
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    submit({ form }, () => setForm(EMPTY));
  };
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-3">
      <Labelled label="Name">
        {(control) => <input {...control} {...bind('name')} placeholder="files" className="control" />}
      </Labelled>
      <Labelled
        label="Command or URL"
        description="A command runs on this computer with your permissions, so add only one that you trust."
      >
        {(control) => (
          <input
            {...control}
            {...bind('target')}
            placeholder="npx -y @modelcontextprotocol/server-filesystem ~/Documents"
            className="control font-mono text-sm"
          />
        )}
      </Labelled>
      <Labelled label={isRemote ? 'Headers (optional)' : 'Environment variables (optional)'}>
        {(control) => (
          <textarea
            {...control}
            {...bind('variables')}
            placeholder={isRemote ? 'Authorization: Bearer ${MY_TOKEN}' : 'NAME=value, one on each line'}
            className="control field-sizing-content resize-none font-mono text-sm"
          />
        )}
      </Labelled>
      {failure && <Callout tone="error">{failure.message}</Callout>}
      <Button type="submit" look="primary" className="self-start">
        Add server
      </Button>
    </form>
  );
}
