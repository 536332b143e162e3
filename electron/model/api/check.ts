import { stringifyJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { asObject, tryParseJson } from '#shared/json/json';
import type { Endpoint } from '../providers/providers';
import { ApiError } from './api-error';
import { connect, type Network, QUICK } from './client';
import { explainError, hostOf } from './explain-error';
import { type Listing, listModels } from './listing';
import { StreamedReply } from './reply';
import { streamInto } from './stream';

/** No endpoint has this model, so asking for it costs nothing, and its refusal shows that the Messages API is there. */
const NO_SUCH_MODEL = 'trefoil-connection-check';
const GREETING = { max_tokens: 1, messages: [{ role: 'user' as const, content: 'Hello' }] };
const CLOUD_CHECK_MS = 30_000;

/** A path such as /v1/models, in a list of those that exist, does not count. */
const isAboutModel = (words: string): boolean =>
  words.includes(NO_SUCH_MODEL) || /(?<!\/)\bmodels?\b/i.test(words);

function notTheApi(endpoint: Endpoint, { dialect }: Listing, isPage: boolean): Problem {
  const host = hostOf(endpoint);
  if (dialect === 'ollama')
    return new Problem(`The Ollama at ${host} is too old to have Anthropic’s Messages API. Update it.`);
  if (dialect === 'openai')
    return new Problem(
      `${host} speaks OpenAI’s API only, and Trefoil needs Anthropic’s Messages API (/v1/messages). Look in its documentation for an Anthropic-compatible address.`,
    );
  return new Problem(
    isPage
      ? `${host} is a web page, not an API. Enter the address that its documentation gives for Anthropic’s Messages API.`
      : `${host} has no Messages API at that address. Check its path, which often ends in /api or /anthropic.`,
  );
}

async function checkAddress(endpoint: Endpoint, network: Network): Promise<void> {
  const listing = await listModels(endpoint, network).catch((error: unknown): Listing => {
    // A key may be allowed to chat but not to list, so any answer short of "who are you?" goes on to the second test.
    if (!(error instanceof ApiError) || [undefined, 401].includes(error.facts.status) || error.needsWorkspace)
      throw error;
    return { dialect: 'none', models: new Map() };
  });
  if (listing.dialect === 'anthropic') return;
  try {
    const body = { ...GREETING, model: NO_SUCH_MODEL };
    const response = await connect(endpoint, network)
      .post('/v1/messages', { ...QUICK, body })
      .asResponse();
    const type = response.headers.get('content-type') ?? '';
    // Some servers answer any path with 200, and put their complaint in the body.
    const answer = asObject(
      type.includes('json') ? tryParseJson(await response.text()) : await response.body?.cancel(),
    );
    const isApi =
      type.includes('event-stream') || 'content' in answer || isAboutModel(stringifyJson(answer.error ?? ''));
    if (!isApi) throw notTheApi(endpoint, listing, type.includes('html'));
  } catch (caught) {
    const error = explainError(caught, endpoint);
    if (!(error instanceof ApiError)) throw error;
    const { status = 0, detail, isPage = false } = error.facts;
    if (!isPage && (status === 401 ? detail.includes(NO_SUCH_MODEL) : isAboutModel(detail))) return;
    if ([404, 405, 501].includes(status) || (isPage && status < 500))
      throw notTheApi(endpoint, listing, isPage);
    // Any other complaint about the request itself still comes from the API.
    if (![400, 422].includes(status) || /header|workspace|key|auth/i.test(detail)) throw error;
  }
}

/** The clouds have no list, so this asks the first model for one token. */
async function checkCloud(endpoint: Endpoint, network: Network): Promise<void> {
  const [model] = Object.keys(endpoint.models);
  if (!model) throw new Problem('Enter the id of a model that your account can use.');
  const signal = AbortSignal.timeout(CLOUD_CHECK_MS);
  await streamInto(new StreamedReply(), { ...GREETING, model }, { endpoint, network, signal }).catch(
    (error: unknown) => {
      throw signal.aborted ? new Problem(`${hostOf(endpoint)} did not answer in time.`, 'retry') : error;
    },
  );
}

/** Throws, in the endpoint's own words where it gave any, unless a message could be sent to it. */
export async function checkEndpoint(
  endpoint: Endpoint,
  network: Network,
): Promise<'works' | 'needs-workspace'> {
  try {
    await (endpoint.type === 'anthropic' ? checkAddress : checkCloud)(endpoint, network);
    return 'works';
  } catch (error) {
    if (error instanceof ApiError && error.needsWorkspace && !endpoint.workspace) return 'needs-workspace';
    throw error;
  }
}
