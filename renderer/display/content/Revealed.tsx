import type { ReactNode } from 'react';
import { revealInvisible } from '#shared/text/invisible';

/** Text with nothing hidden in it: each invisible character shows as its code point. */
export function Revealed({ text }: { text: string }): ReactNode {
  return revealInvisible(text).map((run, index) =>
    run.invisible ? (
      <span
        key={index}
        title="An invisible character"
        className="border-danger/50 text-danger mx-px rounded border px-0.5 font-mono text-[0.625rem]"
      >
        {run.text}
      </span>
    ) : (
      run.text
    ),
  );
}
