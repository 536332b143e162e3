import type Anthropic from '@anthropic-ai/sdk';
import { asArray, asNumber, asObject, asString, asStrings } from '#shared/json/json';
import type { Endpoint } from '../providers/providers';
import type { ModelFacts } from '../traits';
import { connect, type Network, QUICK } from './client';

/** What Ollama gives a model on a machine with under 24 GiB of video memory. The real figure is known once it is loaded. */
const USUAL_WINDOW = 4_096;

export async function isOllama(client: Anthropic): Promise<boolean> {
  return typeof asObject(await client.get('/api/version', QUICK).catch(() => undefined)).version === 'string';
}

/** Undefined for a model that cannot chat. */
async function describe(client: Anthropic, model: string): Promise<ModelFacts | undefined> {
  const shown = asObject(
    await client.post('/api/show', { ...QUICK, body: { model } }).catch(() => undefined),
  );
  const can = (what: string): boolean | undefined =>
    'capabilities' in shown ? asStrings(shown.capabilities).includes(what) : undefined;
  if (can('completion') === false) return undefined;
  const [, trained] =
    Object.entries(asObject(shown.model_info)).find(([name]) => name.endsWith('.context_length')) ?? [];
  const configured = /^num_ctx\s+(\d+)/m.exec(asString(shown.parameters) ?? '')?.[1];
  // A model that Ollama passes on to its cloud has its whole window.
  const given = 'remote_host' in shown ? undefined : Number(configured ?? USUAL_WINDOW);
  const limits = [asNumber(trained), given].filter((limit) => limit !== undefined);
  return {
    isLocal: true,
    name: model.replace(/:latest$/, ''),
    window: limits.length > 0 ? Math.min(...limits) : undefined,
    windowAdvice: 'Raise the context length in Ollama’s settings, or with OLLAMA_CONTEXT_LENGTH.',
    tools: can('tools'),
    images: can('vision'),
    pdfs: false,
  };
}

export async function describeOllamaModels(
  client: Anthropic,
  ids: string[],
): Promise<Map<string, ModelFacts>> {
  const described = await Promise.all(ids.map(async (id) => [id, await describe(client, id)] as const));
  return new Map(described.flatMap(([id, facts]) => (facts ? [[id, facts]] : [])));
}

/** Loads the model, as its first request would, and gives the window that Ollama chose for it. */
export async function loadedWindow(
  endpoint: Endpoint,
  model: string,
  network: Network,
  signal: AbortSignal,
): Promise<number | undefined> {
  const client = connect(endpoint, network);
  await client.post('/api/generate', { body: { model, stream: false }, signal });
  const loaded = asArray(asObject(await client.get('/api/ps', { ...QUICK, signal })).models).map(asObject);
  return (
    asNumber(loaded.find(({ name }) => name === model || name === `${model}:latest`)?.context_length) ||
    undefined
  );
}
