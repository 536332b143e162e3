import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { questionsHere, useApp } from '../../state/app';
import type { PreviewFrame } from './preview-frame';

/** Shows a card's own frame, so that its page carries on as it was. */
export function BorrowedStage({ frame }: { frame: PreviewFrame }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const asking = useApp((state) => questionsHere(state).length > 0);
  // A layout effect ends while its element is still in the document, which a frame needs in order to move alive.
  useLayoutEffect(() => (container.current ? frame.lendTo(container.current) : undefined), [frame]);
  return <div ref={container} inert={asking} className="h-full" />;
}
