import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { z } from 'zod';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { tryParseJson } from '#shared/json/json';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import type { KeyStorage } from '#shared/settings/settings';
import { type Keychain, seal, sealedSecret, unseal } from '../../store/secrets/keychain';

/** A secret that is held in memory leaves only this mark, so that the next launch knows to ask for it. */
const heldInMemory = z.object({ storage: z.literal('memory') });
const savedSecret = z.union([sealedSecret, heldInMemory]).and(z.object({ address: z.string() }));
type SavedSecret = z.infer<typeof savedSecret>;

const accountFile = z.object({
  address: z.string().optional(),
  /** The default provider's key, where the first release kept it. */
  key: savedSecret.optional(),
  /** By provider, and then by `KEY` or the name of a header. */
  secrets: z.record(z.string(), z.record(z.string(), savedSecret)).default({}),
});

/** It cannot be taken for a header, whose name has no space. */
export const KEY = 'API key';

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
  address?: string;
  readonly #path: string;
  readonly #secrets = new Map<string, Map<string, SavedSecret>>();
  readonly #opened = new WeakMap<SavedSecret, string>();

  constructor(
    home: string,
    private readonly keychain: Keychain,
  ) {
    this.#path = join(home, 'account.json');
    if (!statSync(this.#path, { throwIfNoEntry: false })) return;
    const {
      address,
      key,
      secrets = {},
    } = accountFile.safeParse(tryParseJson(readFileSync(this.#path, 'utf8'))).data ?? {};
    this.address = address;
    for (const [provider, own] of Object.entries({
      ...(key && { [DEFAULT_PROVIDER]: { [KEY]: key } }),
      ...secrets,
    }))
      this.#secrets.set(provider, new Map(Object.entries(own)));
  }

  /** Where a key is kept, and for which address. It does not open the keychain, which can raise a prompt. */
  describeKey(provider: string): { address: string; storage: KeyStorage | 'forgotten' } | undefined {
    const saved = this.#secrets.get(provider)?.get(KEY);
    const isForgotten = saved?.storage === 'memory' && !this.#opened.has(saved);
    return saved && { address: saved.address, storage: isForgotten ? 'forgotten' : saved.storage };
  }

  /** Undefined unless it was saved for this very address. */
  secret(provider: string, name: string, address: string): string | undefined {
    const saved = this.#secrets.get(provider)?.get(name);
    if (saved?.address !== address) return undefined;
    if (saved.storage === 'memory' || this.#opened.has(saved)) return this.#opened.get(saved);
    const secret = unseal(this.keychain, saved);
    if (secret === undefined)
      throw new Problem(
        `The saved ${name} could not be decrypted. Unlock your keyring, or enter it again.`,
        'settings',
      );
    this.#opened.set(saved, secret);
    return secret;
  }

  save(provider: string, { address, storage, values }: SecretChange): void {
    const own = new Map(this.#secrets.get(provider));
    for (const [name, value] of Object.entries(values)) {
      own.delete(name);
      if (value === undefined) continue;
      const saved = {
        address,
        ...(storage === 'memory' ? { storage } : seal(this.keychain, value, storage)),
      };
      own.set(name, saved);
      this.#opened.set(saved, value);
    }
    this.#secrets.set(provider, own);
    if (provider === DEFAULT_PROVIDER) this.address = address;
    this.#write(provider);
  }

  removeKey(provider: string): void {
    this.#secrets.get(provider)?.delete(KEY);
    this.#write(provider);
  }

  remove(provider: string): void {
    this.#secrets.delete(provider);
    if (provider === DEFAULT_PROVIDER) this.address = undefined;
    this.#write(provider);
  }

  #write(provider: string): void {
    const secrets = [...this.#secrets].flatMap(([name, own]) =>
      own.size > 0 ? [[name, Object.fromEntries(own)] as const] : [],
    );
    if (this.address === undefined && secrets.length === 0) rmSync(this.#path, { force: true });
    else
      writeFileSync(
        this.#path,
        JSON.stringify({ address: this.address, secrets: Object.fromEntries(secrets) }),
        { mode: 0o600 },
      );
    this.changed.emit(provider);
  }
}
