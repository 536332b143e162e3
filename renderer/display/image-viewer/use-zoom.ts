import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { flushSync } from 'react-dom';

const MOST_SCALE = 16;
const LEAST_SCALE = 0.1;
/** How far the wheel turns to double the size. A pinch, which arrives as the wheel with Ctrl, moves far less. */
const DOUBLING_PX = { wheel: 400, pinch: 100 };

export interface Size {
  width: number;
  height: number;
}

interface Zoom {
  scale: number;
  isFitted: boolean;
  fit: () => void;
  /** Keeps the point under the pointer, or else the middle, where it is. */
  zoomTo: (scale: number, pointer?: { clientX: number; clientY: number }) => void;
}

/** The scale of the image in `stage`, which scrolls. At first the image fits, and the wheel zooms it. */
export function useZoom(stage: RefObject<HTMLElement | null>, size?: Size): Zoom {
  const [room, setRoom] = useState<Size>();
  const [chosen, setChosen] = useState<number>();
  const fitting = size && room ? Math.min(1, room.width / size.width, room.height / size.height) : 1;
  const scale = chosen ?? fitting;

  const zoomTo: Zoom['zoomTo'] = (wanted, pointer) => {
    const image = stage.current?.querySelector('img');
    if (!stage.current || !image) return;
    const frame = stage.current.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.x + frame.width / 2;
    const y = pointer?.clientY ?? frame.y + frame.height / 2;
    const before = image.getBoundingClientRect();
    flushSync(() => setChosen(Math.min(MOST_SCALE, Math.max(wanted, Math.min(fitting, LEAST_SCALE)))));
    const after = image.getBoundingClientRect();
    const growth = after.width / before.width;
    stage.current.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  };
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY) || event.shiftKey) return;
    event.preventDefault();
    zoomTo(scale * 2 ** (-event.deltaY / DOUBLING_PX[event.ctrlKey ? 'pinch' : 'wheel']), event);
  });
  useEffect(() => {
    const element = stage.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const { width, height } = element.getBoundingClientRect();
      setRoom({ width: Math.floor(width), height: Math.floor(height) });
    });
    const listener = (event: WheelEvent): void => onWheel(event);
    observer.observe(element);
    element.addEventListener('wheel', listener, { passive: false });
    return () => {
      observer.disconnect();
      element.removeEventListener('wheel', listener);
    };
  }, [stage]);
  return { scale, isFitted: chosen === undefined, fit: () => setChosen(undefined), zoomTo };
}
