import type { MouseEvent } from 'react';

/** Ignores the rest of a double click, which would repeat the action or land on the button that took its place. */
export const firstClick =
  (action: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) action();
  };
