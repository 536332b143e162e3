import type {
  extractWWWAuthenticateParams,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';

/** All that is kept of a sign-in. A refresh goes only to the issuer named here. */
export interface SavedSignIn {
  tokens?: StoredOAuthTokens;
  client?: StoredOAuthClientInformation;
  port?: number;
  scope?: string;
  resource?: string;
  discovery?: OAuthDiscoveryState;
  /** The person allowed a provider that does not declare PKCE. */
  withoutPkce?: boolean;
}

export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;
