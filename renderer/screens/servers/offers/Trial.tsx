import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Field } from '#shared/forms/form';
import type { CompletionRef } from '#shared/servers/servers';
import { Button } from '../../../ui/Button';
import { CompletedFields } from '../../../ui/forms/CompletedFields';
import { useForm } from '../../../ui/forms/Fields';
import { keep, useKept } from './kept';

interface TrialProps {
  id: string;
  server: string;
  reference: CompletionRef;
  fields: Field[];
  children: (values: Record<string, string>) => ReactNode;
}

/** A form for a template or a prompt. Each try shows its result afresh. */
export function Trial({ id, server, reference, fields, children }: TrialProps): ReactNode {
  const tried = useKept((all) => all[id]?.tried);
  const form = useForm(fields, tried);
  const [tries, setTries] = useState(0);
  const submit = form.whenValid((values) => {
    keep(id, { tried: values as Record<string, string> });
    setTries(tries + 1);
  });
  return (
    <>
      <form noValidate onSubmit={submit} className="flex flex-col gap-3">
        <CompletedFields server={server} reference={reference} form={form} />
        <Button small type="submit" look="primary" icon={Play} className="self-start">
          Try it
        </Button>
      </form>
      {tried && (
        <div key={tries} className="contents">
          {children(tried)}
        </div>
      )}
    </>
  );
}
