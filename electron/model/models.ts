import type { ReplyUsage } from '#shared/model/spending';
import { Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { sameJson } from '#shared/json/json';
import type { ModelList } from '#shared/model/providers';
import { unlessStopped } from '#shared/base/waiting';
import { saveIfPossible } from '../store/sqlite/faults';
import type { Remembered } from '../store/remembered';
import type { Network } from './api/client';
import type { Listing } from './api/listing';
import type { StreamedReply } from './api/reply';
import type { MessagesRequest } from './api/stream';
import { readClaudeId } from './claude-id';
import { NO_CONFIG, type Providers } from './providers/providers';
import { DEFAULT_MODEL, type ModelFacts, type ModelTraits, traitsOf } from './traits';

/** What is known of one provider's list. A failure, or a load that is under way, leaves the last listing in place. */
interface Known {
  listing?: Listing;
  failure?: string;
  loading?: Promise<void>;
}

/** The newest Opus that an organisation which keeps no data may use. */
const FALLBACK_MODEL = 'claude-opus-5-5';

const PULL_ADVICE =
  'Ollama has no model that can chat yet. Run “ollama pull qwen3” in a terminal, or pull any other.';

/** An id that names no version of Claude is whatever last answered to it, since a router's choice can change. */
function revealsAlias({ id, claude }: ModelTraits, answered = id): boolean {
  return answered !== id && !readClaudeId(id)?.version && readClaudeId(answered)?.id !== claude?.id;
}

/** Every provider's models, what each accepts, and replies from them. The SDK is loaded on first use, to keep launch quick. */
export class Models {
  readonly changed = new Emitter();
  /** What each report of usage adds, as soon as it comes, so that neither a failure nor an exit can lose it. */
  readonly used = new Emitter<{ model: ModelTraits; usage: ReplyUsage; chatId?: string }>();
  readonly #known = new Map<string, Known>();

  /** `learned` holds what endpoints have shown by their answers, by address and model. */
  constructor(
    readonly providers: Providers,
    private readonly learned: Remembered<ModelFacts>,
    private readonly network: Network,
  ) {
    providers.changed.on((name) => {
      if (this.#known.delete(name) && providers.find(name)) void this.load(name);
      this.changed.emit();
    });
  }

  list(provider: string): ModelList {
    const { listing, failure, loading } = this.#known.get(provider) ?? {};
    const models = this.#ids(provider).map((id) => {
      const { name, window, windowIsGuess } = this.traits(provider, id);
      return { id, name, window: windowIsGuess ? undefined : window };
    });
    if (loading || (!listing && !failure)) return { state: 'loading', models };
    if (failure) return { state: 'failed', reason: failure, models };
    return {
      state: 'ready',
      models,
      advice: this.#advice(provider),
      isMissing: listing?.dialect !== 'ollama' && listing?.models.size === 0,
    };
  }

  /** Whether the provider is known to have any model. */
  offers(provider: string): boolean {
    return this.#ids(provider).length > 0;
  }

  /** The wanted model, unless this provider plainly cannot have it: then, or with none wanted, the provider's own default. */
  choose(provider: string, wanted?: string): ModelTraits {
    const ids = this.#ids(provider);
    if (wanted && !this.#isForeign(provider, wanted, ids)) return this.traits(provider, wanted);
    const usual = ids.find((id) => readClaudeId(id)?.id === DEFAULT_MODEL);
    const model = usual && this.traits(provider, usual);
    if (model) return (model.isBarred && this.alternativeTo(model)) || model;
    const preferred =
      ids.find((id) => this.traits(provider, id).claude) ??
      ids.find((id) => this.traits(provider, id).takesTools);
    const fallback = this.#known.get(provider)?.listing?.dialect === 'ollama' ? 'No model' : DEFAULT_MODEL;
    return this.traits(provider, preferred ?? ids[0] ?? fallback);
  }

  /** What to try where a Claude has been refused, or has declined: the one before it in its family, or else another. */
  alternativeTo({ provider, id, claude }: ModelTraits): ModelTraits | undefined {
    if (!claude) return undefined;
    const ids = this.#ids(provider);
    // The clouds have no list, and write each id in the same way.
    if (this.#known.get(provider)?.listing?.dialect === 'none')
      ids.push(id.replace(claude.id, FALLBACK_MODEL));
    const others = ids
      .map((other) => this.traits(provider, other))
      .filter((other) => other.claude && other.claude.id !== claude.id && !other.isBarred);
    const isEarlier = ({ claude: other }: ModelTraits): boolean => (other?.version ?? 0) < claude.version;
    const earlier = others.filter(isEarlier);
    return earlier.find((other) => other.claude?.family === claude.family) ?? earlier[0] ?? others[0];
  }

  traits(provider: string, id: string): ModelTraits {
    const config = this.providers.find(provider) ?? { ...NO_CONFIG, name: provider, destination: '' };
    const listed = this.#known.get(provider)?.listing?.models;
    const answers = {
      ...(listed?.get(id) ?? listed?.get(`${id}:latest`)),
      ...this.learned.get(this.#key(provider, id)),
    };
    return traitsOf(config, id, answers);
  }

  loadOnce(provider: string): void {
    if (!this.#known.has(provider)) void this.load(provider);
  }

  /** Settles once the list has been tried. One that failed or was empty is tried again. */
  load(provider: string, afresh = false): Promise<void> {
    const known = this.#known.get(provider) ?? {};
    this.#known.set(provider, known);
    const isGood =
      known.listing && !known.failure && (known.listing.models.size > 0 || known.listing.dialect === 'none');
    if (known.loading || (isGood && !afresh)) return known.loading ?? Promise.resolve();
    known.loading = this.#fetchList(provider)
      .then(
        (listing) => void Object.assign(known, { listing, failure: undefined }),
        (error: unknown) => void (known.failure = messageOf(error)),
      )
      .finally(() => {
        known.loading = undefined;
        this.changed.emit();
      });
    this.changed.emit();
    return known.loading;
  }

  /** Finds out what a request depends on: the list, and for Ollama the window, which takes loading the model. */
  async prepare(current: () => ModelTraits, signal: AbortSignal, onLoadingModel?: () => void): Promise<void> {
    this.providers.refuseIfUnknown();
    const { provider } = current();
    const isOllama = (): boolean => this.#known.get(provider)?.listing?.dialect === 'ollama';
    await unlessStopped(this.load(provider), signal);
    if (!isOllama() || this.#advice(provider)) return;
    onLoadingModel?.();
    const model = current();
    const { loadedWindow } = await import('./api/ollama');
    // If it cannot be loaded, the request itself says why.
    const window = await loadedWindow(
      this.providers.endpoint(provider),
      model.id,
      this.network,
      signal,
    ).catch(() => undefined);
    signal.throwIfAborted();
    if (window) this.learn(model, { window });
  }

  /** False if a request would be no different from one made for `model`, as when the person's override says otherwise. */
  learn(model: ModelTraits, facts: ModelFacts): boolean {
    const { provider, id } = model;
    const key = this.#key(provider, id);
    const before = this.traits(provider, id);
    const all = { ...this.learned.get(key), ...facts };
    if (!sameJson(all, this.learned.get(key))) saveIfPossible(() => this.learned.set(key, all));
    const after = this.traits(provider, id);
    if (!sameJson(before, after)) this.changed.emit();
    // Another chat may have learned the same while this one's request was on its way.
    return !sameJson(model, after);
  }

  forgetLessons(): void {
    for (const [key] of this.learned.entries()) this.learned.delete(key);
    this.changed.emit();
  }

  async stream(
    reply: StreamedReply,
    model: ModelTraits,
    request: MessagesRequest,
    { signal, chatId }: { signal: AbortSignal; chatId?: string },
  ): Promise<void> {
    const endpoint = this.providers.endpoint(model.provider);
    const advice = this.#advice(model.provider);
    if (advice === PULL_ADVICE) throw new Problem(advice);
    const { streamInto } = await import('./api/stream');
    reply.reported.on((usage) => {
      if (revealsAlias(model, reply.model)) this.learn(model, { sameAs: reply.model });
      this.used.emit({ model: this.traits(model.provider, model.id), usage, chatId });
    });
    await streamInto(reply, request, { endpoint, network: this.network, signal });
  }

  async #fetchList(provider: string): Promise<Listing> {
    const endpoint = this.providers.endpoint(provider);
    const { listModels } = await import('./api/listing');
    return listModels(endpoint, this.network);
  }

  /** Those that the provider lists, and then those that the person named. */
  #ids(provider: string): string[] {
    const listed = this.#known.get(provider)?.listing?.models ?? new Map<string, ModelFacts>();
    const named = Object.keys(this.providers.find(provider)?.models ?? {});
    return [...listed.keys(), ...named.filter((id) => !listed.has(id))];
  }

  #advice(provider: string): string | undefined {
    if (this.#ids(provider).length > 0) return undefined;
    const dialect = this.#known.get(provider)?.listing?.dialect;
    return dialect === 'ollama'
      ? PULL_ADVICE
      : dialect && 'This provider does not list its models, so it needs a model’s id.';
  }

  /** Lists leave out aliases, so an unlisted id is given up only if Anthropic would not write it so, or a local server lacks it. */
  #isForeign(provider: string, id: string, ids: string[]): boolean {
    const { dialect, models } = this.#known.get(provider)?.listing ?? {};
    if (!models || ids.includes(id) || ids.includes(`${id}:latest`)) return false;
    if (dialect === 'ollama' || [...models.values()].some(({ isLocal }) => isLocal)) return true;
    const isAnthropics = (one: string): boolean => one.startsWith('claude-');
    return dialect === 'anthropic' && !isAnthropics(id) && [...models.keys()].every(isAnthropics);
  }

  #key(provider: string, id: string): string {
    return JSON.stringify([this.providers.find(provider)?.destination, id]);
  }
}
