import { type RefObject, useLayoutEffect, useRef, useState } from 'react';

const AT_BOTTOM_PX = 2;

/** Keeps the end in sight as content grows. Any scroll upwards stops that, until the person is back at the end. */
export function useFollow(
  scroller: RefObject<HTMLElement | null>,
  holdsEnd = true,
): { following: boolean; resume: () => void; startAtEnd: () => void; reveal: (element: Element) => void } {
  const [following, setFollowing] = useState(true);
  const follows = useRef(true);
  /** The page has just been filled, and the person has not touched it. */
  const isSettling = useRef(false);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const listening = new AbortController();
    const set = (value: boolean): void => setFollowing((follows.current = value));
    const gap = (): number => element.scrollHeight - element.scrollTop - element.clientHeight;
    let lastTop = element.scrollTop;
    let lastHeight = element.scrollHeight;
    const onScroll = (): void => {
      // As guessed heights give way to real ones, the page can shrink and grow in one frame, which also moves it up.
      const isOwnMove = isSettling.current && element.scrollHeight !== lastHeight;
      if (element.scrollTop < lastTop && gap() > AT_BOTTOM_PX && !isOwnMove) set(false);
      else if (element.scrollTop > lastTop && gap() <= AT_BOTTOM_PX) set(holdsEnd);
      lastTop = element.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      // A scroll may have happened whose event has not come yet.
      onScroll();
      if (follows.current) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
      lastHeight = element.scrollHeight;
    });
    const options = { signal: listening.signal, passive: true };
    element.addEventListener('scroll', onScroll, options);
    element.addEventListener(
      'wheel',
      ({ deltaY }) => deltaY < 0 && element.scrollTop > 0 && set(false),
      options,
    );
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => (isSettling.current = false), { ...options, capture: true });
    // Opening a card should show its top, not jump to its end.
    element.addEventListener(
      'click',
      ({ target }) => {
        if (target instanceof Element && target.closest('[aria-expanded=false]')) {
          follows.current = false;
          requestAnimationFrame(() => set(holdsEnd && gap() <= AT_BOTTOM_PX));
        }
      },
      { ...options, capture: true },
    );
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [scroller, holdsEnd]);

  const resume = (): void => {
    setFollowing((follows.current = true));
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  };
  const startAtEnd = (): void => {
    isSettling.current = true;
    resume();
  };
  const reveal = (element: Element): void => {
    const viewport = scroller.current;
    if (!viewport) return;
    element.scrollIntoView({ block: element.clientHeight > viewport.clientHeight ? 'start' : 'center' });
    setFollowing(
      (follows.current =
        holdsEnd && viewport.scrollHeight - viewport.scrollTop - viewport.clientHeight <= AT_BOTTOM_PX),
    );
  };
  return { following, resume, startAtEnd, reveal };
}
