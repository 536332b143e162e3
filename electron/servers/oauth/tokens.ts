// What is asked of a provider after the sign-in: to renew its tokens, and to revoke them.
import {
  assertSecureTokenEndpoint,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  selectClientAuthMethod,
} from '@modelcontextprotocol/client';
import { Problem } from '#shared/base/failure';
import { asObject, asString, asStrings, type JsonObject } from '#shared/json/json';
import type { SavedSignIn } from './saved';

const PASSING_CODE =
  /temporar|unavailable|(server|internal)[_ ]?error|slow_down|rate_?limit|too_many|timeout/i;

/** The provider will not renew these tokens, however often it is asked. */
export class RefreshRefused extends Error {
  constructor(readonly code = '') {
    super(`The provider refused to renew it${code && ` (${code})`}.`);
  }
}

/** Providers refuse in many ways, some with HTTP 200, so outages are detected and anything else is a refusal. */
async function isRefusal(answer: Response, code = ''): Promise<boolean> {
  const { status } = answer;
  if (code === 'invalid_grant') return true;
  if (status >= 500 || status === 408 || status === 429) return false;
  const body = await answer.text();
  if (PASSING_CODE.test(code || body)) return false;
  // A web page in place of an answer comes from a proxy or a Wi-Fi portal, not from the provider.
  return status === 400 || status === 401 || /^\s*\{|(^|&)error=/.test(body);
}

async function refreshOnce(
  { client, discovery, resource }: Required<Pick<SavedSignIn, 'client' | 'discovery'>> & SavedSignIn,
  asked: { refreshToken: string; scope?: string },
  fetch: typeof globalThis.fetch,
): Promise<OAuthTokens> {
  let answer: Response | undefined;
  try {
    return await refreshAuthorization(discovery.authorizationServerUrl, {
      ...asked,
      metadata: discovery.authorizationServerMetadata,
      clientInformation: client,
      resource,
      async fetchFn(input, init) {
        answer = undefined;
        const response = await fetch(input, init);
        answer = response.clone();
        return response;
      },
    });
  } catch (error) {
    // The SDK also says `server_error` for an answer that it cannot read.
    const code = error instanceof OAuthError && error.code !== 'server_error' ? error.code : undefined;
    throw answer && (await isRefusal(answer, code)) ? new RefreshRefused(code) : error;
  }
}

/** Undefined where there is nothing to renew with. Some providers need `scope` and others refuse it, so both are tried. */
export async function refreshTokens(
  saved: SavedSignIn,
  fetch: typeof globalThis.fetch,
): Promise<OAuthTokens | undefined> {
  const { tokens, client, discovery } = saved;
  if (!tokens?.refresh_token || !client || !discovery) return undefined;
  const refreshToken = tokens.refresh_token;
  const ask = (scope?: string): Promise<OAuthTokens> =>
    refreshOnce({ ...saved, client, discovery }, { refreshToken, scope }, fetch);
  const scope = tokens.scope || saved.scope;
  return ask(scope).catch((error: unknown) => {
    if (scope && error instanceof RefreshRefused) return ask();
    throw error;
  });
}

/** The SDK drops the revocation fields from an OpenID provider's metadata, so that is read again. */
async function fullMetadata({ discovery }: SavedSignIn, fetch: typeof globalThis.fetch): Promise<JsonObject> {
  const kept = asObject(discovery?.authorizationServerMetadata);
  const issuer = asString(kept.issuer);
  if (kept.revocation_endpoint || !kept.subject_types_supported || !issuer) return kept;
  const address = assertSecureTokenEndpoint(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  const response = await fetch(address);
  if (!response.ok) throw new Problem(`The provider answered with HTTP ${response.status}.`);
  return asObject(await response.json());
}

/** RFC 7009. It does nothing where the provider names no address for it. */
export async function revokeTokens(saved: SavedSignIn, fetch: typeof globalThis.fetch): Promise<void> {
  const { tokens, client } = saved;
  if (!tokens || !client) return;
  const metadata = await fullMetadata(saved, fetch);
  const endpoint = asString(metadata.revocation_endpoint);
  if (!endpoint) return;
  const { client_id: id, client_secret: secret = '' } = client;
  const method = selectClientAuthMethod(
    client,
    asStrings(
      metadata.revocation_endpoint_auth_methods_supported ?? metadata.token_endpoint_auth_methods_supported,
    ),
  );
  const revoke = async (hint: 'refresh_token' | 'access_token'): Promise<void> => {
    const token = tokens[hint];
    if (!token) return;
    const body = new URLSearchParams({ token, token_type_hint: hint });
    const headers = new Headers({ 'content-type': 'application/x-www-form-urlencoded' });
    if (method === 'client_secret_basic') headers.set('authorization', `Basic ${btoa(`${id}:${secret}`)}`);
    else body.set('client_id', id);
    if (method === 'client_secret_post') body.set('client_secret', secret);
    const response = await fetch(assertSecureTokenEndpoint(endpoint), {
      method: 'POST',
      headers,
      body,
      redirect: 'error',
    });
    // A provider need not be able to revoke access tokens, which soon expire once they cannot be renewed.
    if (!response.ok && (hint === 'refresh_token' || !tokens.refresh_token))
      throw new Problem(`The provider answered with HTTP ${response.status}.`);
  };
  await Promise.all([revoke('refresh_token'), revoke('access_token')]);
}
