import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { inFrames } from '../../ui/offscreen/in-frames';
import type { typeset } from './typeset';

const useTypesetter = create<{ typeset?: typeof typeset }>(() => ({}));
let loading: Promise<void> | undefined;

interface FormulaProps {
  tex: string;
  /** As it was written, which is shown until it is typeset, or if it cannot be. */
  source: string;
  display?: boolean;
}

export const Formula = memo(function Formula({ tex, source, display = false }: FormulaProps): ReactNode {
  const ref = useRef<HTMLSpanElement>(null);
  const loaded = useTypesetter((state) => state.typeset);
  useLayoutEffect(() => {
    loading ??= import('./typeset').then(({ typeset }) => useTypesetter.setState({ typeset }));
    const place = ref.current;
    return loaded && place ? inFrames(() => loaded(place, tex, display)) : undefined;
  }, [loaded, tex, source, display]);
  return (
    <span
      key={source}
      ref={ref}
      dir="ltr"
      className={display ? 'block overflow-x-auto overflow-y-hidden whitespace-pre-wrap' : undefined}
    >
      {source}
    </span>
  );
});
