import { join } from 'node:path';
import { z } from 'zod';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { canonicalJson } from '#shared/json/json';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import type { KeyStorage } from '#shared/settings/settings';
import { type Keychain, seal, sealedSecret, unseal } from '../../store/secrets/keychain';
import { JsonFile } from '../../store/settings/json-file';

/** A secret that is held in memory leaves only this mark, so that the next launch knows to ask for it. */
const heldInMemory = z.object({ storage: z.literal('memory') });
const savedSecret = z.union([sealedSecret, heldInMemory]).and(z.object({ address: z.string() }));
type SavedSecret = z.infer<typeof savedSecret>;

const accountFile = z.strictObject({
  address: z.string().optional(),
  /** By provider, and then by `KEY` or the name of a header. */
  secrets: z.record(z.string(), z.record(z.string(), savedSecret)).default({}),
});

/** It cannot be taken for a header, whose name has no space. */
export const KEY = 'API key';

const keyOf = (provider: string, name: string, saved: SavedSecret): string =>
  canonicalJson([provider, name, saved]);

export interface SecretChange {
  address: string;
  storage: KeyStorage;
  /** Undefined removes one. */
  values: Record<string, string | undefined>;
}

/** account.json: the default provider's address, and every provider's secrets, each tied to the address it was saved for. */
export class Account {
  /** With the provider whose secrets or address changed. */
  readonly changed = new Emitter<string>();
  readonly file: JsonFile<z.infer<typeof accountFile>>;
  /** The secrets that have been typed or decrypted since launch, by `keyOf`. */
  readonly #opened = new Map<string, string>();

  constructor(
    home: string,
    private readonly keychain: Keychain,
  ) {
    this.file = JsonFile.ownedByApp(join(home, 'account.json'), accountFile);
  }

  get address(): string | undefined {
    return this.file.value.address;
  }

  /** Where a key is kept, and for which address. It does not open the keychain, which can raise a prompt. */
  describeKey(provider: string): { address: string; storage: KeyStorage | 'forgotten' } | undefined {
    const saved = this.#secretsOf(provider).get(KEY);
    const isForgotten = saved?.storage === 'memory' && !this.#opened.has(keyOf(provider, KEY, saved));
    return saved && { address: saved.address, storage: isForgotten ? 'forgotten' : saved.storage };
  }

  /** Undefined unless it was saved for this very address. */
  secret(provider: string, name: string, address: string): string | undefined {
    const saved = this.#secretsOf(provider).get(name);
    if (saved?.address !== address) return undefined;
    const key = keyOf(provider, name, saved);
    if (saved.storage === 'memory' || this.#opened.has(key)) return this.#opened.get(key);
    const secret = unseal(this.keychain, saved);
    if (secret === undefined)
      throw new Problem(
        `The saved ${name} could not be decrypted. Unlock your keyring, or enter it again.`,
        'settings',
      );
    this.#opened.set(key, secret);
    return secret;
  }

  save(provider: string, { address, storage, values }: SecretChange): void {
    this.#change(provider, { address }, (own) => {
      for (const [name, value] of Object.entries(values)) {
        own.delete(name);
        if (value === undefined) continue;
        const saved = {
          address,
          ...(storage === 'memory' ? { storage } : seal(this.keychain, value, storage)),
        };
        own.set(name, saved);
        this.#opened.set(keyOf(provider, name, saved), value);
      }
    });
  }

  removeKey(provider: string): void {
    this.#change(provider, {}, (own) => own.delete(KEY));
  }

  remove(provider: string): void {
    this.#change(provider, { address: undefined }, (own) => own.clear());
  }

  #secretsOf(provider: string): Map<string, SavedSecret> {
    return new Map(Object.entries(this.file.value.secrets[provider] ?? {}));
  }

  #change(
    provider: string,
    ifDefault: { address?: string },
    edit: (own: Map<string, SavedSecret>) => unknown,
  ): void {
    // Throws, before anything has changed, if the file is damaged.
    this.file.current();
    const own = this.#secretsOf(provider);
    edit(own);
    const secrets = {
      ...this.file.value.secrets,
      [provider]: own.size > 0 ? Object.fromEntries(own) : undefined,
    };
    this.file.replace({ address: this.address, ...(provider === DEFAULT_PROVIDER && ifDefault), secrets });
    this.changed.emit(provider);
  }
}
