import { type ReactNode, useEffect, useRef, useState } from 'react';
import { count } from '#shared/text/format';
import { controlIn, type Field } from '#shared/forms/form';
import { asString } from '#shared/json/json';
import type { CompletionRef } from '#shared/servers/servers';
import { useRequest } from '../../state/requests';
import { Directed, fieldDirection } from '../Directed';
import { useCursor } from '../OptionList';
import { submitOnEnter } from './FieldControl';
import { errorIn, type FormState } from './Fields';
import { Labelled } from './Labelled';

const SHOWN = 12;

interface Source {
  server: string;
  reference: CompletionRef;
  form: FormState;
}

function CompletedField({
  field: { name, ...field },
  server,
  reference,
  form,
  focused,
}: Source & { field: Field; focused: boolean }): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (focused) input.current?.focus();
  }, [focused]);
  const values = Object.fromEntries(
    Object.entries(form.draft).map(([key, value]) => [key, asString(value) ?? '']),
  );
  const text = values[name] ?? '';
  const { value: all = [] } = useRequest('servers.complete', { server, ref: reference, name, values });
  const completions = all.slice(0, SHOWN);
  const cursor = useCursor(completions.length, text, -1);
  return (
    <Labelled
      label={field.label}
      description={field.description}
      required={field.required}
      error={errorIn(form, name)}
    >
      {(control) => (
        <>
          <textarea
            ref={input}
            {...control}
            {...cursor.inputProps}
            rows={1}
            spellCheck={false}
            dir={fieldDirection(text)}
            value={text}
            onChange={({ target }) => form.set(name, target.value)}
            onKeyDown={(event) => {
              if (cursor.onArrow(event)) return;
              const highlighted = completions[cursor.index];
              if (event.key !== 'Enter' || highlighted === undefined || highlighted === text)
                return submitOnEnter(event);
              event.preventDefault();
              form.set(name, highlighted);
            }}
            className="control field-sizing-content max-h-48 resize-none"
          />
          {completions.length > 0 && (
            <div
              id={cursor.listId}
              role="listbox"
              aria-label="Suggestions"
              aria-orientation="horizontal"
              className="mt-0.5 flex flex-wrap gap-1"
            >
              {completions.map((completion, index) => (
                <span
                  key={completion}
                  id={`${cursor.listId}-${index}`}
                  role="option"
                  aria-selected={index === cursor.index}
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => form.set(name, completion)}
                  className="bg-sunken aria-selected:bg-ink aria-selected:text-page hover:bg-chosen max-w-full cursor-default truncate rounded-md px-2 py-0.5 text-sm"
                >
                  <Directed text={completion} />
                </span>
              ))}
            </div>
          )}
          {all.length > SHOWN && (
            <p className="text-muted text-xs">Type to see {count(all.length - SHOWN, 'more suggestion')}.</p>
          )}
        </>
      )}
    </Labelled>
  );
}

/** Text fields with the server's completions, which may depend on what the others hold. The focus starts at the first that is missing. */
export function CompletedFields(source: Source): ReactNode {
  const { fields, draft } = source.form;
  const [firstMissing] = useState(
    () => fields.find(({ name, required }) => required && !controlIn(draft, name))?.name,
  );
  return fields.map((field) => (
    <CompletedField key={field.name} field={field} focused={field.name === firstMissing} {...source} />
  ));
}
