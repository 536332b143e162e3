import { messageOf } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import {
  fromScript,
  type ScriptAnswer,
  type ScriptError,
  type ScriptRequest,
  type ToScript,
} from '#shared/scripts/messages';
import { formatBytes, formatNumber } from '#shared/text/format';
import { CallError } from './call-error';
import type { ScriptProcess, StartScript } from './process';

const CHECK_MS = 100;
/** A script that has used almost no processor time for this long is asked whether it still waits for anything. */
const IDLE = { ms: 1_500, processorMs: 30 };

const ended = (why: string): ScriptError => ({ message: `The script was ended: ${why}.` });
const OVER = {
  time: ended(
    `it reached the limit of ${LIMITS.scriptMs / 1_000} seconds of its own work, or without a call`,
  ),
  memory: ended(`it reached the limit of ${LIMITS.scriptMemoryMb / 1_000} GB of memory`),
  tool: ended(`it reached the limit of ${formatNumber(LIMITS.scriptCalls)} tool calls`),
  other: ended(`it reached the limit of ${formatNumber(LIMITS.scriptCalls)} queries and uses of files`),
  waiting: ended(
    `it reached the limit of ${formatBytes(LIMITS.scriptWaitingBytes)} handed to calls at one time`,
  ),
  output: ended(
    `it reached the limit of ${formatNumber(LIMITS.scriptOutputChars)} characters of output. Log less, or write a file`,
  ),
  gone: ended(
    `its process crashed, most likely at the limit of ${LIMITS.scriptMemoryMb / 1_000} GB of memory`,
  ),
};

function sizeOf(request: ScriptRequest): number {
  if (request.kind === 'write') return request.bytes.length;
  return ('json' in request ? request.json.length : 0) + ('sql' in request ? request.sql.length : 0);
}

/** Runs one script in its process, passes on what it asks for, and holds it to the limits. */
export class Supervisor {
  output = '';
  readonly #ending = Promise.withResolvers<ScriptError | undefined>();
  readonly #asked = { tool: 0, other: 0 };
  readonly #serving = new Set<Promise<void>>();
  #waitingBytes = 0;
  #process?: ScriptProcess;
  #isOver = false;
  /** The time since it was last owed an answer, which it has spent at work or asleep. */
  #ownMs = 0;
  #lastBusy = { ownMs: 0, processorMs: 0 };

  constructor(
    private readonly answer: (request: ScriptRequest) => Promise<ScriptAnswer>,
    private readonly onLog: (text: string) => void,
  ) {}

  /** Gives the error that it ended with, if any. */
  async run(start: StartScript, order: ToScript, signal: AbortSignal): Promise<ScriptError | undefined> {
    const running = (this.#process = await start({
      onMessage: (message) => this.#receive(message),
      onGone: () => this.#end(OVER.gone),
    }));
    const stop = (): void => this.#end();
    const timer = setInterval(() => this.#check(running), CHECK_MS);
    signal.addEventListener('abort', stop);
    try {
      if (signal.aborted) stop();
      else running.send(order);
      await this.#ending.promise;
    } finally {
      signal.removeEventListener('abort', stop);
      clearInterval(timer);
      running.end();
    }
    const error = await this.#ending.promise;
    // One denial rejects a whole Promise.all, and must not take with it the calls that the person has just allowed.
    if (!Object.values(OVER).some((limit) => limit === error)) await Promise.all(this.#serving);
    return signal.aborted ? { message: 'The script was stopped.' } : error;
  }

  #end(error?: ScriptError): void {
    this.#isOver = true;
    this.#ending.resolve(error);
  }

  /** Time is counted in checks, so that a computer's sleep adds none. */
  #check(running: ScriptProcess): void {
    const { processorMs, megabytes } = running.usage();
    if (this.#serving.size === 0) this.#ownMs += CHECK_MS;
    if (megabytes > LIMITS.scriptMemoryMb) return this.#end(OVER.memory);
    if (Math.max(this.#ownMs, processorMs) > LIMITS.scriptMs) return this.#end(OVER.time);
    if (this.#ownMs - this.#lastBusy.ownMs < IDLE.ms) return;
    if (processorMs - this.#lastBusy.processorMs < IDLE.processorMs) running.send({ type: 'idle' });
    this.#lastBusy = { ownMs: this.#ownMs, processorMs };
  }

  #receive(raw: unknown): void {
    if (this.#isOver) return;
    const message = fromScript.safeParse(raw).data;
    if (!message) return this.#end(ended('it sent something that Trefoil does not understand'));
    if (message.type === 'ended') return this.#end(message.error);
    if (message.type === 'log') {
      this.onLog(message.text);
      this.output += message.text.slice(0, LIMITS.scriptOutputChars + 1 - this.output.length);
      if (this.output.length > LIMITS.scriptOutputChars) this.#end(OVER.output);
      return;
    }
    // All are counted first, so that none runs of a batch that is too large.
    for (const { request } of message.requests) {
      const kind = request.kind === 'tool' ? 'tool' : 'other';
      if (++this.#asked[kind] > LIMITS.scriptCalls) return this.#end(OVER[kind]);
      if ((this.#waitingBytes += sizeOf(request)) > LIMITS.scriptWaitingBytes) return this.#end(OVER.waiting);
    }
    for (const { id, request } of message.requests) {
      const serving = this.#serve(id, request).finally(() => this.#serving.delete(serving));
      this.#serving.add(serving);
    }
    this.#ownMs = this.#lastBusy.ownMs = 0;
  }

  async #serve(id: number, request: ScriptRequest): Promise<void> {
    const reply = await this.answer(request).then(
      (answer): ToScript => ({ type: 'answer', id, answer }),
      (error: unknown): ToScript => ({
        type: 'refusal',
        id,
        name: error instanceof CallError ? error.name : 'Error',
        message: messageOf(error),
      }),
    );
    this.#waitingBytes -= sizeOf(request);
    if (!this.#isOver) this.#process?.send(reply);
  }
}
