import type { ReactNode } from 'react';

/** Three leaves: tools, resources and prompts. */
export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" className={className} aria-hidden>
      <circle cx="12" cy="7" r="5.2" className="fill-tool" />
      <circle cx="6.2" cy="17" r="5.2" className="fill-resource" />
      <circle cx="17.8" cy="17" r="5.2" className="fill-prompt" />
    </svg>
  );
}
