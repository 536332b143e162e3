import { memo, type ReactNode, startTransition, useEffect, useMemo, useRef, useState } from 'react';
import { Blocks } from './Blocks';
import { KnownReferences } from './Inline';
import { GrowingDocument } from './syntax/growing';

/** A long block is parsed whole each time that it grows, so it rests in proportion, and the work stays linear. */
const CHARS_PER_MS_OF_REST = 500;

const LINES_AT_ONCE = /(?:[^\n]*\n){2000}/y;

/** Thousands of lines are taken in over several frames. Later steps are longer, so that there are few. */
function nextStep(shown: string, text: string): string {
  LINES_AT_ONCE.lastIndex = shown.length;
  return LINES_AT_ONCE.test(text)
    ? text.slice(0, Math.max(LINES_AT_ONCE.lastIndex, 1.25 * shown.length))
    : text;
}

export const Document = memo(function Document({ text }: { text: string }): ReactNode {
  const [growing] = useState(() => new GrowingDocument());
  const [shown, setShown] = useState(() => nextStep('', text));
  const { blocks, references } = useMemo(() => growing.parse(shown), [growing, shown]);

  const restsUntil = useRef(0);
  const restMs = (blocks.at(-1)?.source.length ?? 0) / CHARS_PER_MS_OF_REST;
  useEffect(() => {
    restsUntil.current = performance.now() + restMs;
  }, [shown, restMs]);
  useEffect(() => {
    if (shown === text) return;
    const next = nextStep(shown, text);
    const show = (): void => startTransition(() => setShown(next));
    const wait = restsUntil.current - performance.now();
    if (wait <= 0 || next !== text) return show();
    const timer = setTimeout(show, wait);
    return () => clearTimeout(timer);
  }, [shown, text]);

  const content = useMemo(() => <Blocks blocks={blocks} />, [blocks]);
  return <KnownReferences value={references}>{content}</KnownReferences>;
});
