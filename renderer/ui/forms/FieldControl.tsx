import type { KeyboardEvent, ReactNode, SyntheticEvent } from 'react';
import { stringifyJson } from '#shared/json/exact-json';
import { BAD_DATE, type Field, type FormDraft } from '#shared/forms/form';
import { isDate, numberRange } from '#shared/forms/form-values';
import { asString } from '#shared/json/json';
import { Directed, fieldDirection } from '../Directed';
import type { ControlProps } from './Labelled';
import { blankOption, Select } from './Select';

type Value = FormDraft[string];

interface Props<Kind extends Field['kind']> {
  field: Extract<Field, { kind: Kind }>;
  value?: Value;
  onChange: (value: Value) => void;
  control: ControlProps;
}

const INPUT_TYPES: Record<string, string> = {
  email: 'email',
  uri: 'url',
  date: 'date',
  'date-time': 'datetime-local',
};

/** A date-time control shows local time with no zone. */
function asLocalTime(text: string): string {
  const date = new Date(text);
  if (!/(Z|[+-]\d\d:\d\d)$/i.test(text) || Number.isNaN(date.getTime())) return text;
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** As in the composer, Enter submits and Shift+Enter starts a line. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function Typed({ field, value, onChange, control }: Props<'text' | 'number' | 'json'>): ReactNode {
  const text = typeof value === 'string' ? value : '';
  const shared = {
    ...control,
    autoComplete: 'off',
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  if (field.kind === 'number') {
    const placeholder = `${field.integer ? 'A whole number' : 'A number'} ${numberRange(field)}`;
    return (
      <input {...shared} inputMode="decimal" placeholder={placeholder} value={text} className="control" />
    );
  }
  const area = 'control field-sizing-content max-h-48 resize-none';
  if (field.kind === 'json')
    return (
      <textarea
        {...shared}
        placeholder="JSON"
        value={text}
        className={`${area} min-h-14 font-mono text-sm`}
      />
    );
  const type = field.secret ? 'password' : INPUT_TYPES[field.format ?? ''];
  if (!type)
    return (
      <textarea
        {...shared}
        rows={1}
        dir={fieldDirection(text)}
        value={text}
        onKeyDown={submitOnEnter}
        className={area}
      />
    );
  if (!isDate(field)) return <input {...shared} type={type} value={text} className="control" />;
  // A bad date reads as empty, so going from empty to bad, or back, is no change to the browser.
  const read = ({ currentTarget: input, type: cause }: SyntheticEvent<HTMLInputElement>): void => {
    const isBad = input.validity.badInput;
    if (cause === 'change' || isBad !== (text === BAD_DATE)) onChange(isBad ? BAD_DATE : input.value);
  };
  return (
    <input
      {...shared}
      type={type}
      value={text === BAD_DATE ? '' : type === 'datetime-local' ? asLocalTime(text) : text}
      onChange={read}
      onKeyDown={read}
      onKeyUp={read}
      onBlur={read}
      className="control"
    />
  );
}

function Chosen({ field, value, onChange, control }: Props<'choice' | 'choices'>): ReactNode {
  const chosen = Array.isArray(value) ? value : [];
  if (field.kind === 'choice') {
    const options = field.choices.map(
      ({ value: choice, label }) => [asString(choice) ?? stringifyJson(choice), label] as const,
    );
    return (
      <Select
        {...control}
        value={options[chosen[0] ?? -1]?.[0] ?? ''}
        options={[blankOption(field.required), ...options]}
        onChange={(_, position) => onChange(position > 0 ? [position - 1] : [])}
      />
    );
  }
  const toggle = (index: number, on: boolean): void =>
    onChange(on ? [...chosen, index] : chosen.filter((other) => other !== index));
  return (
    <div
      role="group"
      aria-label={field.label}
      aria-describedby={control['aria-describedby']}
      className="flex flex-wrap gap-x-4 gap-y-1"
    >
      {field.choices.map(({ label }, index) => (
        <label key={index} className="flex items-center gap-1.5 wrap-anywhere">
          <input
            type="checkbox"
            aria-invalid={control['aria-invalid']}
            checked={chosen.includes(index)}
            onChange={({ target }) => toggle(index, target.checked)}
          />
          <Directed text={label} />
        </label>
      ))}
    </div>
  );
}

export function FieldControl({ field, ...props }: Props<Field['kind']>): ReactNode {
  if (field.kind === 'choice' || field.kind === 'choices') return <Chosen field={field} {...props} />;
  if (field.kind !== 'boolean') return <Typed field={field} {...props} />;
  return (
    <input
      {...props.control}
      type="checkbox"
      checked={props.value === true}
      onChange={({ target }) => props.onChange(target.checked)}
    />
  );
}
