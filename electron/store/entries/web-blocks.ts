import type {
  BetaContentBlockParam,
  BetaServerToolUseBlockParam,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { asArray, asObject, asString } from '#shared/json/json';
import { isWebAddress } from '#shared/network/urls';
import type { Source, WebTool } from '#shared/chat/web';

export type WebCall = BetaServerToolUseBlockParam & { name: WebTool };
export type WebResult = Extract<BetaContentBlockParam, { type: `${WebTool}_tool_result` }>;

const ERRORS = new Map([
  ['invalid_tool_input', 'The query or address was not valid.'],
  ['unavailable', 'The service was not available.'],
  ['max_uses_exceeded', 'The limit for one reply was reached.'],
  ['too_many_requests', 'The service has had too many requests.'],
  ['query_too_long', 'The query was too long.'],
  ['request_too_large', 'The request was too large.'],
  ['url_too_long', 'The address was too long.'],
  ['url_not_allowed', 'This address is not allowed.'],
  ['url_not_in_prior_context', 'Only an address that is already in the chat can be fetched.'],
  ['url_not_accessible', 'The page could not be reached.'],
  ['unsupported_content_type', 'Only text and PDFs can be fetched.'],
  ['content_too_large', 'The page was too large.'],
]);

export const isWebCall = (block: BetaContentBlockParam): block is WebCall =>
  block.type === 'server_tool_use' && (block.name === 'web_search' || block.name === 'web_fetch');

export const isWebResult = (block: BetaContentBlockParam): block is WebResult =>
  block.type === 'web_search_tool_result' || block.type === 'web_fetch_tool_result';

/** The query, or the address. */
export function targetOf({ input }: { input: unknown }): string {
  const { query, url } = asObject(input);
  return asString(query) ?? asString(url) ?? '';
}

export function toSource(url: unknown, title: unknown): Source {
  const address = asString(url) ?? '';
  return { url: isWebAddress(address) ? new URL(address).href : '', title: asString(title) ?? '' };
}

/** A failure comes inside a result, in a reply that is otherwise well. */
export function errorOf({ content }: WebResult): string | undefined {
  const code = asString(asObject(content).error_code);
  return code && (ERRORS.get(code) ?? `It failed (${code}).`);
}

export function sourcesOf(result: WebResult): Source[] {
  if (errorOf(result)) return [];
  const found = [result.content].flat().map(asObject);
  return found.map(({ url, title, content }) => toSource(url, title ?? asObject(content).title));
}

/** What Claude read. A search's is encrypted, and about as long. A PDF's is not known. */
export function contentOf({ content }: WebResult): string {
  const { type, data } = asObject(asObject(asObject(content).content).source);
  if (type === 'text') return asString(data) ?? '';
  return asArray(content)
    .map((hit) => asString(asObject(hit).encrypted_content))
    .join('');
}
