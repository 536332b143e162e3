import { type RefObject, useEffect, useState } from 'react';

/** Wide enough that a dialog which takes some of the transcript's room does not count as leaving. */
const LEFT_BEYOND = '700px';

/** True from when the element scrolls into sight until it is well outside the visible transcript. */
export function useInSight(ref: RefObject<HTMLElement | null>): boolean {
  const [inSight, setInSight] = useState(false);
  useEffect(() => {
    const element = ref.current;
    const root = element?.closest('[role=log]');
    if (!element) return;
    const observers = [
      new IntersectionObserver((sightings) => sightings.at(-1)?.isIntersecting && setInSight(true), { root }),
      new IntersectionObserver((sightings) => sightings.at(-1)?.isIntersecting || setInSight(false), {
        root,
        rootMargin: LEFT_BEYOND,
      }),
    ];
    for (const observer of observers) observer.observe(element);
    return () => observers.forEach((observer) => observer.disconnect());
  }, [ref]);
  return inSight;
}
