import type { Call, ChildSummary, Progress } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { sameJson } from '#shared/json/json';
import { viewOf } from '../servers/catalog';
import type { Calls } from '../store/calls';
import { type Keep, saveIfPossible } from '../store/sqlite/faults';
import { answeredInPart, denied, unanswered } from './endings';
import type { Outcomes } from './outcome';
import { type Approvals, argumentErrors, type Permission, type TakeTurn } from './permission/approval';
import type { ExplainFailure } from './barriers/watch';
import type { ChangeRecorder, Watch } from './changes/recorder';
import type { Answered, FindTarget, RunOptions } from './target';

const PROGRESS_EVERY_MS = 100;

/** Whose work a call is part of: a chat's job, or an open view. */
export interface Caller {
  signal: AbortSignal;
  keep: Keep;
}

type Allowed = Permission & { allowed: true };

function starting(call: Call, { approver, target, note, arguments: args }: Allowed): Partial<Call> {
  return {
    state: 'running',
    approver,
    note,
    title: target.through ? call.title : target.definition.title,
    labels: target.definition.labels,
    arguments: args,
    edited: !sameJson(args, call.arguments) || undefined,
    view: call.parent ? undefined : viewOf(target.definition),
    startedAt: Date.now(),
  };
}

/** The one way that a tool runs: validate, decide, ask, keep its files, call, convert, limit, record. */
export class ToolRunner {
  readonly #running = new Map<string, AbortController>();

  constructor(
    private readonly calls: Calls,
    private readonly approvals: Approvals,
    private readonly outcomes: Outcomes,
    private readonly watchSandbox: (server?: string) => ExplainFailure | undefined,
    private readonly recorder: ChangeRecorder,
  ) {}

  cancel(callId: string): void {
    this.#running.get(callId)?.abort();
  }

  /** Gives a function that starts a call which waits behind others. Cancelling the call before then ends it at once. */
  queue(call: Call, find: FindTarget, { signal, keep }: Caller): (turn?: TakeTurn) => Promise<Call> {
    const cancelled = new AbortController();
    let started: Promise<Call> | undefined;
    const start = (turn?: TakeTurn): Promise<Call> =>
      (started ??= this.run(call, find, { signal: AbortSignal.any([signal, cancelled.signal]), keep }, turn));
    cancelled.signal.addEventListener('abort', () => void start().catch(() => undefined));
    this.#running.set(call.id, cancelled);
    return start;
  }

  /**
   * Runs the call and saves how it ended. If the storage refuses that write, it is retried until it succeeds.
   * With a `turn`, consent is asked for at once, but the tool is not called until its turn has come.
   */
  async run(queued: Call, find: FindTarget, { signal: stop, keep }: Caller, turn?: TakeTurn): Promise<Call> {
    const cancelled = new AbortController();
    const signal = AbortSignal.any([stop, cancelled.signal]);
    let call = queued;
    let sent = false;
    const update = (change: Partial<Call>): Call => (call = this.calls.save({ ...call, ...change }));
    const show = (change: Partial<Call>): void => saveIfPossible(() => update(change));
    let ending: Partial<Call>;
    let explain: ExplainFailure | undefined;
    let files: Watch | undefined;
    this.#running.set(call.id, cancelled);
    try {
      signal.throwIfAborted();
      const errors = await argumentErrors(find(), call.arguments, signal);
      if (errors.length > 0)
        throw new Problem(
          `The arguments do not match the tool’s schema, so it was not called: ${errors.join('; ')}.`,
        );

      const permission = await this.approvals.obtain(call, find, {
        signal,
        turn,
        show: (state) => show({ state }),
      });
      call = { ...call, strangers: permission.strangers };
      if (permission.allowed) {
        files = await this.recorder.watch(call, permission.target, permission.arguments);
        // Saved before the call is sent, so that after a crash nobody is told that it never ran.
        await keep(() => signal.aborted || update(starting(call, permission)));
        signal.throwIfAborted();
        sent = true;
        explain = this.watchSandbox(permission.target.server);
        const answered = await this.#call(call, permission, signal, {
          onProgress: (progress) => show({ progress }),
          onChildren: (children) => (call = { ...call, children }),
          onAsked: (asked) => {
            // Held here too, so that it is saved with the ending even if this write is refused.
            call = { ...call, asked: [...(call.asked ?? []), asked] };
            show({});
          },
        });
        ending = await this.#finish(call, permission, answered, keep);
      } else
        ending = {
          approver: permission.approver,
          note: call.parent && permission.note,
          ...denied(permission.approver, permission.note),
        };
    } catch (error) {
      ending = unanswered(error, { sent, stopped: signal.aborted });
    } finally {
      this.#running.delete(call.id);
    }
    const endedAt = Date.now();
    const { state, outcome } = ending;
    // The call must end even if its failure cannot be explained.
    if (explain && outcome && (state === 'failed' || state === 'unknown'))
      ending.outcome = await explain(call, outcome).catch(() => outcome);
    // A call that failed or was cancelled may still have changed files.
    const changes = sent ? await files?.changes() : undefined;
    const ended = await keep(() => update({ endedAt, progress: undefined, ...ending, changes }));
    await files?.close(ended);
    return ended;
  }

  async #finish(
    call: Call,
    { target }: Allowed,
    { wasStopped, ...answered }: Answered,
    keep: Keep,
  ): Promise<Partial<Call>> {
    const endedAt = Date.now();
    this.calls.announce({ ...call, endedAt, progress: undefined });
    try {
      const outcome = await keep(() => this.outcomes.of(call, target.definition, answered));
      return { state: wasStopped ? 'cancelled' : outcome.isError ? 'failed' : 'done', outcome, endedAt };
    } catch (error) {
      return { ...answeredInPart(answered.result, error), endedAt };
    }
  }

  async #call(
    { chatId }: Call,
    { target, arguments: args }: Allowed,
    signal: AbortSignal,
    listeners: Required<Pick<RunOptions, 'onProgress' | 'onAsked' | 'onChildren'>>,
  ): Promise<Answered> {
    let latest: Progress | undefined;
    let figures: Progress = {};
    let said: string | undefined;
    const timer = setInterval(() => {
      if (latest) listeners.onProgress(latest);
      latest = undefined;
    }, PROGRESS_EVERY_MS);
    const onProgress = ({ progress, total, message }: Progress): void => {
      // A status update from an MCP task has only a message, so the last progress figures are kept.
      if (progress !== undefined) figures = { progress, total };
      said = message;
      latest = { ...figures, message: message && truncate(message, 300) };
    };
    const onChildren = (summary: ChildSummary): void => {
      listeners.onChildren(summary);
      onProgress({ message: said });
    };
    try {
      return await target.run(args, { chatId, signal, onProgress, onChildren, onAsked: listeners.onAsked });
    } finally {
      clearInterval(timer);
    }
  }
}
