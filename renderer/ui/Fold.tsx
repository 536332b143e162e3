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
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex max-w-full items-center gap-1 rounded text-left"
      >
        <Chevron open={open} />
        {heading}
      </button>
      {open && children}
    </div>
  );
}
