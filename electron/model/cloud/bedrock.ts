import { AnthropicBedrock, AnthropicBedrockMantle } from '@anthropic-ai/bedrock-sdk';
import { getAuthHeaders } from '@anthropic-ai/bedrock-sdk/core/aws-auth';
import { textWithoutStandIns } from '#shared/json/exact-json';
import { awsCredentials } from './aws-credentials';
import { readProfiles } from './aws-profiles';
import {
  checkRegion,
  CLIENT_DEFAULTS,
  type CloudClient,
  type CloudEndpoint,
  type CloudOptions,
  firstSet,
  withOnlyHeaders,
} from './client';

/** Claude 4.6 and earlier refuse the package's own API version, and an ARN may not say which model it is. */
const RUNTIME_VERSION = 'bedrock-2023-05-31';

/** Mantle takes only ids like `anthropic.claude-opus-4-8`. A region's prefix, a version or an ARN needs the runtime. */
const isMantleId = (model: string): boolean => model.startsWith('anthropic.') && !/-v\d+(:|$)/.test(model);

export async function connectBedrock(
  endpoint: CloudEndpoint,
  { fetch, env, model = '' }: CloudOptions,
): Promise<CloudClient> {
  const chosen = firstSet(endpoint.profile);
  const profile = chosen ?? firstSet(env.AWS_PROFILE, env.AWS_DEFAULT_PROFILE) ?? 'default';
  const profileRegion = (await readProfiles(env))[profile]?.region;
  const region = checkRegion(
    firstSet(endpoint.region, chosen && profileRegion, env.AWS_REGION, env.AWS_DEFAULT_REGION, profileRegion),
    'Amazon Bedrock',
    'us-east-1',
  );
  const apiKey = firstSet(endpoint.key, chosen ? undefined : env.AWS_BEARER_TOKEN_BEDROCK) ?? null;
  const credentials = awsCredentials({ profile, profileOnly: chosen !== undefined, region, env, fetch });
  if (!apiKey) await credentials();

  const providerChainResolver = (): Promise<typeof credentials> => Promise.resolve(credentials);
  // The package signs a body that still has stand-ins, so such a request is signed again.
  const signingAgain: typeof fetch = async (url, init) => {
    const body = typeof init?.body === 'string' ? textWithoutStandIns(init.body) : init?.body;
    if (body === init?.body) return fetch(url, init);
    const request = { ...init, body, headers: new Headers(init?.headers) };
    request.headers.delete('x-amz-content-sha256');
    const headers = await getAuthHeaders(request, {
      url: new Request(url).url,
      regionName: region,
      serviceName: isMantleId(model) ? 'bedrock-mantle' : 'bedrock',
      awsAccessKey: null,
      awsSecretAccessKey: null,
      awsSessionToken: null,
      providerChainResolver,
    });
    return fetch(url, { ...request, headers: new Headers(headers) });
  };

  // Whatever is left out here, the package looks for by itself: in process.env, and then at a metadata address.
  const options = {
    ...CLIENT_DEFAULTS,
    fetch: apiKey ? fetch : signingAgain,
    apiKey,
    awsRegion: region,
    providerChainResolver,
  };
  const address = firstSet(endpoint.address);
  if (isMantleId(model)) {
    const baseURL = address ?? `https://bedrock-mantle.${region}.api.aws/anthropic`;
    return withOnlyHeaders(new AnthropicBedrockMantle({ ...options, baseURL }), endpoint.headers);
  }
  const baseURL = address ?? `https://bedrock-runtime.${region}.amazonaws.com`;
  const headers = { 'anthropic-version': RUNTIME_VERSION, ...endpoint.headers };
  return withOnlyHeaders(new AnthropicBedrock({ ...options, baseURL }), headers);
}
