import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { RegistryPage } from '#shared/servers/catalogue';
import { LIMITS } from '#shared/base/limits';
import { useSubmit } from '../../../state/requests';
import { Button } from '../../../ui/Button';
import { Callout, Placeholder } from '../../../ui/Status';
import { type Choose, Listings, Source } from './Listings';

const TYPING_PAUSE_MS = 600;

/** One registry's matches for one query. Give it a new key when the query changes. */
export function RegistryResults({
  address,
  query,
  onChoose,
}: {
  address: string;
  query: string;
  onChoose: Choose;
}): ReactNode {
  const [found, setFound] = useState<RegistryPage>();
  const { submit, busy, failure } = useSubmit('catalogue.searchRegistry');
  const listings = found?.listings ?? [];
  const loadPage = (): void =>
    submit({ address, query, cursor: found?.next }, (page) =>
      setFound({ listings: [...listings, ...page.listings], next: page.next }),
    );
  const onPause = useEffectEvent(loadPage);
  useEffect(() => {
    const timer = setTimeout(() => onPause(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, []);

  const footer = (): ReactNode => {
    if (failure) {
      const retry = (
        <Button small onClick={loadPage}>
          Try again
        </Button>
      );
      return (
        <Callout tone="error" actions={retry}>
          {failure.message}
        </Callout>
      );
    }
    if (busy || !found) return <Placeholder loading>Searching…</Placeholder>;
    if (!found.next) return listings.length === 0 && <Placeholder>Nothing there matches.</Placeholder>;
    if (listings.length >= LIMITS.registryResults)
      return <Placeholder>There are more. Add a word to narrow the search.</Placeholder>;
    return (
      <Button small look="quiet" className="self-start" onClick={loadPage}>
        Show more
      </Button>
    );
  };
  return (
    <Source title={`From ${new URL(address).host}, not checked by Trefoil`}>
      <Listings listings={listings} onChoose={onChoose} />
      {footer()}
    </Source>
  );
}
