import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from '../../ui/classes';
import { Directed } from '../../ui/Directed';

interface RowProps {
  label: string;
  icon?: LucideIcon;
  lead?: ReactNode;
  shortcut?: string;
  current?: boolean;
  expanded?: boolean;
  onClick: () => void;
  children?: ReactNode;
}

export function Row({
  label,
  icon: Icon,
  lead,
  shortcut,
  current,
  expanded,
  onClick,
  children,
}: RowProps): ReactNode {
  return (
    <button
      type="button"
      aria-current={current ? 'page' : undefined}
      aria-expanded={expanded}
      onClick={onClick}
      className={classes(
        'flex h-8 w-full shrink-0 items-center gap-2 rounded-lg px-2.5 text-left -outline-offset-2',
        current ? 'bg-chosen' : 'hover:bg-chosen/60',
      )}
    >
      {Icon && <Icon className="text-muted" aria-hidden />}
      {lead}
      <Directed text={label} className="min-w-0 flex-1 truncate text-left" />
      {children}
      {shortcut && (
        <span aria-hidden className="text-muted text-xs">
          {shortcut}
        </span>
      )}
    </button>
  );
}

export function GroupHeading({ children }: { children: ReactNode }): ReactNode {
  return <h2 className="text-muted px-2.5 pt-4 pb-1 text-xs font-semibold">{children}</h2>;
}
