import type { Activity } from '#shared/chat';
import { Emitter } from '#shared/emitter';

/** One piece of work in one chat, such as a message and the turn that follows it. */
export interface Job {
  chatId: string;
  signal: AbortSignal;
  show: (step: Activity['step']) => void;
  /** The message is now in the conversation, or back in the draft. */
  settleMessage: () => void;
}

interface Slot {
  stop: AbortController;
  step: Activity['step'];
  message?: string;
  /** Set until the work begins. */
  withdraw?: () => void;
  done: Promise<unknown>;
}

/** Runs each chat's work in order. Chats do not wait for each other. */
export class Jobs {
  readonly changed = new Emitter();
  readonly idle = new Emitter<{ chatId: string; stopped: boolean }>();
  /** Work failed with nobody waiting for it, and could not say so in its chat. */
  readonly failed = new Emitter<unknown>();
  readonly #queues = new Map<string, Slot[]>();

  get activities(): Record<string, Activity> {
    const busy = [...this.#queues].flatMap(([chatId, slots]) => {
      const pending = slots.flatMap(({ message }) => message ?? []);
      return slots[0] ? [[chatId, { step: slots[0].step, pending }] as const] : [];
    });
    return Object.fromEntries(busy);
  }

  isBusy(chatId: string): boolean {
    return this.#queues.has(chatId);
  }

  /** If the work is stopped before its turn, `giveBack` is called in its place. */
  run(
    chatId: string,
    work: (job: Job) => Promise<void>,
    { text, giveBack }: { text?: string; giveBack?: () => void } = {},
  ): Promise<void> {
    const queue = this.#queues.get(chatId) ?? [];
    const slot: Slot = {
      stop: new AbortController(),
      step: { kind: 'preparing' },
      message: text,
      done: Promise.resolve(),
      withdraw: () => {
        slot.stop.abort();
        update({ message: undefined, withdraw: undefined });
        giveBack?.();
      },
    };
    const update = (change: Partial<Slot>): void => {
      Object.assign(slot, change);
      this.changed.emit();
    };
    const job: Job = {
      chatId,
      signal: slot.stop.signal,
      show: (step) => update({ step }),
      settleMessage: () => update({ message: undefined }),
    };
    const finished = (queue.at(-1)?.done ?? Promise.resolve())
      .then(() => {
        slot.withdraw = undefined;
        return job.signal.aborted ? undefined : work(job);
      })
      .finally(() => {
        queue.shift();
        if (queue.length === 0) this.#queues.delete(chatId);
        this.changed.emit();
        if (queue.length === 0) this.idle.emit({ chatId, stopped: job.signal.aborted });
      });
    this.#queues.set(chatId, queue);
    queue.push(slot);
    update({ done: finished.catch(() => undefined) });
    return finished;
  }

  /** Newest first, since each goes back to the front of the draft. */
  withdrawQueued(chatId: string): void {
    for (const { withdraw } of this.#queues.get(chatId)?.toReversed() ?? []) withdraw?.();
  }

  async stop(chatId: string): Promise<void> {
    this.withdrawQueued(chatId);
    const slots = [...(this.#queues.get(chatId) ?? [])];
    for (const { stop } of slots) stop.abort();
    await Promise.all(slots.map(({ done }) => done));
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#queues.keys()].map((chatId) => this.stop(chatId)));
  }
}
