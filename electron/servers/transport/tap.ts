import type {
  JSONRPCMessage,
  RequestId,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/client';
import type { Progress } from '#shared/chat/calls';
import { rounded } from '#shared/json/exact-number';
import { stringifyJson, withoutStandIns, withStandIns } from '#shared/json/exact-json';
import { truncate } from '#shared/text/format';
import { asNumber, asObject, asString } from '#shared/json/json';
import type { LogLine } from '#shared/servers/servers';
import type { ServerLog } from '../log';
import { wrapResult } from './envelope';
import { StdioTransport } from './stdio';

/** Our own JSON-RPC error code, for a request whose response stream ended with no answer. */
export const STREAM_CUT = -32098;

const PRIVATE_KEYS = new Set(['inputResponses', 'requestState']);

/** A request that has no answer yet. `line` is its place in the log. */
interface OpenRequest {
  method: string;
  sentAt: number;
  line: number;
}

function answering({ line, sentAt }: OpenRequest, failed: boolean): LogLine['answers'] {
  return { line, ms: Math.round(performance.now() - sentAt), failed };
}

/** JSON for the log: short, however large the message, and without what the person answered. */
function brief(value: unknown): string {
  let budget = 200;
  return stringifyJson(value ?? {}, undefined, (key, item) => {
    if (PRIVATE_KEYS.has(key)) return '(not logged)';
    if (key === '_meta' || budget-- < 0) return undefined;
    if (Array.isArray(item)) return item.slice(0, 20) as unknown[];
    return typeof item === 'string' ? item.slice(0, 4_000) : item;
  });
}

/** An id is left as its stand-in, which the SDK accepts and sends back. */
function withNumbers(message: JSONRPCMessage): JSONRPCMessage {
  const id = 'id' in message && { id: message.id };
  const exact = { ...withoutStandIns(message), ...id } as JSONRPCMessage;
  if (!('method' in exact)) return exact;
  if (exact.method === 'notifications/cancelled') return withStandIns(exact);
  // The SDK drops progress that is not in ordinary numbers.
  return exact.method === 'notifications/progress' ? rounded(exact) : exact;
}

/**
 * Stands between the SDK and any transport, to log messages, to keep numbers exact, and to shield results from
 * whole-result validation.
 */
export class Tap implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** What became of the version probe, even if that came too late for the SDK. */
  probe?: 'ignored' | 'refused' | 'answered';
  /** Receives progress for the tokens that Trefoil made for tasks. Numeric tokens are the SDK's, and go to it. */
  onOwnProgress?: (token: string, progress: Progress) => void;
  readonly #open = new Map<RequestId, OpenRequest>();
  /** The server's own requests. */
  readonly #asked = new Map<RequestId, OpenRequest>();

  constructor(
    readonly inner: Transport,
    private readonly log: ServerLog,
  ) {
    inner.onmessage = (message) => this.#receive(withNumbers(message));
    inner.onerror = (error) => this.onerror?.(error);
    inner.onclose = () => this.onclose?.();
    // The SDK recognises a stdio transport by these two properties. Without them, an unanswered version probe
    // would be an error instead of the sign of an older server.
    if (inner instanceof StdioTransport) Object.assign(this, { pid: null, stderr: null });
  }

  get sessionId(): string | undefined {
    return this.inner.sessionId;
  }

  get hasPerRequestStream(): boolean | undefined {
    return this.inner.hasPerRequestStream;
  }

  setProtocolVersion(version: string): void {
    this.inner.setProtocolVersion?.(version);
  }

  start(): Promise<void> {
    return this.inner.start();
  }

  close(): Promise<void> {
    return this.inner.close();
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!('method' in message)) {
      const asked = this.#asked.get(message.id ?? '');
      this.#asked.delete(message.id ?? '');
      this.log.add('sent', `answer to #${String(message.id)} (not logged)`, {
        answers: asked && answering(asked, 'error' in message),
      });
      return this.inner.send(withStandIns(message), options);
    }
    const line = this.log.add(
      'sent',
      `${message.method}${'id' in message ? ` #${message.id}` : ''} ${brief(message.params)}`,
      { isRequest: 'id' in message },
    );
    if (!('id' in message)) {
      if (message.method === 'notifications/cancelled')
        this.#open.delete(message.params?.requestId as RequestId);
      return this.inner.send(withStandIns(message), options);
    }
    const { id } = message;
    if (message.method === 'server/discover') this.probe = 'ignored';
    this.#open.set(id, { method: message.method, sentAt: performance.now(), line });
    // Left alone, a request whose stream is cut would wait for ever.
    const onRequestStreamEnd = (): void => {
      if (this.#open.has(id))
        this.#receive({
          jsonrpc: '2.0',
          id,
          error: { code: STREAM_CUT, message: 'The connection was cut.' },
        });
    };
    try {
      await this.inner.send(withStandIns(message), { onRequestStreamEnd, ...options });
    } catch (error) {
      this.#open.delete(id);
      throw error;
    }
  }

  #receive(message: JSONRPCMessage): void {
    if ('method' in message) {
      const method = truncate(message.method, 100);
      const line = this.log.add('received', `${method} ${brief(message.params)}`, {
        isRequest: 'id' in message,
      });
      if ('id' in message) this.#asked.set(message.id, { method, sentAt: performance.now(), line });
      if (method === 'notifications/cancelled') this.#asked.delete(message.params?.requestId as RequestId);
      const { progressToken: token, progress, total, message: words } = message.params ?? {};
      if (message.method !== 'notifications/progress' || typeof token !== 'string' || /^\d+$/.test(token))
        return this.onmessage?.(message);
      return this.onOwnProgress?.(token, {
        progress: asNumber(progress),
        total: asNumber(total),
        message: asString(words),
      });
    }
    const id = message.id ?? '';
    const request = this.#open.get(id);
    this.#open.delete(id);
    if (request?.method === 'server/discover') this.probe = 'result' in message ? 'answered' : 'refused';
    const answers = request && answering(request, !('result' in message) || message.result.isError === true);
    const heading = request && answers ? `${request.method} #${id} in ${answers.ms} ms` : `#${id}`;
    this.log.add(
      'received',
      `${heading} ${brief('result' in message ? message.result : { error: message.error })}`,
      { answers },
    );
    const wrap = request && 'result' in message;
    this.onmessage?.(
      wrap ? { ...message, result: wrapResult(request.method, asObject(message.result)) } : message,
    );
  }
}
