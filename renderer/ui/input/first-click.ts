import type { MouseEvent } from 'react';

function swallowRepeat(event: globalThis.MouseEvent): void {
  if (event.detail <= 1) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Ignores the rest of a double click, which would repeat the action or land on the control that took its place. */
export const firstClick =
  (action: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail > 1) return;
    addEventListener('click', swallowRepeat, { capture: true, once: true });
    action();
  };
