import { randomUUID } from 'node:crypto';
import {
  auth,
  computeScopeUnion,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { isLoopback } from '#shared/network/urls';
import { unlessStopped } from '#shared/base/waiting';
import type { OAuthSettings } from '../config/server-config';
import type { Challenge, SavedSignIn } from './saved';
import { awaitCallback, type Callback } from './callback';

export interface SignIn {
  url: string;
  settings: OAuthSettings;
  challenge?: Challenge;
  saved: SavedSignIn;
  save: (change: SavedSignIn) => void;
  fetch: typeof globalThis.fetch;
  openBrowser: (url: string) => Promise<void>;
  /** The browser has come back, and only the provider is still waited for. */
  onReturn: () => void;
  signal: AbortSignal;
}

/** The provider does not say that it supports PKCE. The person may choose to sign in all the same. */
export class NoPkce extends Problem {}

function checkPkce({ authorizationServerMetadata: metadata, resourceMetadata }: OAuthDiscoveryState): void {
  // A server that publishes no metadata at all follows protocol 2025-03-26, which requires PKCE of it.
  if (!metadata && !resourceMetadata) return;
  if (!metadata?.code_challenge_methods_supported)
    throw new NoPkce(
      'Its provider does not say that it supports PKCE, which keeps another program on this computer from taking over your sign-in.',
    );
}

/** An OAuth client is registered with its redirect port, so the saved port is used again whenever it is free. */
async function listen({ settings: { callbackPort }, saved }: SignIn, state: string): Promise<Callback> {
  try {
    return await awaitCallback(callbackPort ?? saved.port ?? 0, state);
  } catch {
    if (callbackPort) throw new Problem(`Its callbackPort, ${callbackPort}, is in use by another program.`);
    return awaitCallback(0, state);
  }
}

async function configuredDiscovery({ settings, fetch }: SignIn): Promise<OAuthDiscoveryState | undefined> {
  if (!settings.authServerMetadataUrl) return undefined;
  const response = await fetch(settings.authServerMetadataUrl);
  if (!response.ok) throw new Problem(`Its authServerMetadataUrl answered with HTTP ${response.status}.`);
  const metadata = (await response.json()) as NonNullable<OAuthDiscoveryState['authorizationServerMetadata']>;
  return { authorizationServerUrl: metadata.issuer, authorizationServerMetadata: metadata };
}

/** The SDK's provider for one sign-in. Discovery starts afresh each time, so that a server can move to another issuer. */
function providerFor(signIn: SignIn, port: number, state: string, found: SavedSignIn): OAuthClientProvider {
  const { settings, saved, save, openBrowser } = signIn;
  // A client with a configured port was registered for Claude Code, whose redirect says `localhost`, and must match it.
  const redirectUrl = `http://${settings.callbackPort ? 'localhost' : '127.0.0.1'}:${port}/callback`;
  let client = saved.port === port ? saved.client : undefined;
  if (settings.clientId)
    client = {
      client_id: settings.clientId,
      client_secret: settings.clientSecret,
      issuer: saved.client?.issuer,
    };
  let verifier = '';
  return {
    redirectUrl,
    clientMetadataUrl: settings.clientMetadataUrl,
    clientMetadata: {
      client_name: 'Trefoil',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    state: () => state,
    // The SDK asks for this after discovery, and before it registers or opens anything.
    clientInformation() {
      if (found.discovery && !saved.withoutPkce) checkPkce(found.discovery);
      return client;
    },
    saveClientInformation(registered): void {
      client = registered;
      // Saved tokens can be refreshed only by the client that they were issued to, so that client is not replaced yet.
      if (!saved.tokens) save({ client, port });
    },
    tokens: () => undefined,
    saveTokens: (tokens) => save({ ...found, tokens, client, port }),
    codeVerifier: () => verifier,
    saveCodeVerifier: (code) => void (verifier = code),
    discoveryState: () => found.discovery,
    saveDiscoveryState: (discovery) => void (found.discovery = discovery),
    saveResourceUrl: (resource) => void (found.resource = resource),
    async redirectToAuthorization(url): Promise<void> {
      if (url.protocol !== 'https:' && !(url.protocol === 'http:' && isLoopback(url))) {
        throw new Problem(
          `Its sign-in page, ${truncate(url.href.split('?')[0] ?? '', 100)}, does not use HTTPS.`,
        );
      }
      found.scope = url.searchParams.get('scope') ?? undefined;
      await openBrowser(url.href);
    },
  };
}

/** The authorization-code flow, with PKCE, in the system's browser. */
export async function runSignIn(signIn: SignIn): Promise<void> {
  const { url, settings, challenge, saved, fetch, signal } = signIn;
  const state = randomUUID();
  const callback = await listen(signIn, state);
  try {
    const found: SavedSignIn = { discovery: await configuredDiscovery(signIn) };
    const provider = providerFor(signIn, callback.port, state, found);
    const options = {
      serverUrl: url,
      resourceMetadataUrl: challenge?.resourceMetadataUrl,
      scope: computeScopeUnion(settings.scopes, saved.tokens && saved.scope, challenge?.scope),
      fetchFn: fetch,
    };
    await auth(provider, options);
    const query = await unlessStopped(callback.received, signal);
    signIn.onReturn();
    const iss = query.get('iss') ?? undefined;
    const metadata = found.discovery?.authorizationServerMetadata;
    // The issuer is checked first, so that an error message from the wrong issuer is never shown.
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata?.issuer,
      issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
    });
    const authorizationCode = query.get('code');
    if (!authorizationCode)
      throw new Problem(
        `It was refused: ${query.get('error_description') ?? query.get('error') ?? 'no reason was given'}.`,
      );
    await auth(provider, { ...options, authorizationCode, iss });
  } finally {
    callback.close();
  }
}
