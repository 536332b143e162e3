import { APIError } from '@anthropic-ai/sdk';
import { _iterSSEMessages as serverSentEvents } from '@anthropic-ai/sdk/core/streaming';
import { asArray, asObject, type JsonObject, tryParseJson } from '#shared/json/json';
import type { StreamEvent } from './reply';

const IDLE_MS = 300_000;

function eventsOfWhole(message: JsonObject): JsonObject[] {
  return [
    { type: 'message_start', message },
    ...asArray(message.content).map((block) => ({ type: 'content_block_start', content_block: block })),
    { type: 'message_delta', delta: message },
  ];
}

async function* objectsIn(response: Response, connection: AbortController): AsyncGenerator<JsonObject> {
  // Some streams are labelled as JSON too, so the label alone does not say which this is.
  const copy = response.headers.get('content-type')?.includes('json') ? response.clone() : undefined;
  let isStream = false;
  for await (const { event, data } of serverSentEvents(response, connection, IDLE_MS)) {
    isStream = true;
    if (data.trim() === '[DONE]') continue;
    const parsed = tryParseJson(data);
    if (event === 'error') throw new APIError(undefined, parsed ?? data, undefined, response.headers);
    if (parsed === undefined && data && event && event !== 'ping') throw new Error('part of it was not JSON');
    yield event === 'ping' ? { type: event } : asObject(parsed);
  }
  if (isStream || !copy) return;
  const body = asObject(tryParseJson(await copy.text()));
  yield* Array.isArray(body.content) ? eventsOfWhole(body) : [body];
}

/**
 * A reply's events. The SDK's own reader skips what some gateways send: events with no name, an error under
 * status 200, and a whole message in place of a stream.
 */
export async function* eventsIn(
  response: Response,
  connection: AbortController,
): AsyncGenerator<StreamEvent> {
  let hasStopReason = false;
  for await (const event of objectsIn(response, connection)) {
    if (event.error) throw new APIError(undefined, event, undefined, response.headers);
    if (typeof event.type !== 'string') continue;
    hasStopReason ||= Boolean(asObject(event.delta).stop_reason);
    // StreamedReply takes any field as possibly missing.
    yield event as unknown as StreamEvent;
  }
  // A reply that has said why it ended is whole, even without its last event.
  if (hasStopReason) yield { type: 'message_stop' };
}
