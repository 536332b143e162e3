import type { Asked, Progress } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { formatDuration } from '#shared/text/format';
import { PausableTimer } from '../../base/timer';

export interface OperationOptions {
  chatId?: string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onAsked?: (asked: Asked) => void;
  /** The person did not ask for this, so it must not raise a question. */
  quiet?: boolean;
}

/** The request was sent and no answer came, so it may or may not have taken effect. */
export class OutcomeUnknown extends Problem {}

/** The request did not take effect, because the server was not reached or waited for a step that was not taken. */
export class NotRun extends Problem {}

/** The server turned the request away until the person signs in. */
export class SignInNeeded extends NotRun {
  constructor(forMoreAccess = false) {
    super(
      forMoreAccess ? 'The server needs a new sign-in, with more access.' : 'The server needs a new sign-in.',
      'servers',
    );
  }
}

/** The server no longer knows our session, and turned the request away. */
export class SessionExpired extends NotRun {}

/** One tool call, prompt or read in flight, with all its rounds. */
export class Operation {
  readonly timer: PausableTimer;
  readonly signal: AbortSignal;
  /** Set once the server has answered with a task. */
  taskId?: string;
  /** Our own progress token, for a task before 2026-07-28: its progress comes after the SDK has dropped the request's token. */
  progressToken?: string;
  readonly #controller = new AbortController();

  constructor(
    readonly label: string,
    readonly options: OperationOptions,
    timeoutMs: number,
  ) {
    this.signal = AbortSignal.any([this.#controller.signal, ...(options.signal ? [options.signal] : [])]);
    const timedOut = (): void =>
      this.abort(
        new OutcomeUnknown(`The server timed out: it gave no answer within ${formatDuration(timeoutMs)}.`),
      );
    this.timer = new PausableTimer(timeoutMs, timedOut);
  }

  abort(reason: Error): void {
    this.#controller.abort(reason);
  }
}
