import type { Anthropic, ClientOptions } from '@anthropic-ai/sdk/client';
import { messageOf, Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';

export interface CloudEndpoint {
  type: 'bedrock' | 'vertex' | 'foundry';
  /** Replaces the package's own base address. For Foundry it is the resource's name or address. */
  address?: string;
  /** A Bedrock or Foundry API key. Without one, the person's usual credentials are used. */
  key?: string;
  headers: Record<string, string>;
  region?: string;
  project?: string;
  profile?: string;
}

export interface CloudOptions {
  fetch: typeof globalThis.fetch;
  /** The environment of the person's terminal. */
  env: NodeJS.ProcessEnv;
  /** On Bedrock, the form of the id decides which service is called. */
  model?: string;
}

export interface CloudClient {
  baseURL: string;
  beta: { messages: Pick<Anthropic['beta']['messages'], 'create'> };
}

export const CLIENT_DEFAULTS = { maxRetries: 0, openTelemetry: false, logLevel: 'off' } as const;

/** Every package's constructor adds ANTHROPIC_CUSTOM_HEADERS, which are meant for another address. */
export function withOnlyHeaders(client: CloudClient, headers: CloudEndpoint['headers']): CloudClient {
  // No option switches that off, and the field is left out of the package's types. A test checks that this still works.
  (client as CloudClient & { _options: ClientOptions })._options.defaultHeaders = headers;
  return client;
}

/** An empty variable or field counts as not set. */
export function firstSet(...values: (string | undefined)[]): string | undefined {
  return values.map((value) => value?.trim()).find(Boolean);
}

/** A region becomes part of a host name, so it must not be able to name another host. */
export function checkRegion(region: string | undefined, platform: string, example: string): string {
  if (region && /^[a-z0-9-]+$/.test(region)) return region;
  const fault = region
    ? `"${truncate(region, 60)}" is not a region of ${platform}`
    : `${platform} needs a region`;
  throw new Problem(`${fault}. Enter one in Settings, such as ${example}.`, 'settings');
}

function problemBehind(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  return error instanceof Error ? problemBehind(error.cause) : undefined;
}

/** A failure that is already explained, such as a proxy's, keeps its own words. */
export function signInProblem(error: unknown, what: string, advice: string): Problem {
  const reason = truncate(messageOf(error), 300).replace(/\.$/, '');
  return (
    problemBehind(error) ??
    new Problem(`Could not sign in to ${what} (${reason}). ${advice}`, 'settings', 'retry')
  );
}
