import type { Handlers } from '#shared/contract';
import { Problem } from '#shared/base/failure';
import { parseJsonObject } from '#shared/json/jsonc';
import type { Proposal } from '#shared/servers/servers';
import type { Settings } from '../../store/settings/settings';
import type { ServerEditor } from '../adding/editor';
import { searchRegistry } from './registry';
import { readServerJson } from './server-json';
import { toConfig } from './to-config';

export type Catalogue = Pick<Handlers, Extract<keyof Handlers, `catalogue.${string}`>>;

/** The add box's search: the shipped servers, which load on first use, and the person's registries. */
export function createCatalogue(
  settings: Settings,
  editor: ServerEditor,
  { fetch, env }: { fetch: typeof globalThis.fetch; env: () => Promise<NodeJS.ProcessEnv> },
): Catalogue {
  const propose = (json: string): Proposal =>
    editor.propose([toConfig(readServerJson(parseJsonObject(json)))]);
  return {
    'catalogue.search': async ({ query }) => ({
      listings: (await import('./shipped')).searchShipped(query),
      registries: settings.value.registries,
    }),
    'catalogue.searchRegistry': ({ address, ...search }) => {
      if (!settings.value.registries.includes(address))
        throw new Problem('It is no longer in settings.json.');
      return searchRegistry(fetch, address, search);
    },
    'catalogue.propose': ({ json }) => propose(json),
    'catalogue.proposeNamed': async ({ query }) => {
      const json = (await import('./shipped')).shippedFor(query, await env())?.json;
      return json === undefined ? null : propose(json);
    },
  };
}
