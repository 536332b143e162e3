import { basename, resolve } from 'node:path';
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client';
import { rounded } from '#shared/json/exact-number';
import { messageOf } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import type { Answer } from '#shared/chat/questions';
import type { AfterOpening, Elicitation } from '../../questions/elicitation';
import { type Asker, Expired } from '../../questions/queue';
import { type Sampling, SamplingDeclined } from '../../questions/sampling';
import { expandHome } from '../../base/text';
import type { ServerConfig } from '../config/server-config';
import type { ServerLog } from '../log';
import { NotRun, type Operation, OutcomeUnknown } from './operation';

export interface Answerers {
  elicitation: Elicitation;
  sampling: Sampling;
}

const USER_REJECTED = -1;

/** Answers what a server asks of us, and works out which operation it asks for. */
export class Inbound {
  readonly operations = new Set<Operation>();

  constructor(
    private readonly config: ServerConfig,
    private readonly answerers: Answerers,
    private readonly log: ServerLog,
    private readonly closed: AbortSignal,
  ) {}

  /** Answers a request that came in the reply to one operation: in a 2026-07-28 round, or in a -32042 (open this URL) error. */
  async answerFor(operation: Operation, method: string, params: unknown): Promise<JsonObject> {
    const release = operation.timer.hold();
    try {
      return await this.#answer(
        method,
        params,
        [operation],
        AbortSignal.any([operation.signal, this.closed]),
      );
    } finally {
      release();
    }
  }

  /** Answers a request that an older server sent by itself. Unless it names a task, it may belong to any open call, so all wait. */
  async answerUnowned(method: string, params: unknown, cancelled: AbortSignal): Promise<JsonObject> {
    const { taskId } = asObject(asObject(asObject(params)._meta)['io.modelcontextprotocol/related-task']);
    const task = [...this.operations].find(
      (operation) => taskId !== undefined && operation.taskId === taskId,
    );
    const candidates = task ? [task] : [...this.operations];
    const withdrawn = new AbortController();
    const listening = new AbortController();
    const holds = candidates.map(({ timer }) => timer.hold());
    const finish = (): void => {
      listening.abort();
      for (const release of holds) release();
    };
    const onAbort = (signal: AbortSignal, listener: () => void): void =>
      signal.addEventListener('abort', listener, { signal: listening.signal });
    onAbort(cancelled, () =>
      withdrawn.abort(new Expired(`${this.config.name} stopped waiting for an answer.`)),
    );
    for (const { signal } of candidates) {
      onAbort(signal, () => candidates.every((candidate) => candidate.signal.aborted) && withdrawn.abort());
    }

    let browserStep: Promise<Answer> | undefined;
    try {
      const signal = AbortSignal.any([this.closed, withdrawn.signal]);
      return await this.#answer(method, params, candidates, signal, (step) => {
        browserStep = step;
      });
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      throw new ProtocolError(
        error instanceof SamplingDeclined ? USER_REJECTED : ProtocolErrorCode.InvalidParams,
        messageOf(error),
      );
    } finally {
      if (!browserStep) finish();
      void browserStep?.then(({ action }) => {
        finish();
        if (action !== 'done' && candidates.length === 1)
          candidates[0]?.abort(new OutcomeUnknown('The browser step was cancelled.'));
      });
    }
  }

  async #answer(
    method: string,
    params: unknown,
    owners: Operation[],
    signal: AbortSignal,
    afterOpening?: AfterOpening,
  ): Promise<JsonObject> {
    if (method === 'roots/list' && this.config.roots.length > 0) return { roots: this.#roots() };
    if (method !== 'elicitation/create' && method !== 'sampling/createMessage') {
      throw new ProtocolError(
        ProtocolErrorCode.MethodNotFound,
        `Trefoil does not offer ${method} to this server.`,
      );
    }
    if (owners.length > 0 && owners.every(({ options }) => options.quiet)) {
      const reason = new NotRun('The server has a question first.');
      for (const owner of owners) owner.abort(reason);
      if (method === 'elicitation/create') return { action: 'cancel' };
      throw reason;
    }
    const chats = new Set(owners.map(({ options }) => options.chatId));
    const asker: Asker = {
      server: this.config.name,
      chatId: chats.size === 1 ? owners[0]?.options.chatId : undefined,
      during: owners.length === 1 ? owners[0]?.label : undefined,
      signal,
      // An older server does not say which of its open calls is asking, so each of them is told.
      onAsked: (asked) => owners.forEach(({ options }) => options.onAsked?.(asked)),
    };
    if (method === 'sampling/createMessage') return this.answerers.sampling.sample(asker, rounded(params));
    const answer = await this.answerers.elicitation.elicit(asker, params, afterOpening);
    // A server may print the person's answers, so they are masked in its log.
    this.log.hide(Object.values(answer.content ?? {}).filter((value) => typeof value === 'string'));
    return { ...answer };
  }

  #roots(): JsonObject[] {
    const folders = this.config.roots
      .map((folder) => resolve(expandHome(folder)))
      .filter((folder) => existsSync(folder));
    return folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) }));
  }
}
