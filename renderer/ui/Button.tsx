import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes';

const LOOKS = {
  plain: 'border font-medium enabled:hover:bg-sunken',
  primary: 'bg-ink text-page font-medium enabled:hover:opacity-85',
  danger: 'bg-alarm font-medium text-white enabled:hover:opacity-85',
  quiet: 'text-muted enabled:hover:bg-sunken enabled:hover:text-ink',
};

interface ButtonProps extends ComponentProps<'button'> {
  look?: keyof typeof LOOKS;
  small?: boolean;
  icon?: LucideIcon;
}

export function Button({
  look = 'plain',
  small,
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const size = small ? 'h-7 px-2 text-sm' : 'h-8 px-3';
  return (
    <button
      type="button"
      className={classes(
        'inline-flex shrink-0 items-center gap-1.5 rounded-lg whitespace-nowrap disabled:opacity-40',
        size,
        LOOKS[look],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon className="size-3.5" aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  icon: Icon,
  className,
  ...rest
}: ComponentProps<'button'> & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={classes(
        'text-muted enabled:hover:bg-chosen enabled:hover:text-ink grid size-6 shrink-0 place-items-center rounded-md disabled:opacity-40',
        className,
      )}
      {...rest}
    >
      <Icon className="size-3.5" aria-hidden />
    </button>
  );
}
