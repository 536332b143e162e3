import type { ReactNode } from 'react';
import { Revealed } from '../../display/content/Revealed';
import { splitPath } from './words';

export function FileName({ path }: { path: string }): ReactNode {
  const { folder, name } = splitPath(path);
  return (
    <span title={path} className="flex min-w-0 items-baseline gap-2">
      <span className="max-w-full shrink-0 truncate font-medium">
        <Revealed text={name} />
      </span>
      <span className="text-muted truncate text-sm">{folder}</span>
    </span>
  );
}
