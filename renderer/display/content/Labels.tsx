import type { ReactNode } from 'react';
import type { ToolLabels } from '#shared/servers/servers';
import { Badge } from '../../ui/Status';

/** A tool's labels, marked as the server's own claims unless the tool is one of Trefoil's. */
export function Labels({
  labels: { readOnly, destructive, openWorld },
  isBuiltIn,
}: {
  labels: ToolLabels;
  isBuiltIn?: boolean;
}): ReactNode {
  const plain = [
    readOnly ? 'Read-only' : readOnly === false && !destructive && 'Makes changes',
    destructive === false && !readOnly && 'Non-destructive',
    openWorld !== undefined && (openWorld ? 'Reaches other services' : 'Uses only its own data'),
  ].filter((label) => label !== false);
  if (plain.length === 0 && !destructive)
    return <p className="text-muted text-sm">The server doesn’t label this tool, so it could do anything.</p>;
  return (
    <p className="text-muted flex flex-wrap items-center gap-1.5 text-sm">
      {destructive && <Badge className="border-danger/40 text-danger">Destructive</Badge>}
      {plain.map((label) => (
        <Badge key={label} className="text-ink">
          {label}
        </Badge>
      ))}
      {!isBuiltIn && <span className="ml-0.5">says the server</span>}
    </p>
  );
}
