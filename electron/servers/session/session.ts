import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { type Client, SseError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Dispose } from '#shared/base/emitter';
import type { Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import type { CompletionRef } from '#shared/servers/servers';
import { unlessStopped } from '#shared/base/waiting';
import { Expired } from '../../questions/queue';
import type { Attempt, Dialling } from '../transport/dialling';
import type { ToolDefinition } from '../catalog';
import type { LocalLaunch } from '../config/server-config';

import { toolOutline } from '../transport/envelope';
import { explainExit, explainRequestError, suggestsLoss } from '../explain';
import { ServerFailure } from '../failure';
import { ownKeyOf } from '../oauth/own-key';
import { dial, type Line } from '../transport/handshake';
import { type Answerers, Inbound } from './inbound';
import { LiveLists } from './lists';

import { NotRun, Operation, type OperationOptions } from './operation';
import { runRounds, type Send } from './rounds';
import { StdioTransport } from '../transport/stdio';
import { Subscriptions } from './subscriptions';
import { Tap } from '../transport/tap';

export interface SessionOwner extends Omit<Attempt, 'signal' | 'prepare'> {
  callTimeoutMs: () => number;
  onCatalogChange: () => void;
  /** `certain` is false after a break in the subscription, when the resource may or may not have changed. */
  onResourceChange: (uri: string, certain: boolean) => void;
  /** This session no longer hears from its server. A new one will show whether the server is still there. */
  onStale: (session: Session) => void;
  onLost: (session: Session, reason: Problem) => void;
}

const READ_TIMEOUT_MS = 120_000;
const COMPLETION_TIMEOUT_MS = 10_000;
/** A server is ready once its tools are known. Its other lists get this long before they go on in the background. */
const OTHER_LISTS_MS = 1_000;
const GOODBYE_MS = 1_000;

/** One live connection to a server, from its handshake to its end. */
export class Session {
  readonly lists: LiveLists;
  readonly #client: Client;
  readonly #subscriptions: Subscriptions;
  #onIdle?: () => void;
  #inDoubt = false;

  private constructor(
    readonly line: Line,
    private readonly owner: SessionOwner,
    private readonly inbound: Inbound,
    private readonly closed: AbortController,
  ) {
    this.#client = line.client;
    this.lists = new LiveLists(line.client, owner.config.name, owner.onCatalogChange);
    this.#subscriptions = new Subscriptions(line.client, owner.log, closed.signal, (error) =>
      this.#doubt(error),
    );
  }

  static async open(
    owner: SessionOwner,
    services: Dialling & Answerers,
    signal: AbortSignal,
  ): Promise<Session> {
    const { config, log } = owner;
    const closed = new AbortController();
    const inbound = new Inbound(config, services, log, closed.signal);
    // Requests go to the fallback handler, because the SDK's elicitation handler refuses some forms that we can show.
    const prepare = (client: Client): void => {
      client.fallbackRequestHandler = ({ method, params }, context) =>
        inbound.answerUnowned(method, params, context.mcpReq.signal);
      client.onerror = (error) => log.add('status', error.message);
      client.setNotificationHandler('notifications/elicitation/complete', ({ params }) =>
        services.elicitation.complete(config.name, params.elicitationId),
      );
    };
    const session = new Session(await dial({ ...owner, signal, prepare }, services), owner, inbound, closed);
    const close = (): void => void session.close();
    signal.addEventListener('abort', close);
    await session.#begin();
    signal.removeEventListener('abort', close);
    if (!signal.aborted && !closed.signal.aborted) return session;
    await session.close();
    signal.throwIfAborted();
    throw session.#whyLost();
  }

  get protocol(): string {
    return this.#client.getNegotiatedProtocolVersion() ?? '';
  }

  /** How a local server was started, with its variables filled in. */
  get localLaunch(): LocalLaunch | undefined {
    const { transport } = this.line;
    return transport instanceof StdioTransport ? transport.launch : undefined;
  }

  get offersSubscriptions(): boolean {
    return this.#client.getServerCapabilities()?.resources?.subscribe === true;
  }

  callTool(
    { name, inputSchema, needsTask }: ToolDefinition,
    args: JsonObject,
    options: OperationOptions,
  ): Promise<JsonObject> {
    // Without its outputSchema, because on a mismatch the SDK would throw away a result that has already happened.
    const toolDefinition = toolOutline(name, inputSchema);
    const operation = new Operation(name, options, this.owner.callTimeoutMs());
    const takesTasks =
      this.#client.getProtocolEra() === 'legacy' &&
      this.#client.getServerCapabilities()?.tasks?.requests?.tools?.call;
    if (needsTask && takesTasks) operation.progressToken = randomUUID();
    const asTask = operation.progressToken
      ? { task: {}, _meta: { progressToken: operation.progressToken } }
      : {};
    return this.#run(operation, (answers, sending) =>
      this.#client.callTool({ name, arguments: args, ...asTask, ...answers }, { ...sending, toolDefinition }),
    );
  }

  getPrompt(name: string, args: Record<string, string>, options: OperationOptions): Promise<JsonObject> {
    return this.#run(new Operation(name, options, READ_TIMEOUT_MS), (answers, sending) =>
      this.#client.getPrompt({ name, arguments: args, ...answers }, sending),
    );
  }

  readResource(uri: string, options: OperationOptions): Promise<JsonObject> {
    return this.#run(new Operation(uri, options, READ_TIMEOUT_MS), (answers, sending) =>
      this.#client.readResource({ uri, ...answers }, { ...sending, cacheMode: 'bypass' }),
    );
  }

  /** Completions are a convenience, so a server that has none, or fails, just offers none. */
  async complete(ref: CompletionRef, name: string, values: Record<string, string>): Promise<string[]> {
    if (!this.#client.getServerCapabilities()?.completions) return [];
    const others = Object.fromEntries(
      Object.entries(values).filter(([key, value]) => key !== name && value !== ''),
    );
    const params = { ref, argument: { name, value: values[name] ?? '' }, context: { arguments: others } };
    const result = await this.#client
      .complete(params, { timeout: COMPLETION_TIMEOUT_MS })
      .catch(() => undefined);
    return [...new Set(result?.completion.values)];
  }

  subscribe(uri: string): Dispose {
    return this.#subscriptions.toResource(uri, () => this.owner.onResourceChange(uri, false));
  }

  /** Closes once its calls have ended, or when `signal` aborts. */
  retire(signal: AbortSignal): void {
    const close = (): void => {
      signal.removeEventListener('abort', close);
      void this.close();
    };
    this.#onIdle = close;
    signal.addEventListener('abort', close);
    if (signal.aborted || this.inbound.operations.size === 0) close();
  }

  async close(): Promise<void> {
    const { transport } = this.line;
    this.#end();
    // A DELETE lets the server free the session. One that fails is logged, and the session is left to expire.
    if (transport instanceof StreamableHTTPClientTransport)
      await unlessStopped(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(
        () => undefined,
      );
    await this.#client.close();
    await transport.close();
  }

  async #begin(): Promise<void> {
    const { lists, owner } = this;
    const client = this.#client;
    client.onclose = () => {
      if (this.closed.signal.aborted) return;
      this.#end();
      owner.onLost(this, this.#whyLost());
    };
    client.onerror = (error) => {
      owner.log.add('status', error.message);
      // An SSE session cannot outlive its event stream, so a stream error closes the connection.
      if (error instanceof SseError) void client.close();
      else if (error.message.startsWith('Maximum reconnection attempts')) owner.onStale(this);
    };
    if (client.transport instanceof Tap)
      client.transport.onOwnProgress = (token, progress) =>
        [...this.inbound.operations]
          .find(({ progressToken }) => progressToken === token)
          ?.options.onProgress?.(progress);
    client.setNotificationHandler('notifications/tools/list_changed', () => void lists.refresh('tools'));
    client.setNotificationHandler('notifications/prompts/list_changed', () => void lists.refresh('prompts'));
    client.setNotificationHandler(
      'notifications/resources/list_changed',
      () => void lists.refresh('resources', 'templates', 'skills'),
    );
    client.setNotificationHandler('notifications/resources/updated', ({ params }) =>
      owner.onResourceChange(params.uri, true),
    );

    const listening = this.#subscriptions.toLists(
      () => void lists.refresh('tools', 'prompts', 'resources', 'templates', 'skills'),
    );
    await Promise.race([listening, delay(OTHER_LISTS_MS)]);
    const others = lists.refresh('prompts', 'resources', 'templates', 'skills');
    await Promise.all([lists.refresh('tools'), Promise.race([others, delay(OTHER_LISTS_MS)])]);
  }

  #end(): void {
    this.closed.abort(new Expired(`${this.owner.config.name} disconnected.`));
  }

  /** HTTP has no connection whose end would tell that the server has stopped, so failed requests have to. */
  #doubt(error: unknown): void {
    const { transport } = this.line;
    const has = { session: transport.sessionId !== undefined, ownKey: !!ownKeyOf(this.owner.config.launch) };
    this.#inDoubt ||= transport instanceof StreamableHTTPClientTransport && suggestsLoss(error, has);
    this.#actIfIdle();
  }

  /** If the server may still be there, wait for the calls in flight, since a task can outlast a short break. */
  #actIfIdle(): void {
    if (this.inbound.operations.size > 0) return;
    if (this.#onIdle) this.#onIdle();
    else if (this.#inDoubt) this.owner.onStale(this);
  }

  #whyLost(): Problem {
    const { transport } = this.line;
    return transport instanceof StdioTransport
      ? explainExit(transport)
      : new ServerFailure('The connection was closed.');
  }

  async #run(operation: Operation, send: Send): Promise<JsonObject> {
    if (this.closed.signal.aborted)
      operation.abort(new NotRun(`${this.owner.config.name} is not connected.`, 'servers'));
    this.inbound.operations.add(operation);
    try {
      const result = await runRounds(send, operation, this.inbound);
      const task = result.resultType === 'task' ? result : operation.progressToken && asObject(result.task);
      if (!task || task.taskId === undefined) return result;
      const { Task } = await import('./tasks');
      return await new Task(this.#client, operation, this.inbound).follow(task);
    } catch (error) {
      operation.signal.throwIfAborted();
      this.#doubt(error);
      // Withdraws any other question of the same round.
      operation.abort(new Expired(`${this.owner.config.name} stopped waiting for an answer.`));
      throw explainRequestError(error, this.line.transport.sessionId !== undefined);
    } finally {
      operation.timer.stop();
      this.inbound.operations.delete(operation);
      this.#actIfIdle();
    }
  }
}
