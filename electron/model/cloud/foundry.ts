import { AnthropicFoundry } from '@anthropic-ai/foundry-sdk';
import { Problem } from '#shared/base/failure';
import {
  CLIENT_DEFAULTS,
  type CloudClient,
  type CloudEndpoint,
  type CloudOptions,
  firstSet,
  withOnlyHeaders,
} from './client';

const RESOURCE_HOST = /^([a-z0-9-]+)\.(?:services\.ai|cognitiveservices|openai)\.azure\.com$/;
const PORTAL_HOST = /^(ai|portal)\.azure\.com$/;
/** The older portals hold a resource's full id. The newer holds `subscription,group,,resource,project`. */
const RESOURCE_IN_PORTAL = /(?:\/accounts\/|\/r\/[^/,]*,[^/,]*,[^/,]*,)([a-z0-9-]+)/i;

const addressOf = (resource: string): string =>
  `https://${resource.toLowerCase()}.services.ai.azure.com/anthropic`;

/** Takes a resource's name, any of its endpoints, its page in a portal, or a gateway's address. */
function baseAddress(given = ''): string {
  if (/^[a-z0-9-]+$/i.test(given)) return addressOf(given);
  const url = URL.parse(given.includes('://') ? given : `https://${given}`);
  if (url && PORTAL_HOST.test(url.hostname)) {
    const resource = RESOURCE_IN_PORTAL.exec(url.href.replace(/%2F/gi, '/').replace(/%2C/gi, ','))?.[1];
    if (resource) return addressOf(resource);
  } else if (url && /^https?:$/.test(url.protocol)) {
    const resource = RESOURCE_HOST.exec(url.hostname)?.[1];
    return resource ? addressOf(resource) : url.origin + url.pathname.replace(/(\/v1(\/messages)?)?\/?$/, '');
  }
  throw new Problem(
    "Microsoft Foundry needs your resource's name or address. Enter it in Settings, such as https://my-resource.services.ai.azure.com.",
    'settings',
  );
}

export function connectFoundry(endpoint: CloudEndpoint, { fetch, env }: CloudOptions): CloudClient {
  const key = firstSet(endpoint.key);
  // A saved key must not follow a variable to another address.
  const usual = key ? [] : [env.ANTHROPIC_FOUNDRY_BASE_URL, env.ANTHROPIC_FOUNDRY_RESOURCE];
  const baseURL = baseAddress(firstSet(endpoint.address, ...usual));
  const isAzure = RESOURCE_HOST.test(new URL(baseURL).hostname);
  const apiKey = key ?? (isAzure ? firstSet(env.ANTHROPIC_FOUNDRY_API_KEY) : undefined);
  if (!apiKey)
    throw new Problem(
      "Microsoft Foundry needs an API key. Copy it from your deployment's page in Foundry, and enter it in Settings.",
      'settings',
    );
  const client = new AnthropicFoundry({ ...CLIENT_DEFAULTS, fetch, baseURL, apiKey, resource: null });
  return withOnlyHeaders(client, endpoint.headers);
}
