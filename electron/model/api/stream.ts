import type { MessageCreateParamsBase } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { stringifyJson, withStandIns } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import type { CloudClient } from '../cloud/connect';
import type { Endpoint } from '../providers/providers';
import { connect, type Network, withExactNumbers, withinSite } from './client';
import { eventsIn } from './events';
import { explainError, hostOf } from './explain-error';
import type { StreamedReply } from './reply';

export type MessagesRequest = Omit<MessageCreateParamsBase, 'stream'>;

interface Sending {
  endpoint: Endpoint;
  network: Network;
  signal: AbortSignal;
}

const DRAIN_MS = 2_000;

/** Signing in to a cloud can take seconds, and its client renews the credentials itself, so the last one is kept. */
let lastCloud: { wanted: string; client: CloudClient } | undefined;

async function clientFor(endpoint: Endpoint, model: string, network: Network): Promise<CloudClient> {
  const { type } = endpoint;
  if (type === 'anthropic') return connect(endpoint, network);
  const wanted = stringifyJson([endpoint, model]);
  if (lastCloud?.wanted === wanted) return lastCloud.client;
  const { connectCloud } = await import('../cloud/connect');
  const options = { fetch: withExactNumbers(withinSite(network.fetch)), env: await network.env(), model };
  lastCloud = { wanted, client: await connectCloud({ ...endpoint, type }, options) };
  return lastCloud.client;
}

/** Reads on to the end, so that the connection can be used again. The reply is whole, so nothing here is an error. */
async function drain(events: AsyncIterator<unknown>, connection: AbortController): Promise<void> {
  const timer = setTimeout(() => connection.abort(), DRAIN_MS).unref();
  while (
    await events.next().then(
      ({ done }) => !done,
      () => false,
    )
  );
  clearTimeout(timer);
}

/** Fills `reply` as it streams, so that the caller keeps what arrived before a failure or a stop. */
export async function streamInto(
  reply: StreamedReply,
  request: MessagesRequest,
  { endpoint, network, signal }: Sending,
): Promise<void> {
  let connection: AbortController | undefined;
  try {
    const { beta } = await clientFor(endpoint, request.model, network);
    // A signal for each request, or the SDK's listeners would pile up on the turn's.
    const { data: stream, response } = await beta.messages
      .create({ ...withStandIns(request), stream: true }, { signal: AbortSignal.any([signal]) })
      .withResponse();
    connection = stream.controller;
    if (response.headers.get('content-type')?.includes('html')) {
      throw new Problem(
        `${hostOf(endpoint)} answered with a web page. The address may be wrong, or the network may want you to sign in.`,
        'settings',
      );
    }
    const events = eventsIn(response, connection);
    while (!reply.complete) {
      const next = await events.next();
      if (next.done) throw new Error('the stream ended early');
      reply.add(next.value);
    }
    void drain(events, connection);
  } catch (error) {
    connection?.abort();
    // The person may sign in again before they retry.
    lastCloud = undefined;
    signal.throwIfAborted();
    throw explainError(error, endpoint, reply.hasBegun);
  }
}
