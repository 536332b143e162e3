import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import type { Selection } from '#shared/chat/changes';
import { Button } from '../../ui/Button';
import { restore } from './state';

type Props = ComponentProps<typeof Button> & { selection: Selection };

export function RestoreButton({ selection, ...button }: Props): ReactNode {
  // The button turns into its opposite, which the second half of a double click would press.
  const onClick = ({ detail }: MouseEvent): void => void (detail < 2 && restore(selection));
  return <Button small onClick={onClick} {...button} />;
}
