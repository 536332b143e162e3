import type { Vault } from '../../store/secrets/vault';
import type { SavedSignIn } from '../oauth/saved';

/** Forgets a server's sign-ins at once, and then revokes them. They are read from the vault, since a server that is off has no connection to ask. */
export async function endSignIns(
  vault: Vault,
  prefix: string,
  fetch: typeof globalThis.fetch,
): Promise<void> {
  const saved = vault.takeAll(`${prefix}oauth `);
  if (saved.length === 0) return;
  const { revokeTokens } = await import('../oauth/tokens');
  await Promise.all(saved.map((text) => revokeTokens(JSON.parse(text) as SavedSignIn, fetch)));
}
