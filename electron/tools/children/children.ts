import type { Dispose } from '#shared/base/emitter';
import { LIMITS } from '#shared/base/limits';
import type { Call, ChildSummary } from '#shared/chat/calls';
import { Pacer } from '../../base/pacing';
import { Slots } from '../../base/slots';
import { NotRun } from '../../servers/session/operation';
import type { ScriptAllowance } from '../permission/allowances';
import { NO_CHILDREN, withChild } from './summary';

export interface ChildPlace {
  signal: AbortSignal;
  /** To be called once the child has consent. It may call its tool when this has settled. */
  takeTurn: (server?: string) => Promise<unknown>;
}

type RunChild = (place: ChildPlace) => Promise<Call>;

/** The calls that one call makes: how many go ahead at once, and what they have done. */
export class Children {
  readonly allowance: ScriptAllowance = [];
  readonly #unsettled = new Set<Promise<unknown>>();
  readonly #waiting: (() => void)[] = [];
  /** Each has a signal of its own, because Node slows down when thousands are derived from one. */
  readonly #admitted = new Set<AbortController>();
  readonly #slots = new Map<string | undefined, Slots>();
  readonly #pacer = new Pacer();
  #isClosed = false;
  #summary = NO_CHILDREN;

  constructor(
    private readonly parent: AbortSignal,
    private readonly onChange: (summary: ChildSummary) => void,
  ) {
    parent.addEventListener('abort', this.#stopAll);
  }

  add(run: RunChild): Promise<Call> {
    this.#update({ ...this.#summary, unbegun: this.#summary.unbegun + 1 });
    const child = this.#runInTurn(run);
    const settled = child.catch(() => undefined).finally(() => this.#unsettled.delete(settled));
    this.#unsettled.add(settled);
    return child;
  }

  /** No child outlives its parent. Those that have begun are waited for, so that their outcomes are known. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#unsettled);
    this.parent.removeEventListener('abort', this.#stopAll);
  }

  readonly #stopAll = (): void => this.#admitted.forEach((stop) => stop.abort());

  async #runInTurn(run: RunChild): Promise<Call> {
    const own = await this.#admission();
    let slot: Promise<Dispose> | undefined;
    try {
      await this.#pacer.turn();
      if (this.#isClosed || this.parent.aborted) throw new NotRun('Its script had ended.');
      this.#update({ ...this.#summary, unbegun: this.#summary.unbegun - 1 });
      const call = await run({
        signal: own.signal,
        takeTurn: (server) => (slot = this.#slotsOf(server).take()),
      });
      this.#update(withChild(this.#summary, call));
      return call;
    } finally {
      void slot?.then((release) => release());
      this.#admitted.delete(own);
      // They come in waves, so that the person is asked with one table, and not with one that keeps growing.
      if (this.#admitted.size <= LIMITS.scriptCallsPerServer)
        for (const admit of this.#waiting.splice(0, LIMITS.scriptCallsAsking - this.#admitted.size)) admit();
    }
  }

  #update(summary: ChildSummary): void {
    this.onChange((this.#summary = summary));
  }

  #admission(): Promise<AbortController> {
    return new Promise((resolve) => {
      const admit = (): void => {
        const own = new AbortController();
        this.#admitted.add(own);
        resolve(own);
      };
      if (this.#waiting.length === 0 && this.#admitted.size < LIMITS.scriptCallsAsking) admit();
      else this.#waiting.push(admit);
    });
  }

  /** Trefoil's own tools take one call at a time, so that a file is read after it was written. */
  #slotsOf(server?: string): Slots {
    const slots = this.#slots.get(server) ?? new Slots(server ? LIMITS.scriptCallsPerServer : 1);
    this.#slots.set(server, slots);
    return slots;
  }
}
