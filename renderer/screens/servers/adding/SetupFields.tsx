import { FolderOpen, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SetupField, SetupValues } from '#shared/servers/setup';
import { type ControlProps, Labelled } from '../../../ui/forms/Labelled';
import { pickPaths } from '../../../ui/forms/pick-paths';
import { blankOption, Select } from '../../../ui/forms/Select';
import { Button, IconButton } from '../../../ui/Button';

interface ControlOfField {
  field: SetupField;
  control: ControlProps;
  values: string[];
  onChange: (values: string[]) => void;
}

/** One box for each value. A list always ends on an empty one. */
function Typed({ field: { label, kind, multiple }, control, values, onChange }: ControlOfField): ReactNode {
  const boxes = multiple ? [...values, ...(values.at(-1) === '' ? [] : [''])] : [values[0] ?? ''];
  const pick = async (wanted: 'folder' | 'file'): Promise<void> => {
    const paths = await pickPaths(wanted);
    if (paths.length > 0)
      onChange(multiple ? [...new Set([...values.filter(Boolean), ...paths])] : paths.slice(0, 1));
  };
  return boxes.map((value, index) => {
    const isLast = index === boxes.length - 1;
    return (
      <div key={index} className="flex items-center gap-2">
        <input
          {...(index === 0 ? control : { 'aria-label': `${label} ${index + 1}` })}
          type={kind === 'secret' ? 'password' : 'text'}
          inputMode={kind === 'number' ? 'decimal' : undefined}
          autoComplete="off"
          spellCheck={false}
          value={value}
          onChange={({ target }) =>
            onChange(boxes.with(index, target.value).filter((one, at) => one || at <= index))
          }
          className="control min-w-0 flex-1"
        />
        {!isLast && (
          <IconButton
            label={`Remove ${value}`}
            icon={X}
            onClick={() => onChange(values.toSpliced(index, 1))}
          />
        )}
        {isLast && (kind === 'folder' || kind === 'file') && (
          <Button icon={FolderOpen} onClick={() => void pick(kind)}>
            Choose…
          </Button>
        )}
      </div>
    );
  });
}

function Control(props: ControlOfField): ReactNode {
  const { field, control, values, onChange } = props;
  if (field.kind === 'boolean')
    return (
      <input
        {...control}
        type="checkbox"
        checked={values[0] === 'true'}
        onChange={({ target }) => onChange([String(target.checked)])}
      />
    );
  if (!field.choices) return <Typed {...props} />;
  return (
    <Select
      {...control}
      value={values[0] ?? ''}
      options={[blankOption(field.required), ...field.choices.map((choice) => [choice, choice] as const)]}
      onChange={(choice) => onChange([choice])}
    />
  );
}

export function SetupFields({
  fields,
  values,
  onChange,
}: {
  fields: SetupField[];
  values: SetupValues;
  onChange: (values: SetupValues) => void;
}): ReactNode {
  return fields.map((field) => (
    <Labelled
      key={field.id}
      label={field.label}
      description={field.description}
      required={field.required}
      inline={field.kind === 'boolean'}
    >
      {(control) => (
        <Control
          field={field}
          control={control}
          values={(Object.hasOwn(values, field.id) ? values[field.id] : field.default) ?? []}
          onChange={(changed) => onChange({ ...values, [field.id]: changed })}
        />
      )}
    </Labelled>
  ));
}
