import { LibraryBig } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApp } from '../../../state/app';
import { useRequest } from '../../../state/requests';
import { Button } from '../../../ui/Button';
import { Callout, Placeholder } from '../../../ui/Status';
import { type Choose, Listings, Source } from './Listings';
import { RegistryResults } from './RegistryResults';

const SUGGESTIONS = 4;

/** The servers that match a search, by source. With no query, a few suggestions for a person who has none yet. */
export function CatalogueResults({ query, onChoose }: { query: string; onChoose: Choose }): ReactNode {
  const { value, failure } = useRequest('catalogue.search', { query });
  const [showsAll, setShowsAll] = useState(false);
  const hasServers = useApp((state) => state.servers.servers.length > 0);
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Loading the catalogue…</Placeholder>;
  const { listings, registries } = value;
  // Above the list, so that it stays in place as the list opens and closes.
  if (query === '' && hasServers)
    return (
      <>
        <Button
          small
          look="quiet"
          icon={LibraryBig}
          aria-expanded={showsAll}
          className="-ml-2 self-start"
          onClick={() => setShowsAll(!showsAll)}
        >
          Browse the catalogue
        </Button>
        {showsAll && <Listings listings={listings} onChoose={onChoose} />}
      </>
    );
  const suggests = query === '' && !showsAll;
  return (
    <>
      <Source title={suggests ? 'Suggestions' : 'From Trefoil’s catalogue'}>
        <Listings listings={suggests ? listings.slice(0, SUGGESTIONS) : listings} onChoose={onChoose} />
        {listings.length === 0 && (
          <Placeholder>Nothing here matches. You can paste the set-up from the server’s README.</Placeholder>
        )}
        {query === '' && (
          <Button small look="quiet" className="self-start" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${listings.length}`}
          </Button>
        )}
      </Source>
      {query.length > 1 &&
        registries.map((address) => (
          <RegistryResults key={`${address} ${query}`} address={address} query={query} onChoose={onChoose} />
        ))}
    </>
  );
}
