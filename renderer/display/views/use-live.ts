import { type RefObject, useEffect, useState } from 'react';
import { LIMITS } from '#shared/base/limits';

/** A way to end each live view that is out of sight, the longest gone first. */
const outOfSight = new Set<() => void>();

/** True from when the element first scrolls into sight. Each view costs a process, so only so many stay live unseen. */
export function useLive(ref: RefObject<HTMLElement | null>): boolean {
  const [isLive, setLive] = useState(false);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    let wasSeen = false;
    const end = (): void => {
      outOfSight.delete(end);
      setLive(false);
    };
    const onSighting: IntersectionObserverCallback = (sightings) => {
      const isSeen = sightings.at(-1)?.isIntersecting ?? false;
      if (isSeen) {
        outOfSight.delete(end);
        setLive(true);
      } else if (wasSeen) outOfSight.add(end);
      wasSeen = isSeen;
      if (outOfSight.size > LIMITS.viewsOutOfSight) outOfSight.values().next().value?.();
    };
    const observer = new IntersectionObserver(onSighting, { root: element.closest('[role=log]') });
    observer.observe(element);
    return () => {
      observer.disconnect();
      outOfSight.delete(end);
    };
  }, [ref]);
  return isLive;
}
