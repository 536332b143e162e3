import { type ReactNode, useId } from 'react';
import { type ControlProps, controlProps, FieldError } from '../../ui/forms/Labelled';
import { Switch } from '../../ui/Switch';

interface RowProps {
  label: string;
  hint?: string;
  error?: string;
  children: (control: ControlProps) => ReactNode;
}

export function SettingRows({ children }: { children: ReactNode }): ReactNode {
  return <div className="divide-y rounded-lg border">{children}</div>;
}

/** One setting: its name on the left, and its control on the right. */
export function SettingRow({ label, hint, error, children }: RowProps): ReactNode {
  const id = useId();
  return (
    <div className="flex items-center gap-4 px-3 py-2.5">
      <div className="min-w-0 flex-1">
        <label htmlFor={id}>{label}</label>
        <p id={`${id}-about`} className="text-muted text-sm">
          {hint}
        </p>
        <FieldError controlId={id} error={error} />
      </div>
      <div className="shrink-0 has-[.control]:w-48">{children(controlProps(id, error))}</div>
    </div>
  );
}

export function SwitchRow({
  label,
  hint,
  on,
  onChange,
}: {
  label: string;
  hint: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): ReactNode {
  return (
    <SettingRow label={label} hint={hint}>
      {({ id }) => <Switch id={id} label={label} on={on} onChange={onChange} />}
    </SettingRow>
  );
}
