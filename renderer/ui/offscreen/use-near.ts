import { type RefObject, useEffect, useState } from 'react';

const waiting = new WeakMap<Element, () => void>();
let shared: IntersectionObserver | undefined;

function onSightings(sightings: IntersectionObserverEntry[], observer: IntersectionObserver): void {
  for (const { target } of sightings.filter(({ isIntersecting }) => isIntersecting)) {
    observer.unobserve(target);
    waiting.get(target)?.();
  }
}

/** True once the element has come near the screen. One observer serves them all. */
export function useNear(ref: RefObject<Element | null>): boolean {
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const margins = { rootMargin: '600px', scrollMargin: '600px' };
    const observer = (shared ??= new IntersectionObserver(onSightings, margins));
    waiting.set(element, () => setNear(true));
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [ref]);
  return isNear;
}
