import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { classes } from './classes';

export function Chevron({ open }: { open: boolean }): ReactNode {
  return (
    <ChevronRight
      className={classes('text-muted size-3.5 transition-transform', open && 'rotate-90')}
      aria-hidden
    />
  );
}

interface OpenerProps {
  open: boolean;
  setOpen: (open: boolean) => void;
  /** Its width and spacing. */
  className: string;
  children: ReactNode;
}

/** The button of something that opens, for a row that holds more than a `Fold` can. */
export function Opener({ open, setOpen, className, children }: OpenerProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => setOpen(!open)}
      className={classes('flex items-center rounded text-left', className)}
    >
      <Chevron open={open} />
      {children}
    </button>
  );
}

/** A heading that opens. What is inside is not rendered until then. */
export function Fold({
  heading,
  initiallyOpen = false,
  children,
}: {
  heading: ReactNode;
  initiallyOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(initiallyOpen);
  return (
    <div>
      <Opener open={open} setOpen={setOpen} className="max-w-full gap-1">
        {heading}
      </Opener>
      {open && children}
    </div>
  );
}
