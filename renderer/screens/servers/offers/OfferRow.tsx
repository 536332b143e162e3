import type { ReactNode } from 'react';
import { Contained } from '../../../ui/Boundary';
import { classes } from '../../../ui/classes';
import { Opener } from '../../../ui/Fold';
import { keep, useKept } from './kept';

interface RowProps {
  id: string;
  name: string;
  tint: string;
  aside?: string;
  description?: string;
  /** It is not rendered, and so asks the server nothing, until the row is opened. */
  children: ReactNode;
}

export function OfferRow({ id, name, tint, aside, description, children }: RowProps): ReactNode {
  const open = useKept((all) => all[id]?.isOpen ?? false);
  return (
    <li className="py-2">
      <Opener open={open} setOpen={(isOpen) => keep(id, { isOpen })} className="w-full gap-1.5">
        <bdi className={classes('min-w-0 flex-1 truncate font-medium', tint)}>{name}</bdi>
        <span className="text-muted max-w-1/2 truncate">{aside}</span>
      </Opener>
      <div className="flex flex-col gap-2 pl-5">
        {description && (
          <p className={classes('text-muted wrap-anywhere', !open && 'line-clamp-1')}>{description}</p>
        )}
        {open && <Contained what="This">{children}</Contained>}
      </div>
    </li>
  );
}
