import 'katex/dist/katex.min.css';
import { render } from 'katex';
import { type ReactNode, useLayoutEffect, useRef } from 'react';

/** KaTeX builds the elements itself, and without `trust` no formula can make a link or load anything. */
export default function Maths({ source, display }: { source: string; display: boolean }): ReactNode {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    try {
      render(source, element, { displayMode: display, strict: false, maxSize: 20 });
    } catch {
      element.textContent = source;
    }
  }, [source, display]);
  return <span ref={ref} className={display ? 'block overflow-x-auto overflow-y-hidden' : undefined} />;
}
