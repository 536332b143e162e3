import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { inFrames } from './in-frames';

/** Whether a part of something long is rendered yet. One that `mayWait` has its turn within the next frames. */
export function useTurn(mayWait: boolean): boolean {
  const [hasTurn, setTurn] = useState(!mayWait);
  useEffect(() => (hasTurn ? undefined : inFrames(() => flushSync(() => setTurn(true)))), [hasTurn]);
  return hasTurn;
}
