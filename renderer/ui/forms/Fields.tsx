import { type ReactNode, type SubmitEvent, useState } from 'react';
import { controlIn, defaultDraft, type Field, type FieldErrors, type FormDraft } from '#shared/forms/form';
import { readForm } from '#shared/forms/form-values';
import type { JsonObject } from '#shared/json/json';
import { FieldControl } from './FieldControl';
import { Labelled } from './Labelled';

export interface FormState {
  fields: Field[];
  draft: FormDraft;
  errors: FieldErrors;
  set: (name: string, value: FormDraft[string]) => void;
  /** Shows errors, and moves to the first. */
  reject: (errors: FieldErrors, form: HTMLFormElement) => void;
  /** For a form's `onSubmit`: goes on only if every field is valid. */
  whenValid: (
    then: (values: JsonObject, form: HTMLFormElement) => void,
  ) => (event: SubmitEvent<HTMLFormElement>) => void;
}

export function useForm(
  fields: Field[],
  initial?: FormDraft,
  onChange?: (draft: FormDraft) => void,
): FormState {
  const [draft, setDraft] = useState(() => initial ?? defaultDraft(fields));
  const [errors, setErrors] = useState<FieldErrors>({});
  const set: FormState['set'] = (name, value) => {
    const next = { ...draft, [name]: value };
    setDraft(next);
    onChange?.(next);
    // An error that is showing follows the typing; a new one waits for Submit.
    const now = readForm(fields, next).errors;
    setErrors(
      Object.fromEntries(
        Object.entries({ ...errors, ...now }).filter(
          ([key]) => Object.hasOwn(errors, key) && (key !== name || Object.hasOwn(now, key)),
        ),
      ),
    );
  };
  const reject: FormState['reject'] = (found, form) => {
    setErrors(found);
    requestAnimationFrame(() => form.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
  };
  const whenValid: FormState['whenValid'] = (then) => (event) => {
    event.preventDefault();
    const { values, errors: found } = readForm(fields, draft);
    if (Object.keys(found).length > 0) reject(found, event.currentTarget);
    else then(values, event.currentTarget);
  };
  return { fields, draft, errors, set, reject, whenValid };
}

export function errorIn({ errors }: FormState, name: string): string | undefined {
  return Object.hasOwn(errors, name) ? errors[name] : undefined;
}

/** A field that cannot be sent empty says so, since the server will then use the default that was deleted. */
function descriptionOf(field: Field, control?: FormDraft[string]): string | undefined {
  const isEmptied = control === '' || (Array.isArray(control) && control.length === 0);
  if (!isEmptied || field.required || field.default === undefined || field.empty !== undefined)
    return field.description;
  return [field.description, 'Left empty, its default applies.'].filter(Boolean).join(' ');
}

export function Fields({ form }: { form: FormState }): ReactNode {
  return form.fields.map((field) => (
    <Labelled
      key={field.name}
      label={field.label}
      description={descriptionOf(field, controlIn(form.draft, field.name))}
      required={field.required}
      inline={field.kind === 'boolean'}
      error={errorIn(form, field.name)}
    >
      {(control) => (
        <FieldControl
          field={field}
          control={control}
          value={controlIn(form.draft, field.name)}
          onChange={(value) => form.set(field.name, value)}
        />
      )}
    </Labelled>
  ));
}
