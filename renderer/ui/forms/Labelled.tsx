import { type ReactNode, useId } from 'react';
import { directionOf } from '#shared/text/direction';
import { Directed } from '../Directed';

/** What ties a control to its label, its description and its error. */
export interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
  'aria-required': boolean;
}

export const controlProps = (id: string, error?: string, required = false): ControlProps => ({
  id,
  'aria-describedby': `${id}-about ${id}-error`,
  'aria-invalid': error !== undefined,
  'aria-required': required,
});

export function FieldError({ controlId, error }: { controlId: string; error?: string }): ReactNode {
  if (!error) return null;
  return (
    <p id={`${controlId}-error`} role="alert" className="text-danger text-sm wrap-anywhere">
      {error}
    </p>
  );
}

interface LabelledProps {
  label: string;
  description?: ReactNode;
  error?: string;
  required?: boolean;
  /** For a tick box, whose label stands beside it. */
  inline?: boolean;
  /** Only a screen reader gets it. */
  hidesLabel?: boolean;
  children: (control: ControlProps) => ReactNode;
}

export function Labelled({
  label,
  description,
  error,
  required,
  inline,
  hidesLabel,
  children,
}: LabelledProps): ReactNode {
  const id = useId();
  const control = children(controlProps(id, error, required));
  return (
    <div className="flex flex-col gap-1">
      <div className={hidesLabel ? 'sr-only' : 'flex items-center gap-2'}>
        {inline && control}
        <label htmlFor={id} dir={directionOf(label)} className="min-w-0 wrap-anywhere">
          {label}
        </label>
        {required && !inline && (
          <span aria-hidden title="Required" className="text-muted -ml-1">
            *
          </span>
        )}
      </div>
      {description && (
        <p id={`${id}-about`} className="text-muted -mt-0.5 line-clamp-6 text-sm wrap-anywhere">
          {typeof description === 'string' ? <Directed text={description} /> : description}
        </p>
      )}
      {!inline && control}
      <FieldError controlId={id} error={error} />
    </div>
  );
}
