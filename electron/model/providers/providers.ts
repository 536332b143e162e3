import { Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { sameJson } from '#shared/json/json';
import { ANTHROPIC_ADDRESS, DEFAULT_PROVIDER, type ProviderState } from '#shared/model/providers';
import { type ProviderConfig, providerConfig } from '../../store/settings/provider-schema';
import type { Settings } from '../../store/settings/settings';
import { type Account, KEY } from './account';
import { checkHeader, cleanAddress, cleanKey } from './typed';

export interface Provider
  extends ProviderConfig, Pick<ProviderState, 'name' | 'label' | 'key' | 'needsKey' | 'problem'> {
  /** What its secrets are tied to: its address, or for a cloud that is reached at its own address, its type. */
  destination: string;
}

/** A provider with its secrets filled in, for one request. */
export interface Endpoint extends Omit<Provider, 'key'> {
  key?: string;
}

export const NO_CONFIG = providerConfig.parse({});

/** Throws if the address is not one. Foundry's package reads its own, which may be just a resource's name. */
export function destinationOf({ type, address }: Pick<ProviderConfig, 'type' | 'address'>): string {
  if (type === 'anthropic') return cleanAddress(address ?? '');
  return address || type;
}

export function labelOf(name: string, destination: string): string {
  if (name !== DEFAULT_PROVIDER) return name;
  return destination === ANTHROPIC_ADDRESS ? 'Anthropic' : (URL.parse(destination)?.host ?? destination);
}

/** The ways to reach a model: those in settings.json, and the default one from account.json and the environment. */
export class Providers {
  /** With each provider that has been added, changed or removed. */
  readonly changed = new Emitter<string>();
  #byName = new Map<string, Provider>();

  constructor(
    private readonly account: Account,
    private readonly settings: Settings,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.#read();
    settings.changed.on(() => this.#read());
    account.file.changed.on(() => this.#read());
    account.changed.on((name) => this.#read(name));
  }

  /** A default provider that nobody has set up is left out, once there is another. */
  get all(): Provider[] {
    const all = [...this.#byName.values()];
    const isUnused = ({ name, needsKey, key, problem }: Provider): boolean =>
      name === DEFAULT_PROVIDER && needsKey && key === 'none' && !problem;
    return all.length > 1 ? all.filter((provider) => !isUnused(provider)) : all;
  }

  get addressVariable(): string | undefined {
    return this.#variable('ANTHROPIC_BASE_URL');
  }

  find(name: string): Provider | undefined {
    return this.#byName.get(name);
  }

  /** These two files say where a chat goes. While either is unknown, any provider could be the wrong one. */
  refuseIfUnknown(): void {
    for (const file of [this.settings, this.account.file]) {
      if (file.isUnknown) file.reload();
      if (file.isUnknown)
        throw new Problem(`Nothing is sent until this file is fixed. ${file.problem ?? ''}`, 'settings');
    }
  }

  /** Throws, saying what is missing, unless a request can be made. */
  endpoint(name: string): Endpoint {
    this.refuseIfUnknown();
    const provider = this.find(name);
    if (!provider)
      throw new Problem(
        `This chat’s provider, ${name}, has been removed or never existed. Choose another model, or add it.`,
        'settings',
      );
    if (provider.needsKey)
      throw new Problem(
        provider.key === 'forgotten'
          ? `${provider.label} needs its API key again. It was kept only until Trefoil closed.`
          : `Add an API key for ${provider.label}, or another provider, to chat.`,
        'settings',
      );
    return this.withSecrets({ ...provider, destination: destinationOf(provider) });
  }

  /** `typed` holds secrets that have not been saved yet. */
  withSecrets(provider: Omit<Provider, 'key'>, typed: Record<string, string | undefined> = {}): Endpoint {
    const { name, label, destination } = provider;
    const secret = (what: string): string | undefined =>
      typed[what] ?? this.account.secret(name, what, destination);
    const fill = (header: string, value: string): string =>
      value.replace(/\$\{(input:|env:)?([^}]+)\}/g, (_reference, kind: string | undefined, what: string) => {
        const found = kind === 'input:' ? secret(what) : this.env[what];
        if (found !== undefined) return found;
        const remedy =
          kind === 'input:' ? 'its value again. Enter it in Settings' : `${what}, which is not set`;
        throw new Problem(`The header ${header} of ${label} needs ${remedy}.`, 'settings');
      });
    const headers = Object.entries(provider.headers).map(
      ([header, value]) => [header, fill(header, value)] as const,
    );
    for (const header of headers) checkHeader(...header);
    const fromEnvironment = name === DEFAULT_PROVIDER ? this.#variable('ANTHROPIC_API_KEY') : undefined;
    return {
      ...provider,
      headers: Object.fromEntries(headers),
      key: fromEnvironment ? cleanKey(fromEnvironment) : secret(KEY),
    };
  }

  #read(withNewSecrets?: string): void {
    const before = this.#byName;
    const { [DEFAULT_PROVIDER]: own = NO_CONFIG, ...named } = this.settings.value.providers;
    const address = this.addressVariable ?? this.account.address ?? own.address;
    const configs = Object.entries({
      [DEFAULT_PROVIDER]: { ...own, type: 'anthropic' as const, address },
      ...named,
    });
    this.#byName = new Map(configs.map(([name, config]) => [name, this.#describe(name, config)]));
    for (const name of new Set([...before.keys(), ...this.#byName.keys()]))
      if (name === withNewSecrets || !sameJson(before.get(name), this.find(name))) this.changed.emit(name);
  }

  #describe(name: string, config: ProviderConfig): Provider {
    let destination = config.address ?? '';
    let problem: string | undefined;
    try {
      destination = destinationOf(config);
    } catch (error) {
      problem = messageOf(error);
    }
    const isDefault = name === DEFAULT_PROVIDER;
    const saved = this.account.describeKey(name);
    let key: Provider['key'] = saved?.address === destination ? saved.storage : 'none';
    if (isDefault && this.#variable('ANTHROPIC_API_KEY')) key = 'environment';
    if (key === 'none' && saved && saved.storage !== 'forgotten')
      problem ??= `The saved key belongs to ${saved.address}, so it is not sent here.`;
    // An address that only ANTHROPIC_BASE_URL names has not been confirmed to work without a key.
    const isUnconfirmed =
      isDefault && this.addressVariable !== undefined && this.account.address !== destination;
    const hasOwnHeaders = Object.keys(config.headers).length > 0;
    const needsKey =
      key === 'forgotten' ||
      (key === 'none' && !hasOwnHeaders && (destination === ANTHROPIC_ADDRESS || isUnconfirmed));
    return {
      ...config,
      name,
      label: config.title || labelOf(name, destination),
      destination,
      key,
      needsKey,
      problem,
    };
  }

  #variable(name: string): string | undefined {
    return this.env[name]?.trim() || undefined;
  }
}
