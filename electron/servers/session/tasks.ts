import { setTimeout as delay } from 'node:timers/promises';
import { type Client, ProtocolError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { Problem } from '#shared/base/failure';
import { asNumber, asObject, asString, type JsonObject } from '#shared/json/json';
import { Expired } from '../../questions/queue';
import { LONGEST_TIMER_MS } from '../../base/timer';
import { explainRequestError } from '../explain';
import { STREAM_CUT } from '../transport/tap';
import type { Inbound } from './inbound';
import { type Operation, OutcomeUnknown, SignInNeeded } from './operation';
import { answerRound } from './rounds';

const POLL_MS = { least: 100, usual: 1_000, most: 10_000 };
const MOST_TRIES = 6;
const ANYTHING = z.looseObject({});

const isRefusal = (error: unknown): boolean => error instanceof ProtocolError && error.code !== STREAM_CUT;

/** A call that a server has turned into a task, followed to its result. */
export class Task {
  readonly #over = new AbortController();
  readonly #signal: AbortSignal;
  #statusMessage?: string;

  constructor(
    private readonly client: Client,
    private readonly operation: Operation,
    private readonly inbound: Inbound,
  ) {
    this.#signal = AbortSignal.any([operation.signal, this.#over.signal]);
  }

  async follow(created: JsonObject): Promise<JsonObject> {
    this.operation.taskId = String(created.taskId);
    this.#report(created);
    try {
      return await (this.client.getProtocolEra() === 'modern'
        ? this.#poll(created)
        : this.#awaitResult(created));
    } catch (error) {
      // After a stop, a timeout or an error nobody will collect the result, so the server is told to cancel the task.
      this.client
        .request({ method: 'tasks/cancel', params: { taskId: this.operation.taskId } }, ANYTHING)
        .catch(() => undefined);
      throw error;
    } finally {
      this.#over.abort(new Expired('The task has ended.'));
    }
  }

  /** In 2026-07-28, the status holds the task's questions, and in the end its result. */
  async #poll(created: JsonObject): Promise<JsonObject> {
    const answered = new Set<string>();
    for (;;) {
      const task = await this.#ask('tasks/get');
      this.#report(task);
      if (task.status === 'completed') return asObject(task.result);
      if (task.status === 'cancelled') throw new OutcomeUnknown('The server cancelled the task.');
      if (task.status === 'failed')
        throw new Problem(asString(asObject(task.error).message ?? task.statusMessage) ?? 'The task failed.');

      // A question may still be listed for a while after it was answered.
      const questions = Object.entries(asObject(task.inputRequests)).filter(([key]) => !answered.has(key));
      for (const [key] of questions) answered.add(key);
      if (questions.length === 0) await this.#rest(task.pollIntervalMs ?? created.pollIntervalMs);
      else
        await this.#ask(
          'tasks/update',
          await answerRound({ inputRequests: Object.fromEntries(questions) }, this.operation, this.inbound),
        );
    }
  }

  /** Before 2026-07-28, one long `tasks/result` request brings the questions and the result. The status is only displayed. */
  #awaitResult(created: JsonObject): Promise<JsonObject> {
    const showStatus = async (): Promise<void> => {
      for (;;) {
        await this.#rest(created.pollInterval);
        this.#report(await this.#ask('tasks/get'));
      }
    };
    showStatus().catch(() => undefined);
    return this.#ask('tasks/result');
  }

  /** These requests are safe to repeat, so a task outlasts a short break in the connection. */
  async #ask(method: string, params: JsonObject = {}): Promise<JsonObject> {
    const request = { method, params: { taskId: this.operation.taskId, ...params } };
    for (let tries = 1; ; tries++) {
      try {
        return await this.client.request(request, ANYTHING, {
          signal: this.#signal,
          timeout: LONGEST_TIMER_MS,
        });
      } catch (error) {
        this.#signal.throwIfAborted();
        if (isRefusal(error) && method === 'tasks/result') throw explainRequestError(error);
        // The tool has started, so no failure from here on may be taken to mean that it never ran.
        const isFinal = isRefusal(error) || error instanceof SignInNeeded;
        if (isFinal || tries === MOST_TRIES || !this.client.transport) {
          const cause = explainRequestError(error);
          const lost = new OutcomeUnknown(`The task could not be followed. ${cause.message}`, 'servers');
          throw Object.assign(lost, { cause });
        }
        await this.#rest(POLL_MS.least * 3 ** tries);
      }
    }
  }

  #report({ statusMessage }: JsonObject): void {
    const message = asString(statusMessage) ?? 'Working';
    if (message !== this.#statusMessage) this.operation.options.onProgress?.({ message });
    this.#statusMessage = message;
  }

  #rest(ms: unknown): Promise<void> {
    const wait = Math.min(POLL_MS.most, Math.max(POLL_MS.least, asNumber(ms) ?? POLL_MS.usual));
    return delay(wait, undefined, { signal: this.#signal });
  }
}
