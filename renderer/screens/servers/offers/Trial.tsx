import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Field } from '#shared/forms/form';
import type { CompletionRef } from '#shared/servers/servers';
import { Button } from '../../../ui/Button';
import { CompletedFields } from '../../../ui/forms/CompletedFields';
import { useForm } from '../../../ui/forms/Fields';

interface TrialProps {
  server: string;
  reference: CompletionRef;
  fields: Field[];
  children: (values: Record<string, string>) => ReactNode;
}

/** A form for a template or a prompt. Each try shows its result afresh. */
export function Trial({ server, reference, fields, children }: TrialProps): ReactNode {
  const form = useForm(fields);
  const [tried, setTried] = useState<{ number: number; values: Record<string, string> }>();
  const submit = form.whenValid((values) =>
    setTried({ number: (tried?.number ?? 0) + 1, values: values as Record<string, string> }),
  );
  return (
    <>
      <form noValidate onSubmit={submit} className="flex flex-col gap-3">
        <CompletedFields server={server} reference={reference} form={form} />
        <Button small type="submit" look="primary" icon={Play} className="self-start">
          Try it
        </Button>
      </form>
      {tried && (
        <div key={tried.number} className="contents">
          {children(tried.values)}
        </div>
      )}
    </>
  );
}
