import type { SignInState } from '../servers/servers';

/** `isBack` says that the browser's part is over, and the provider has yet to give the tokens. */
export type SignInProgress = SignInState & { isBack?: boolean };
