import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Listing } from '#shared/servers/catalogue';
import { count } from '#shared/text/format';
import { Button } from '../../../ui/Button';
import { Badge } from '../../../ui/Status';

export type Choose = (json: string) => void;

function Row({ listing, onChoose }: { listing: Listing; onChoose: Choose }): ReactNode {
  const { name, title, maker = name, description, needs, tools, tokens, deprecated, json } = listing;
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 flex-1 text-sm wrap-anywhere">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <bdi className="font-medium">{title}</bdi>
          {maker !== title && <bdi className="text-muted text-xs">{maker}</bdi>}
          {deprecated && <Badge className="text-danger">Deprecated</Badge>}
        </p>
        <p>{description}</p>
        <p className="text-muted text-xs">
          {needs}
          {tokens && ` ${count(tools ?? 0, 'tool')}, about ${count(tokens, 'token')}.`}
        </p>
      </div>
      {json && (
        <Button small icon={Plus} aria-label={`Set up ${title}`} onClick={() => onChoose(json)}>
          Set up
        </Button>
      )}
    </li>
  );
}

export function Listings({ listings, onChoose }: { listings: Listing[]; onChoose: Choose }): ReactNode {
  if (listings.length === 0) return null;
  return (
    <ul className="divide-y rounded-lg border">
      {listings.map((listing, index) => (
        <Row key={`${index} ${listing.name}`} listing={listing} onChoose={onChoose} />
      ))}
    </ul>
  );
}

export function Source({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-1.5">
      <p className="text-muted text-sm wrap-anywhere">{title}</p>
      {children}
    </section>
  );
}
