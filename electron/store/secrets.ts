import { Problem } from '#shared/failure';
import type { KeyStorage } from '#shared/settings';

export interface Keychain {
  isAvailable(): boolean;
  encrypt(text: string): Buffer;
  decrypt(sealed: Buffer): string;
}

export interface SealedSecret {
  storage: Exclude<KeyStorage, 'memory'>;
  data: string;
}

export function seal(keychain: Keychain, text: string, storage: SealedSecret['storage']): SealedSecret {
  if (storage === 'plain') return { storage, data: text };
  if (!keychain.isAvailable()) throw new Problem('This system has no keyring to encrypt secrets with.');
  return { storage, data: keychain.encrypt(text).toString('base64') };
}

/** Undefined when the keyring is locked, or is not the one that sealed it. */
export function unseal(keychain: Keychain, { storage, data }: SealedSecret): string | undefined {
  try {
    return storage === 'plain' ? data : keychain.decrypt(Buffer.from(data, 'base64'));
  } catch {
    return undefined;
  }
}
