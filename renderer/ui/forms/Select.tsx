import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';
import { classes } from '../classes';

interface SelectProps<Value extends string> extends Omit<ComponentProps<'select'>, 'onChange'> {
  value: Value;
  options: (readonly [value: Value, label: string])[];
  onChange: (value: Value, position: number) => void;
}

export const blankOption = (required: boolean): [string, string] => ['', required ? 'Choose…' : 'None'];

/** The system's own drop-down list, drawn like the other controls. `className` sets its width. */
export function Select<Value extends string>({
  options,
  onChange,
  className,
  ...select
}: SelectProps<Value>): ReactNode {
  return (
    <div className={classes('relative shrink-0', className)}>
      <select
        {...select}
        onChange={({ target }) => onChange(target.value as Value, target.selectedIndex)}
        className="control appearance-none truncate pr-8"
      >
        {options.map(([value, label], position) => (
          <option key={position} value={value} dir={directionOf(label)}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown
        className="text-muted pointer-events-none absolute inset-y-0 right-2.5 my-auto size-3.5"
        aria-hidden
      />
    </div>
  );
}
