import { discoverOAuthServerInfo } from '@modelcontextprotocol/client';
import type { SignInState } from '#shared/servers/servers';
import { messageOf, Problem } from '#shared/base/failure';
import { formatDuration, truncate } from '#shared/text/format';
import { fingerprint } from '../../base/hash';
import type { Vault } from '../../store/secrets/vault';
import type { RemoteLaunch } from '../config/server-config';
import type { ServerLog } from '../log';
import { NotRun, SignInNeeded } from '../session/operation';
import type { Challenge, SavedSignIn } from './saved';
import { challengeOf } from './challenge';
import { providerFetch } from './provider-fetch';
import { NoPkce, runSignIn } from './sign-in';
import { RefreshRefused, refreshTokens, revokeTokens } from './tokens';

export interface AuthorizationServices {
  vault: Vault;
  fetch: typeof globalThis.fetch;
  openBrowser: (url: string) => Promise<void>;
}

const SIGN_IN_MS = 15 * 60_000;
const DISCOVERY_MS = 5_000;

/** One remote server's OAuth: its tokens, their one shared refresh, and whether the person has to sign in. */
export class Authorization {
  readonly #key: string;
  #challenge?: Challenge;
  #failure?: { failure: string; lacksPkce: boolean };
  #notRevoked = false;
  #refreshing?: Promise<void>;
  #signingIn?: AbortController;
  #isBack = false;

  constructor(
    readonly launch: RemoteLaunch,
    vaultPrefix: string,
    private readonly services: AuthorizationServices,
    private readonly log: ServerLog,
    private readonly onChange: () => void,
    private readonly hasOwnKey: boolean,
  ) {
    this.#key = `${vaultPrefix}oauth ${fingerprint([launch.url, launch.oauth.clientId])}`;
  }

  get state(): SignInState | undefined {
    if (this.#signingIn) return { state: 'in-browser', isBack: this.#isBack };
    if (!this.#challenge) return this.#saved.tokens && { state: 'signed-in' };
    const moreAccess =
      this.#challenge.error === 'insufficient_scope' ? (this.#challenge.scope ?? '') : undefined;
    return { state: 'needed', moreAccess, notRevoked: this.#notRevoked, ...this.#failure };
  }

  /** Whether the person has signed in to this server before, or its entry says how to. */
  get isExpected(): boolean {
    return this.#saved.discovery !== undefined || Object.values(this.launch.oauth).some(Boolean);
  }

  /** Whether the server has refused, and a sign-in is the remedy rather than a new key in its entry. */
  get isNeeded(): boolean {
    return this.#challenge !== undefined && (!this.hasOwnKey || this.isExpected);
  }

  /** A request that is refused for its token did not run, so it is safe to send once more. */
  readonly fetch: typeof globalThis.fetch = async (input, init) => {
    const send = (token?: string): Promise<Response> => {
      const headers = new Headers(init?.headers);
      if (token) headers.set('authorization', `Bearer ${token}`);
      this.log.hide([token ?? '']);
      return this.services.fetch(input, { ...init, headers });
    };
    const used = this.#token;
    let response = await send(used);
    if (response.status === 401) {
      if (used === this.#token)
        await (this.#refreshing ??= this.#refresh().finally(() => (this.#refreshing = undefined)));
      if (this.#token && this.#token !== used) {
        await response.body?.cancel();
        response = await send(this.#token);
      }
    }
    const challenge = challengeOf(response, this.launch.url);
    const isRefused =
      response.status === 401 || (response.status === 403 && challenge.error === 'insufficient_scope');
    // A DELETE only ends a session, which is no reason to sign in.
    if (isRefused && init?.method !== 'DELETE' && (await this.#offersSignIn(challenge))) {
      this.#challenge = {
        ...challenge,
        resourceMetadataUrl: challenge.resourceMetadataUrl ?? this.#challenge?.resourceMetadataUrl,
      };
      this.onChange();
      // Thrown here, because each transport has its own way to report a status.
      if (this.isNeeded) {
        await response.body?.cancel();
        throw new SignInNeeded(challenge.error === 'insufficient_scope');
      }
    }
    return response;
  };

  /** True once the person has signed in. A failure stays in `state`. */
  async signIn(withoutPkce = false): Promise<boolean> {
    if (this.#signingIn) return false;
    const cancelled = (this.#signingIn = new AbortController());
    const { url, oauth: settings } = this.launch;
    const abandoned = AbortSignal.timeout(SIGN_IN_MS);
    const signal = AbortSignal.any([cancelled.signal, abandoned]);
    this.#isBack = false;
    this.#failure = undefined;
    this.#notRevoked = false;
    this.onChange();
    try {
      if (withoutPkce) this.#save({ withoutPkce });
      await runSignIn({
        openBrowser: this.services.openBrowser,
        fetch: providerFetch(this.services.fetch, signal),
        url,
        settings,
        signal,
        challenge: this.#challenge,
        saved: this.#saved,
        save: (change) => this.#save(change),
        onReturn: () => {
          this.#isBack = true;
          this.onChange();
        },
      });
      this.#challenge = undefined;
      return true;
    } catch (error) {
      const cause = abandoned.aborted ? `It was not finished within ${formatDuration(SIGN_IN_MS)}.` : error;
      if (!cancelled.signal.aborted)
        this.#failure = { failure: this.#explain(cause), lacksPkce: error instanceof NoPkce };
      return false;
    } finally {
      this.#signingIn = undefined;
      this.onChange();
    }
  }

  cancel(): void {
    this.#signingIn?.abort();
  }

  /** Forgets the tokens at once, and then revokes them. The registration goes too, so the next sign-in starts from nothing. */
  async signOut(): Promise<void> {
    const saved = this.#saved;
    this.cancel();
    this.services.vault.deleteAll(this.#key);
    this.#failure = undefined;
    this.#notRevoked = false;
    try {
      await revokeTokens(saved, providerFetch(this.services.fetch));
    } catch (error) {
      this.log.add('status', `Sign-out: ${messageOf(error)}`);
      this.#notRevoked = true;
      this.onChange();
    }
  }

  /** A new launch finds out for itself whether a sign-in is needed. */
  forgetChallenge(): void {
    this.#challenge = undefined;
  }

  get #saved(): SavedSignIn {
    return JSON.parse(this.services.vault.get(this.#key) ?? '{}') as SavedSignIn;
  }

  get #token(): string | undefined {
    return this.#saved.tokens?.access_token;
  }

  #save(change: SavedSignIn): void {
    this.services.vault.set(this.#key, JSON.stringify({ ...this.#saved, ...change }));
  }

  /** A server that refuses an entry's own key may have no sign-in at all. */
  async #offersSignIn({ resourceMetadataUrl }: Challenge): Promise<boolean> {
    if (!this.hasOwnKey || this.isExpected || resourceMetadataUrl) return true;
    const signal = AbortSignal.timeout(DISCOVERY_MS);
    const found = await discoverOAuthServerInfo(this.launch.url, {
      fetchFn: (input, init) => this.services.fetch(input, { ...init, signal }),
    }).catch(() => undefined);
    return found?.authorizationServerMetadata !== undefined;
  }

  async #refresh(): Promise<void> {
    const saved = this.#saved;
    const { tokens, client } = saved;
    this.log.hide([tokens?.refresh_token ?? '']);
    // The person may have signed out, or in again, meanwhile.
    const isCurrent = (): boolean => this.#token === tokens?.access_token;
    try {
      const renewed = await refreshTokens(saved, providerFetch(this.services.fetch));
      if (renewed && isCurrent()) this.#save({ tokens: { ...renewed, issuer: tokens?.issuer } });
    } catch (error) {
      const why = this.#explain(error);
      // An outage is not a refusal, so the tokens are kept for a later refresh.
      if (!(error instanceof RefreshRefused))
        throw new NotRun(`Its sign-in could not be renewed just now. ${why}`, 'servers');
      if (isCurrent())
        this.#save({ tokens: undefined, client: error.code.includes('client') ? undefined : client });
    }
  }

  #explain(error: unknown): string {
    const message = truncate(this.log.mask(messageOf(error)), 400);
    this.log.add('status', `Sign-in: ${message}`);
    if (error instanceof Problem) return message;
    const cannotRegister =
      /registration/i.test(message) || (error instanceof Error && error.name === 'RegistrationRejectedError');
    return cannotRegister
      ? `It does not let Trefoil register (${message}). Give its entry an "oauth" with a "clientId", or a key in "headers".`
      : message;
  }
}
