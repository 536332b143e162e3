import { z } from 'zod';
import { Problem } from '#shared/base/failure';

export interface Keychain {
  isAvailable(): boolean;
  encrypt(text: string): Buffer;
  decrypt(sealed: Buffer): string;
}

export const sealedSecret = z.object({ storage: z.enum(['keychain', 'plain']), data: z.string() });
export type SealedSecret = z.infer<typeof sealedSecret>;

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
