import { join } from 'node:path';
import { z } from 'zod';
import type { KeyStorage, WithoutKeyring } from '#shared/settings/settings';
import { JsonFile } from '../settings/json-file';
import { type Keychain, seal, sealedSecret, unseal } from './keychain';

const vaultFile = z.object({
  withoutKeyring: z.enum(['memory', 'plain']).default('memory'),
  secrets: z.record(z.string(), sealedSecret).default({}),
});
type VaultFile = z.infer<typeof vaultFile>;

/** Servers' secrets and sign-ins, sealed by the keychain. Where there is none, the person chooses how they are kept. */
export class Vault {
  readonly file: JsonFile<VaultFile>;
  readonly #open = new Map<string, string>();

  constructor(
    home: string,
    private readonly keychain: Keychain,
  ) {
    this.file = JsonFile.ownedByApp(join(home, 'secrets.json'), vaultFile);
  }

  get storage(): KeyStorage {
    return this.keychain.isAvailable() ? 'keychain' : this.file.value.withoutKeyring;
  }

  get(key: string): string | undefined {
    const sealed = this.file.value.secrets[key];
    const secret = this.#open.get(key) ?? (sealed && unseal(this.keychain, sealed));
    if (secret !== undefined) this.#open.set(key, secret);
    return secret;
  }

  set(key: string, secret: string): void {
    this.setAll([[key, secret]]);
  }

  /** In one write. */
  setAll(secrets: [key: string, secret: string][]): void {
    for (const [key, secret] of secrets) this.#open.set(key, secret);
    const sealed = secrets.flatMap(([key, secret]) => {
      // One that was saved stays saved, or a renewed sign-in would be stale after a restart.
      const storage =
        this.storage === 'memory' && this.file.value.secrets[key]?.storage === 'plain'
          ? 'plain'
          : this.storage;
      return storage === 'memory' ? [] : [[key, seal(this.keychain, secret, storage)] as const];
    });
    if (sealed.length > 0) this.#change((file) => Object.assign(file.secrets, Object.fromEntries(sealed)));
  }

  copyAll(from: string, to: string): void {
    const moved = <Value>(all: Iterable<[string, Value]>): [string, Value][] =>
      [...all].flatMap(([key, value]) =>
        key.startsWith(from) ? [[to + key.slice(from.length), value]] : [],
      );
    for (const [key, secret] of moved(this.#open)) this.#open.set(key, secret);
    const sealed = moved(Object.entries(this.file.value.secrets));
    if (sealed.length > 0) this.#change((file) => Object.assign(file.secrets, Object.fromEntries(sealed)));
  }

  /** Deletes these, and gives those that could be read. */
  takeAll(prefix: string): string[] {
    const keys = new Set([...this.#open.keys(), ...Object.keys(this.file.value.secrets)]);
    const secrets = [...keys].filter((key) => key.startsWith(prefix)).flatMap((key) => this.get(key) ?? []);
    this.deleteAll(prefix);
    return secrets;
  }

  deleteAll(prefix: string): void {
    for (const key of this.#open.keys()) if (key.startsWith(prefix)) this.#open.delete(key);
    this.#keepOnly(([key]) => !key.startsWith(prefix));
  }

  /** Sets how secrets are kept from now on when there is no keyring. None that has been saved is erased. */
  keepWithoutKeyring(choice: WithoutKeyring): void {
    this.#change((file) => (file.withoutKeyring = choice));
    this.setAll([...this.#open]);
  }

  #keepOnly(wanted: (secret: [string, VaultFile['secrets'][string]]) => boolean): void {
    const all = Object.entries(this.file.value.secrets);
    if (!all.every(wanted)) this.#change((file) => (file.secrets = Object.fromEntries(all.filter(wanted))));
  }

  #change(edit: (file: VaultFile) => unknown): void {
    this.file.reload();
    const edited = structuredClone(this.file.value);
    edit(edited);
    this.file.replace(edited);
  }
}
