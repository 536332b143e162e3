import { Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import {
  ANTHROPIC_ADDRESS,
  BLANK_PROVIDER,
  DEFAULT_PROVIDER,
  type ProviderFields,
  type ProviderForm,
  SECRET_HEADER,
  TYPE_WORDS,
} from '#shared/model/providers';
import type { ProviderConfig } from '../../store/settings/provider-schema';
import type { Settings } from '../../store/settings/settings';
import type { Network } from '../api/client';
import { type Account, KEY } from './account';
import { destinationOf, labelOf, NO_CONFIG, type Provider, type Providers } from './providers';
import { checkHeader, cleanKey, ollamaAddress, parseHeaders, parseModelIds, unwrap } from './typed';

const NAME_CHARS = 60;

export function fieldsOf(provider: Provider): ProviderFields {
  const { type, auth, workspace = '', region = '', project = '', profile = '', destination } = provider;
  return {
    type,
    title: provider.title ?? '',
    auth,
    workspace,
    region,
    project,
    profile,
    address: destination === ANTHROPIC_ADDRESS || destination === type ? '' : destination,
    headers: Object.entries(provider.headers)
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
    models: Object.keys(provider.models).join(', '),
  };
}

/** The config for settings.json, with `${input:Name}` for each secret header, and the secrets by name. */
function readForm(
  form: ProviderForm,
  before = NO_CONFIG,
): { config: ProviderConfig; secrets: Record<string, string | undefined> } {
  const set = (text: string): string | undefined => unwrap(text) || text.trim() || undefined;
  const key = cleanKey(form.key);
  const secrets: Record<string, string | undefined> = key ? { [KEY]: key } : {};
  const headers = parseHeaders(form.headers);
  for (const name of Object.keys(before.headers))
    if (headers[name] !== before.headers[name]) secrets[name] = undefined;
  for (const [name, value] of Object.entries(headers)) {
    if (!SECRET_HEADER.test(name) || value.includes('${')) continue;
    secrets[name] = value;
    headers[name] = `\${input:${name}}`;
  }
  checkHeader('anthropic-workspace-id', unwrap(form.workspace));
  const ids = parseModelIds(form.models, Object.keys(before.models));
  const config = {
    type: form.type,
    address: set(form.address),
    headers,
    auth: form.auth,
    workspace: set(form.workspace),
    region: set(form.region),
    project: set(form.project),
    profile: set(form.profile),
    models: Object.fromEntries(ids.map((id) => [id, before.models[id] ?? {}])),
  };
  return { config, secrets };
}

/** Adds, changes and removes providers, for the forms. */
export class ProviderEditor {
  constructor(
    private readonly providers: Providers,
    private readonly account: Account,
    private readonly settings: Settings,
    private readonly network: Network,
  ) {}

  async save(form: ProviderForm, check: boolean): Promise<'saved' | 'needs-workspace'> {
    this.#refuseIfBroken();
    const before = form.isNew ? undefined : this.providers.find(form.name);
    const { config, secrets } = readForm(form, before);
    const title = this.#checkedName(before ? form.title : form.name, before?.name);
    const name = before?.name ?? this.#nameFor(title, config);
    config.title = title === name ? undefined : title;
    if (name === DEFAULT_PROVIDER) config.address = this.providers.addressVariable ?? config.address;
    const destination = destinationOf(config);
    const draft = {
      ...config,
      name,
      destination,
      label: title ?? labelOf(name, destination),
      needsKey: false,
    };
    const endpoint = this.providers.withSecrets(draft, secrets);
    if (!endpoint.key && destination === ANTHROPIC_ADDRESS && Object.keys(config.headers).length === 0)
      throw new Problem('Enter an API key.');
    if (check) {
      const { checkEndpoint } = await import('../api/check');
      if ((await checkEndpoint(endpoint, this.network)) === 'needs-workspace') return 'needs-workspace';
    }

    const address =
      name === DEFAULT_PROVIDER || [ANTHROPIC_ADDRESS, config.type].includes(destination)
        ? undefined
        : destination;
    const usual = this.#usableDefault();
    this.#write(name, { ...config, address });
    // With no key to use, the mark of a forgotten one goes too, or Trefoil would keep asking for it.
    const forgotten = !endpoint.key && before?.key === 'forgotten' ? { [KEY]: undefined } : {};
    this.account.save(name, {
      address: destination,
      storage: form.storage,
      values: { ...secrets, ...forgotten },
    });
    const isCurrent = (this.settings.value.provider ?? DEFAULT_PROVIDER) === name;
    if ((form.isNew && !usual) || (isCurrent && before && before.destination !== destination))
      this.setDefault(name);
    // With none named, the default is the first provider, and the new one may have taken that place.
    else if (usual && usual !== this.#usableDefault()) this.setDefault(usual, this.settings.value.model);
    return 'saved';
  }

  async addOllama(): Promise<void> {
    const address = ollamaAddress((await this.network.env()).OLLAMA_HOST);
    const existing = this.providers.all.find(({ destination }) => destination === address);
    if (existing && this.#usableDefault())
      throw new Problem(`Ollama has been added already, as ${existing.label}.`);
    if (existing) {
      this.setDefault(existing.name);
      return;
    }
    const form = {
      ...BLANK_PROVIDER,
      address,
      name: this.#unused('Ollama'),
      isNew: true,
      key: '',
      storage: 'memory' as const,
    };
    await this.save(form, true).catch((error: unknown) => {
      if (!(error instanceof Problem) || !error.message.startsWith('Could not reach')) throw error;
      throw new Problem(
        `Ollama is not running at ${address}. Start it, or install it from ollama.com, and try again.`,
      );
    });
  }

  /** An id that the person typed joins the provider's list. */
  addModel(name: string, id: string): void {
    this.settings.set(['providers', name, 'models', id], {});
  }

  remove(name: string): void {
    this.#refuseIfBroken();
    if (name in this.settings.value.providers) this.settings.set(['providers', name], undefined);
    this.account.remove(name);
    if ((this.settings.value.provider ?? DEFAULT_PROVIDER) === name) this.setDefault(DEFAULT_PROVIDER);
  }

  /** A change takes both files, and must not be made to only one. */
  #refuseIfBroken(): void {
    this.settings.current();
    this.account.file.current();
  }

  #usableDefault(): string | undefined {
    const named = this.settings.value.provider;
    const provider = named ? this.providers.find(named) : this.providers.all[0];
    return provider?.needsKey ? undefined : provider?.name;
  }

  /** With no model, new chats start with this provider's own default one. */
  setDefault(name: string, model?: string): void {
    const provider = name === DEFAULT_PROVIDER ? undefined : name;
    const { value } = this.settings;
    if (value.provider === provider && value.model === model) return;
    this.settings.setAll([
      { path: ['provider'], value: provider },
      { path: ['model'], value: model },
    ]);
  }

  /** Key by key, and only what differs from both the file and the defaults, so that comments stay and the file stays short. */
  #write(name: string, config: ProviderConfig): void {
    const before = this.settings.value.providers[name];
    const changes = Object.entries(config).flatMap(([key, value]) => {
      const isSame = (other: object): boolean =>
        JSON.stringify(asObject(other)[key]) === JSON.stringify(value);
      return isSame(before ?? NO_CONFIG)
        ? []
        : [{ path: ['providers', name, key], value: isSame(NO_CONFIG) ? undefined : value }];
    });
    const created = before || name === DEFAULT_PROVIDER ? [] : [{ path: ['providers', name], value: {} }];
    if (created.length + changes.length > 0) this.settings.setAll([...created, ...changes]);
  }

  /** `own` is the provider that is being renamed. */
  #checkedName(typed: string, own?: string): string | undefined {
    const name = typed.toWellFormed().replace(/\s+/g, ' ').trim();
    if (name.length > NAME_CHARS) throw new Problem(`A name can be at most ${NAME_CHARS} characters long.`);
    const isTaken = this.#inUse.some(
      (other) => other.name !== own && other.label.toLowerCase() === name.toLowerCase(),
    );
    if (isTaken) throw new Problem(`There is already a provider called ${name}.`);
    return name || undefined;
  }

  /** The name that chats, keys and costs go by. It never changes. */
  #nameFor(title: string | undefined, config: ProviderConfig): string {
    if (title) return this.#unused(title);
    if (config.type !== 'anthropic') return this.#unused(TYPE_WORDS[config.type]);
    const current = this.providers.find(DEFAULT_PROVIDER);
    const isVacant = current?.needsKey === true && current.key === 'none' && !this.providers.addressVariable;
    return isVacant ? DEFAULT_PROVIDER : this.#unused(labelOf(DEFAULT_PROVIDER, destinationOf(config)));
  }

  get #inUse(): Provider[] {
    return this.providers.all.filter(({ name, needsKey }) => !needsKey || name !== DEFAULT_PROVIDER);
  }

  #unused(wanted: string): string {
    const inUse = this.#inUse.flatMap(({ name, label }) => [name, label]);
    const taken = new Set([DEFAULT_PROVIDER, '__proto__', ...inUse].map((name) => name.toLowerCase()));
    let name = wanted;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted} ${number}`;
    return name;
  }
}
