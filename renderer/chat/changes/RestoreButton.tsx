import { type ComponentProps, type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import type { Selection } from '#shared/chat/changes';
import { Button } from '../../ui/Button';
import { REACTION_MS } from '../../ui/input/use-armed';
import { restore } from './state';

type Props = ComponentProps<typeof Button> & { selection: Selection };

export function RestoreButton({ selection, ...button }: Props): ReactNode {
  // The button turns into its opposite, which a second click would press.
  const [settled, setSettled] = useState(selection.direction);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(selection.direction), REACTION_MS);
    return () => clearTimeout(timer);
  }, [selection.direction]);
  const isFresh = settled !== selection.direction;
  const onClick = ({ detail }: MouseEvent): void => void (detail < 2 && !isFresh && restore(selection));
  return <Button small aria-disabled={isFresh || undefined} onClick={onClick} {...button} />;
}
