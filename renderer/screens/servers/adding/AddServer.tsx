import { lazy, type ReactNode, type SubmitEvent, Suspense, useState } from 'react';
import { create } from 'zustand';
import { isSearch } from '#shared/servers/catalogue';
import type { Response } from '#shared/contract';
import { OTHER_CLIENTS, type Proposal } from '#shared/servers/servers';
import { submitOnEnter } from '../../../ui/forms/FieldControl';
import { Labelled } from '../../../ui/forms/Labelled';
import { request } from '../../../state/bridge';
import { openOverlay } from '../../../state/ui';
import { Button } from '../../../ui/Button';
import { Callout } from '../../../ui/Status';

const CatalogueResults = lazy(async () => ({
  default: (await import('./CatalogueResults')).CatalogueResults,
}));

/** Outlives the screen, but is never saved: it may hold a secret. */
export const useAdding = create(() => ({ text: '', isOpen: false }));
const finish = (): void => useAdding.setState({ text: '', isOpen: false });
const setText = (text: string): void => useAdding.setState({ text });

/** Plain words may name a server in the catalogue. Anything else is read as a README's snippet. */
async function propose(text: string): Promise<Response<Proposal | null>> {
  const named = isSearch(text) ? await request('catalogue.proposeNamed', { query: text }) : undefined;
  return named && (!named.ok || named.value) ? named : request('servers.proposePaste', { text });
}

export function AddServer(): ReactNode {
  const { text } = useAdding();
  const [failure, setFailure] = useState<string>();
  const review = (
    asked: Promise<Response<Proposal | null>>,
    onAdded = (): void => useAdding.setState({ isOpen: false }),
  ): void =>
    void asked.then((response) => {
      setFailure(response.ok ? undefined : response.failure.message);
      if (response.ok && response.value)
        openOverlay({ kind: 'review-servers', proposal: response.value, onAdded });
    });
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    review(propose(text), finish);
  };
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-3">
      <Labelled
        label="Command, URL or JSON"
        description="Search for a server, or paste the set-up from its README. Nothing runs until you have reviewed it."
      >
        {(control) => (
          <textarea
            {...control}
            spellCheck={false}
            placeholder="notion, browser, npx -y …, https://…"
            value={text}
            onChange={({ target }) => {
              setText(target.value);
              setFailure(undefined);
            }}
            onKeyDown={submitOnEnter}
            className="control field-sizing-content max-h-72 min-h-16 resize-none font-mono text-sm"
          />
        )}
      </Labelled>
      {failure && <Callout tone="error">{failure}</Callout>}
      <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
        <Button type="submit" look="primary" className="mr-auto" disabled={text.trim() === ''}>
          Review
        </Button>
        <div className="flex flex-wrap items-center gap-1">
          <span className="text-muted mr-1 text-sm max-md:basis-full">Import from</span>
          {OTHER_CLIENTS.map((client) => (
            <Button key={client} small onClick={() => review(request('servers.proposeClient', { client }))}>
              {client}
            </Button>
          ))}
          <Button small onClick={() => review(request('servers.proposeFile', {}))}>
            A file…
          </Button>
        </div>
      </div>
      {(text.trim() === '' || isSearch(text)) && (
        <Suspense>
          <CatalogueResults
            query={text.trim()}
            onChoose={(json) => review(request('catalogue.propose', { json }), finish)}
          />
        </Suspense>
      )}
    </form>
  );
}
