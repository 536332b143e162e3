import { setTimeout as delay } from 'node:timers/promises';
import { type RequestOptions, UrlElicitationRequiredError } from '@modelcontextprotocol/client';
import { Problem } from '#shared/base/failure';
import { asObject, asString, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { LONGEST_TIMER_MS } from '../../base/timer';
import { unwrapResult } from '../transport/envelope';
import type { Inbound } from './inbound';
import { NotRun, type Operation } from './operation';

/** Sends the request once, with the answers to the previous round added to its parameters. */
export type Send = (answers: JsonObject, options: RequestOptions) => Promise<unknown>;

/** The pause before repeating a request that the server left unfinished without asking a question. */
const POLL_MS = 250;

async function takeBrowserSteps(steps: unknown[], operation: Operation, inbound: Inbound): Promise<void> {
  const answers = await Promise.all(
    steps.map((step) =>
      inbound.answerFor(operation, 'elicitation/create', { ...asObject(step), mode: 'url' }),
    ),
  );
  const refusal = answers.find(({ action }) => action !== 'accept');
  if (!refusal) return;
  throw new NotRun(
    `The server needs a step in the browser first, which was ${refusal.action === 'decline' ? 'declined' : 'cancelled'}.`,
  );
}

export async function answerRound(
  { inputRequests, requestState }: JsonObject,
  operation: Operation,
  inbound: Inbound,
): Promise<JsonObject> {
  const requests = Object.entries(asObject(inputRequests));
  if (requests.length === 0) {
    await delay(POLL_MS, undefined, { signal: operation.signal });
    return { requestState };
  }
  const responses = await Promise.all(
    requests.map(async ([key, request]) => {
      const { method, params } = asObject(request);
      return [key, await inbound.answerFor(operation, asString(method) ?? '', params)] as const;
    }),
  );
  return {
    inputResponses: Object.fromEntries(responses),
    ...(requestState === undefined ? {} : { requestState }),
  };
}

/**
 * Repeats a request until the server has all that it asks for. The SDK could do this, but it would not
 * say which call is asking, would refuse forms that we can show, and would not wait for a browser step.
 */
export async function runRounds(send: Send, operation: Operation, inbound: Inbound): Promise<JsonObject> {
  const options: RequestOptions = {
    signal: operation.signal,
    // The SDK's timeout cannot pause while the person answers, so it is set out of reach and the operation's timer is used.
    timeout: LONGEST_TIMER_MS,
    allowInputRequired: true,
    onprogress: operation.progressToken ? undefined : operation.options.onProgress,
  };
  let answers: JsonObject = {};
  for (let round = 0; round < LIMITS.inputRounds; round++) {
    operation.signal.throwIfAborted();
    let result: JsonObject;
    try {
      result = unwrapResult(await send(answers, options));
    } catch (error) {
      if (!(error instanceof UrlElicitationRequiredError) || error.elicitations.length === 0) throw error;
      await takeBrowserSteps(error.elicitations, operation, inbound);
      continue;
    }
    if (result.resultType !== 'input_required') return result;
    answers = await answerRound(result, operation, inbound);
  }
  throw new Problem(`The server was still asking for input after ${LIMITS.inputRounds} rounds.`);
}
