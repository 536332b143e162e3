import { type ReactNode, useState } from 'react';

/** Shows a table, and a button that swaps it for the text it was read from. */
export function WithSource({ source, children }: { source: ReactNode; children: ReactNode }): ReactNode {
  const [isSource, setSource] = useState(false);
  return (
    // The button shares the line of a table's own buttons, and otherwise needs a line.
    <div className="relative min-w-0 not-has-[>.data-table]:pb-6.5">
      {isSource ? source : children}
      <button
        type="button"
        aria-pressed={isSource}
        onClick={() => setSource(!isSource)}
        className="text-muted hover:text-ink aria-pressed:bg-chosen aria-pressed:text-ink absolute right-0 bottom-0 h-6 rounded-md px-1.5 text-xs [[dir=rtl]+&]:right-auto [[dir=rtl]+&]:left-0"
      >
        Source
      </button>
    </div>
  );
}
