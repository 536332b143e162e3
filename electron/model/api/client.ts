import Anthropic from '@anthropic-ai/sdk';
import { Problem } from '#shared/base/failure';
import { textWithoutStandIns } from '#shared/json/exact-json';
import { ANTHROPIC_ADDRESS, DEFAULT_PROVIDER } from '#shared/model/providers';
import type { Endpoint } from '../providers/providers';

export interface Network {
  fetch: typeof globalThis.fetch;
  /** The environment of the person's terminal. */
  env: () => Promise<NodeJS.ProcessEnv>;
}

/** For requests that only ask about the endpoint. */
export const QUICK = { timeout: 10_000 };

const MOST_REDIRECTS = 5;

/** On a redirect to another site, fetch drops `Authorization` but would hand over every other credential. */
export function withinSite(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (input, init) => {
    let target = input;
    for (let hops = 0; ; hops++) {
      const response = await fetch(target, { ...init, redirect: 'manual' });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location) return response;
      await response.body?.cancel();
      const from = new URL(target instanceof Request ? target.url : target);
      target = new URL(location, from);
      if (target.origin !== from.origin || hops === MOST_REDIRECTS)
        throw new Problem(
          `${from.host} redirects to ${target.origin}${target.pathname}, and Trefoil sends nothing there. If that is the API, give it as the address.`,
          'settings',
        );
    }
  };
}

/** The SDKs write a request's JSON themselves, which would round long numbers. So they get stand-ins, which this replaces. */
export function withExactNumbers(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return (input, init) =>
    fetch(input, typeof init?.body === 'string' ? { ...init, body: textWithoutStandIns(init.body) } : init);
}

/** A null leaves out a header that the SDK would add. Undefined cancels only the environment's value for it. */
function headersOf({
  name,
  key,
  auth,
  destination,
  workspace,
  headers,
}: Endpoint): Record<string, string | null | undefined> {
  // The SDK adds these to every client, and they were meant for the default provider.
  const fromEnvironment =
    name === DEFAULT_PROVIDER ? [] : (process.env.ANTHROPIC_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? []);
  const asApiKey = auth === 'x-api-key' || (auth === 'both' && destination !== ANTHROPIC_ADDRESS);
  return {
    ...Object.fromEntries(fromEnvironment.map((header) => [header.trim(), undefined])),
    authorization: key && auth !== 'x-api-key' ? `Bearer ${key}` : null,
    ...(key && asApiKey && { 'x-api-key': key }),
    ...(workspace && { 'anthropic-workspace-id': workspace }),
    ...headers,
  };
}

/** For Anthropic and compatible addresses. */
export function connect(endpoint: Endpoint, { fetch }: Network): Anthropic {
  return new Anthropic({
    baseURL: endpoint.destination,
    // With no key at all, the SDK would look for one in the environment and on disk.
    apiKey: endpoint.key ?? 'none',
    defaultHeaders: headersOf(endpoint),
    fetch: withExactNumbers(withinSite(fetch)),
    maxRetries: 0,
    openTelemetry: false,
    logLevel: 'off',
  });
}
