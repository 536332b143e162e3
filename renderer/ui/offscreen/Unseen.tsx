import { createElement, type ReactNode } from 'react';
import { useUi } from '../../state/ui';

/** Stands in for text that is not on the page, so that Find can count its way to a match there, and scroll to the parent. */
export function Unseen({ as, read }: { as: 'td' | 'div'; read: () => string }): ReactNode {
  const isMarking = useUi((state) => state.isMarking);
  return isMarking && createElement(as, { hidden: true, 'data-findable': true }, read());
}
