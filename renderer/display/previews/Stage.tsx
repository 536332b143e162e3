import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { questionsHere, useApp } from '../../state/app';
import { Placeholder } from '../../ui/Status';
import { type FrameEvents, type FrameOptions, PreviewFrame } from './preview-frame';

/** A preview waits this long before it starts its process, so that scrolling past starts none. */
const SETTLE_MS = 100;

interface StageProps extends FrameOptions {
  events: FrameEvents;
  /** Set while there is a drawing to save. */
  onFrame: (frame: PreviewFrame | undefined) => void;
}

/** Holds a frame for as long as it is mounted. */
export function Stage({ title, content, isLarge, runsScripts, events, onFrame }: StageProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  const asking = useApp((state) => questionsHere(state).length > 0);
  const create = useEffectEvent((within: HTMLElement) => {
    const onDrawn = (height: number): void => {
      setDrawn(true);
      onFrame(frame);
      events.onDrawn(height);
    };
    const frame = new PreviewFrame(within, { title, content, isLarge, runsScripts }, { ...events, onDrawn });
    return frame;
  });
  useEffect(() => {
    let frame: PreviewFrame | undefined;
    const timer = setTimeout(
      () => (frame = container.current ? create(container.current) : undefined),
      SETTLE_MS,
    );
    return () => {
      clearTimeout(timer);
      frame?.close();
      onFrame(undefined);
    };
  }, [content, runsScripts, onFrame]);
  return (
    <>
      <div ref={container} inert={asking} className="peer h-full" />
      {isDrawn && content.kind === 'page' && (
        <p className="text-muted absolute inset-0 hidden place-items-center text-sm peer-empty:grid">
          Shown beside the chat
        </p>
      )}
      {!isDrawn && (
        <div className="bg-page absolute inset-0 grid place-items-center">
          <Placeholder loading>Drawing…</Placeholder>
        </div>
      )}
    </>
  );
}
