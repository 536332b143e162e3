import type Anthropic from '@anthropic-ai/sdk';
import { asArray, asNumber, asObject, asString, asStrings, type JsonObject } from '#shared/json/json';
import { EFFORTS } from '#shared/settings/settings';
import type { Endpoint } from '../providers/providers';
import type { ModelFacts } from '../traits';
import { ApiError } from './api-error';
import { connect, type Network, QUICK } from './client';
import { explainError } from './explain-error';
import { describeOllamaModels, isOllama } from './ollama';

export interface Listing {
  /** Whose shape the list has. `none` is for an address that has no list. */
  dialect: 'anthropic' | 'openai' | 'ollama' | 'none';
  models: Map<string, ModelFacts>;
}

const MOST_MODELS = 1_000;

const positive = (...values: unknown[]): number | undefined =>
  values.map(asNumber).find((value) => value !== undefined && value > 0);

function supported(capability: unknown): boolean | undefined {
  const { supported: value } = asObject(capability);
  return typeof value === 'boolean' ? value : undefined;
}

const includes = (list: unknown, word: string): boolean | undefined =>
  Array.isArray(list) ? list.includes(word) : undefined;

/** Each fact under the names that Anthropic, OpenRouter, llama.cpp, vLLM and LM Studio give it. */
function factsOf(model: JsonObject): ModelFacts {
  const can = asObject(model.capabilities);
  const inputs = asObject(model.architecture).input_modalities;
  return {
    name: asString(model.display_name) || asString(model.name) || undefined,
    window: positive(
      model.max_input_tokens,
      model.context_length,
      asObject(model.meta).n_ctx,
      model.max_model_len,
      model.max_context_length,
    ),
    maxOutput: positive(
      model.max_tokens,
      model.max_output_tokens,
      asObject(model.top_provider).max_completion_tokens,
    ),
    images: supported(can.image_input) ?? includes(inputs, 'image'),
    // A list of inputs that lacks files is not a no: gateways convert PDFs for some models.
    pdfs: supported(can.pdf_input) ?? (includes(inputs, 'file') || undefined),
    tools: includes(model.supported_parameters, 'tools'),
    hasWeb: supported(asObject(can.server_tools).web_search) ?? supported(can.server_tools),
    thinking: supported(asObject(asObject(can.thinking).types).adaptive),
    efforts:
      'thinking' in can || 'effort' in can
        ? EFFORTS.filter((effort) => supported(asObject(can.effort)[effort]))
        : undefined,
    isLocal: model.owned_by === 'llamacpp' || undefined,
  };
}

function canChat({ id, lifecycle, type, architecture }: JsonObject): boolean {
  const isOtherKind = /(^|[/_.-])(embed|embeddings?|rerank(er)?|whisper|tts)($|[:_.-])/i.test(
    `${String(id)}/${String(type)}`,
  );
  return (
    lifecycle !== 'retired' &&
    !isOtherKind &&
    includes(asObject(architecture).output_modalities, 'text') !== false
  );
}

/** Undefined if what comes back is not a list of models. */
async function fetchPages(client: Anthropic): Promise<JsonObject[] | undefined> {
  const models: JsonObject[] = [];
  for (let after: unknown; ;) {
    const response = await client
      .get('/v1/models', { ...QUICK, query: { limit: 100, after_id: after } })
      .catch((error: unknown) => {
        if (!(error instanceof SyntaxError)) throw error;
      });
    const page = asObject(Array.isArray(response) ? { data: response } : response);
    if (!('data' in page)) return undefined;
    models.push(
      ...asArray(page.data)
        .map(asObject)
        .filter(({ id }) => typeof id === 'string'),
    );
    if (page.has_more !== true || !page.last_id || page.last_id === after || models.length >= MOST_MODELS)
      return models.slice(0, MOST_MODELS);
    after = page.last_id;
  }
}

/** llama.cpp says what its one model can see in /props, and not in its list. */
async function describeLlamaModel(client: Anthropic, facts: ModelFacts): Promise<void> {
  const props = asObject(await client.get('/props', QUICK).catch(() => undefined));
  const { vision } = asObject(props.modalities);
  if (typeof vision === 'boolean') facts.images = vision;
  facts.windowAdvice = 'Start llama-server with a larger --ctx-size.';
  facts.window = positive(asObject(props.default_generation_settings).n_ctx, facts.window);
}

/** The models that can chat, with what the endpoint says of each. The clouds have no list to ask for. */
export async function listModels(endpoint: Endpoint, network: Network): Promise<Listing> {
  const none: Listing = { dialect: 'none', models: new Map() };
  if (endpoint.type !== 'anthropic') return none;
  const client = connect(endpoint, network);
  try {
    const listed = await fetchPages(client);
    if (!listed) return none;
    const models = new Map(listed.filter(canChat).map((model) => [String(model.id), factsOf(model)]));
    if (listed.some((model) => 'display_name' in model && model.object !== 'model'))
      return { dialect: 'anthropic', models };
    const [first, second] = models.values();
    if (first?.isLocal && !second) await describeLlamaModel(client, first);
    // Ollama's list holds nothing but ids.
    if (first?.window !== undefined || !(await isOllama(client))) return { dialect: 'openai', models };
    return {
      dialect: 'ollama',
      models: await describeOllamaModels(client, asStrings(listed.map(({ id }) => id))),
    };
  } catch (error) {
    const explained = explainError(error, endpoint);
    if (explained instanceof ApiError && [404, 405, 501].includes(explained.facts.status ?? 0)) return none;
    throw explained;
  }
}
