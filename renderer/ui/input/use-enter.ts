import { useEffect, useEffectEvent, useRef } from 'react';

/** Enter that is pressed before the list has caught up with the typing waits for it, rather than picking a stale option. */
export function useSettledEnter(loading: boolean, choose: () => void): () => void {
  const waiting = useRef(false);
  const onSettled = useEffectEvent(choose);
  useEffect(() => {
    if (loading || !waiting.current) return;
    waiting.current = false;
    // Inside an effect, React would answer an edit of a text box by resetting its value, which empties its undo history.
    queueMicrotask(() => onSettled());
  }, [loading]);
  return () => {
    if (loading) waiting.current = true;
    else choose();
  };
}
