import { NotRun } from '../../servers/session/operation';
import type { Dispose } from '#shared/base/emitter';
import { LIMITS } from '#shared/base/limits';
import type { Call, ChildSummary } from '#shared/chat/calls';
import { Pacer } from '../../base/pacing';
import { Slots } from '../../base/slots';
import type { ScriptAllowance } from '../permission/allowances';
import { NO_CHILDREN, withChild } from './summary';

/** Runs one child. It calls `takeTurn` once it has consent, and the tool once that has settled. */
type RunChild = (takeTurn: (server?: string) => Promise<unknown>) => Promise<Call>;

/** The calls that one call makes: how many go ahead at once, and what they have done. */
export class Children {
  readonly allowance: ScriptAllowance = [];
  readonly #ended = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #waiting: (() => void)[] = [];
  readonly #slots = new Map<string | undefined, Slots>();
  readonly #pacer = new Pacer();
  #admitted = 0;
  #summary = NO_CHILDREN;

  constructor(
    readonly signal: AbortSignal,
    private readonly onChange: (summary: ChildSummary) => void,
  ) {}

  get withdrawal(): AbortSignal {
    return this.#ended.signal;
  }

  add(run: RunChild): Promise<Call> {
    const child = this.#runInTurn(run);
    const settled = child.catch(() => undefined).finally(() => this.#underWay.delete(settled));
    this.#underWay.add(settled);
    return child;
  }

  /** No child outlives its parent. One that has been sent is waited for, so that its outcome is known. */
  async close(): Promise<void> {
    // Aborting visits every signal that was derived from this one, which after thousands of calls takes long.
    if (this.#underWay.size > 0) this.#ended.abort(new NotRun('Its script had ended.'));
    await Promise.all(this.#underWay);
  }

  async #runInTurn(run: RunChild): Promise<Call> {
    if (this.#waiting.length === 0 && this.#admitted < LIMITS.scriptCallsAsking) this.#admitted++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let slot: Promise<Dispose> | undefined;
    try {
      await this.#pacer.turn();
      this.signal.throwIfAborted();
      this.withdrawal.throwIfAborted();
      const call = await run((server) => (slot = this.#slotsOf(server).take()));
      this.onChange((this.#summary = withChild(this.#summary, call)));
      return call;
    } finally {
      void slot?.then((release) => release());
      this.#admitted--;
      this.#admitMore();
    }
  }

  /** They come in waves, so that the person is asked with one table, and not with one that keeps growing. */
  #admitMore(): void {
    if (this.#admitted > LIMITS.scriptCallsPerServer) return;
    const wave = this.#waiting.splice(0, LIMITS.scriptCallsAsking - this.#admitted);
    this.#admitted += wave.length;
    for (const admit of wave) admit();
  }

  /** Trefoil's own tools take one call at a time, so that a file is read after it was written. */
  #slotsOf(server?: string): Slots {
    const slots = this.#slots.get(server) ?? new Slots(server ? LIMITS.scriptCallsPerServer : 1);
    this.#slots.set(server, slots);
    return slots;
  }
}
