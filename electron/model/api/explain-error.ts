import { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import { messageOf, Problem, type Remedy, systemCodeOf } from '#shared/base/failure';
import { formatDuration, truncate } from '#shared/text/format';
import { asArray, asNumber, asObject, asString, asStrings } from '#shared/json/json';
import { TYPE_WORDS } from '#shared/model/providers';
import type { Endpoint } from '../providers/providers';
import { ApiError, type ApiErrorFacts } from './api-error';

// An error in the middle of a stream has a type but no status.
const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  overloaded_error: 529,
  rate_limit_error: 429,
  api_error: 500,
};

export function hostOf({ type, destination }: Endpoint): string {
  return URL.parse(destination)?.host || TYPE_WORDS[type];
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(headers?: Headers): number | undefined {
  const after = headers?.get('retry-after') ?? NaN;
  const waits = [
    Number(headers?.get('retry-after-ms') ?? NaN),
    Number(after) * 1000,
    new Date(after).getTime() - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

/** The endpoint's own words, from wherever its kind of server puts them. Of a web page, only the title. */
function wordsOf({ error: body, message, status }: APIError): Pick<ApiErrorFacts, 'detail' | 'isPage'> {
  const json = asObject(asArray(body)[0] ?? body);
  const inner = asObject(json.error);
  // OpenRouter says only "Provider returned error", and passes on the reason beside it.
  const said = [
    inner.message,
    asObject(inner.metadata).raw,
    json.error,
    json.message,
    json.Message,
    json.detail,
  ].flatMap((words) => asString(words) ?? []);
  const text =
    [...new Set(said)].join(': ') ||
    message.replace(new RegExp(`^${String(status)} | \\((\\w+: [^,)]+(, )?)+\\)$`, 'g'), '');
  if (text === 'status code (no body)') return { detail: '(no reason given)' };
  const start = text.slice(0, 20_000);
  if (!/^\s*<[!?a-z]/i.test(start)) return { detail: truncate(text.trim(), 600) };
  const title = /<(?:title|h1)[^<>]*>([^<]+)/i.exec(start)?.[1]?.replace(/\s+/g, ' ').trim();
  return { detail: title ? truncate(title, 200) : 'a web page', isPage: true };
}

function wording(
  { status = 500, detail, transient }: ApiErrorFacts,
  endpoint: Endpoint,
): [string, ...Remedy[]] {
  const host = hostOf(endpoint);
  const wait = transient?.afterMs ?? 0;
  const until = new Date(Date.now() + wait).toLocaleTimeString(undefined, { timeStyle: 'short' });
  const waiting = wait >= 60_000 ? ` It asks you to wait ${formatDuration(wait)}, until ${until}.` : '';
  const isAboutKey =
    status === 401 && /key|token|credential|auth/i.test(detail) && endpoint.type === 'anthropic';
  if (detail.includes('anthropic-workspace-id') && !endpoint.workspace)
    return [
      'This key belongs to an organisation, so it needs a workspace. Enter the workspace’s id in Settings.',
      'settings',
      'retry',
    ];
  if (isAboutKey)
    return [
      `${host} ${endpoint.key ? 'did not accept the API key' : 'needs an API key'}: ${detail}`,
      'settings',
      'retry',
    ];
  if (status === 401) return [`${host} refused access: ${detail}`, 'settings', 'retry'];
  if (status === 403) return [`${host} refused access: ${detail}`, 'model', 'settings', 'retry'];
  if (status === 402) return [`The account has a billing problem: ${detail}`, 'retry'];
  if (status === 404)
    return [`${host} has no such model or endpoint: ${detail}`, 'model', 'settings', 'retry'];
  if (status === 429 && !transient)
    return [`The account has reached a limit. ${host} says: ${detail}`, 'retry'];
  if (status === 429) return [`The rate limit was reached.${waiting} ${host} says: ${detail}`, 'retry'];
  if (status === 529) return [`The API is overloaded.${waiting}`, 'retry'];
  if (status >= 500) return [`${host} had an error (HTTP ${status}).${waiting} It says: ${detail}`, 'retry'];
  return [`The API refused the request: ${detail}`, 'model', 'retry'];
}

function ownProblem(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  return error instanceof Error ? ownProblem(error.cause) : undefined;
}

/** An error that Trefoil itself raised, such as one about a proxy, comes back as it is. */
export function explainError(error: unknown, endpoint: Endpoint, hadAnswered = false): Problem {
  const own = ownProblem(error);
  if (own) return own;
  const host = hostOf(endpoint);
  if (error instanceof APIConnectionTimeoutError) {
    const message = hadAnswered
      ? `${host} went silent in the middle of its reply, so Trefoil stopped waiting.`
      : `${host} did not answer in time.`;
    return new ApiError(message, { detail: 'timed out', paths: [] }, 'retry');
  }
  const isConnection = error instanceof APIConnectionError;
  if (isConnection && !hadAnswered) {
    const cause = systemCodeOf(error) ?? messageOf(error.cause ?? error);
    const advice = /WRONG_VERSION_NUMBER|SSL_PROTOCOL_ERROR/.test(cause)
      ? 'It may not support https. If it is a server of your own, try its address with http://.'
      : 'Check your connection, and the address in Settings.';
    const message = `Could not reach ${host} (${cause}). ${advice}`;
    return new ApiError(message, { detail: cause, paths: [] }, 'retry', 'settings');
  }
  if (isConnection || !(error instanceof APIError)) {
    const detail = isConnection ? 'the connection was lost' : truncate(messageOf(error), 300);
    return new ApiError(`The reply from ${host} broke off (${detail}).`, { detail, paths: [] }, 'retry');
  }
  const failed = error as APIError;
  const code = asNumber(asObject(asObject(failed.error).error).code);
  const status = failed.status ?? STATUS_OF_TYPE[failed.type ?? ''] ?? code ?? 500;
  const words = wordsOf(failed);
  // Some gateways repeat the key in their errors, and a notice is stored.
  const detail =
    endpoint.key && endpoint.key.length > 8
      ? words.detail.replaceAll(endpoint.key, '(the key)')
      : words.detail;
  const mayClear =
    (status === 429 || status === 408 || status >= 500) &&
    failed.headers?.get('x-should-retry') !== 'false' &&
    !failed.errorCode?.endsWith('spend_limit_reached');
  const facts: ApiErrorFacts = {
    ...words,
    status,
    detail,
    paths: [
      ...asStrings(asObject(failed.details).paths),
      ...(detail.match(/\b(messages|tools)(\.\w+)+/g) ?? []),
    ],
    transient: mayClear ? { afterMs: retryAfterMs(failed.headers) } : undefined,
  };
  const [message, ...remedies] = wording(facts, endpoint);
  return new ApiError(message, facts, ...remedies);
}
