import { CircleAlert, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { classes } from './classes';

const TONES = {
  info: { icon: Info, box: 'bg-sunken border-transparent', mark: 'text-muted' },
  warning: { icon: TriangleAlert, box: 'border-tool/30 bg-tool/6', mark: 'text-tool' },
  error: { icon: CircleAlert, box: 'border-danger/30 bg-danger/6', mark: 'text-danger' },
};

export function Callout({
  tone,
  children,
  actions,
}: {
  tone: keyof typeof TONES;
  children: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  const { icon: Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === 'error' ? 'alert' : undefined}
      className={classes(
        'flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg border px-3 py-2 text-sm',
        box,
      )}
    >
      <div className="flex min-w-0 flex-[1_1_16rem] gap-2">
        <Icon className={classes('mt-px', mark)} aria-hidden />
        <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
      </div>
      {actions && <div className="flex items-center gap-2 empty:hidden">{actions}</div>}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="text-muted size-3.5 animate-spin" aria-hidden />;
}

/** What a list says when it is empty or loading. */
export function Placeholder({ children, loading }: { children: ReactNode; loading?: boolean }): ReactNode {
  return (
    <p className="text-muted flex items-center gap-2 px-2.5 py-2 text-sm">
      {loading && <Spinner />}
      {children}
    </p>
  );
}

export function Badge({
  children,
  className = 'text-muted',
}: {
  children: ReactNode;
  className?: string;
}): ReactNode {
  return (
    <span
      className={classes('shrink-0 rounded-md border px-1.5 py-0.5 text-xs whitespace-nowrap', className)}
    >
      {children}
    </span>
  );
}

/** Renders with the current time, several times a second. */
export function Clock({ children }: { children: (now: number) => ReactNode }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 200);
    return () => clearInterval(timer);
  }, []);
  return children(now);
}
