import type { Activity } from '#shared/chat/chat';
import { Emitter } from '#shared/base/emitter';
import { type Keep, untilSaved } from '../store/sqlite/faults';

/** One piece of work in one chat, such as a message and the turn that follows it. */
export interface Job {
  chatId: string;
  signal: AbortSignal;
  show: (step: Activity['step']) => void;
  /** The message is now in the conversation, so it is no longer shown as waiting, nor given back. */
  settleMessage: () => void;
  /** Goes on after Stop, since what has been said or done by then must still be saved. */
  keep: Keep;
}

type GiveBack = (stopped: boolean) => void;

interface Slot {
  stop: AbortController;
  /** Aborts when the chat is deleted or the app quits, and saving can wait no longer. */
  abandon: AbortController;
  /** Why each write that is waiting was refused. */
  unsaved: Map<object, string>;
  step: Activity['step'];
  message?: string;
  giveBack?: GiveBack;
  /** Set until the work begins. */
  withdraw?: () => void;
  done: Promise<unknown>;
}

function stepOf({ step, unsaved, stop }: Slot): Activity['step'] {
  const [reason] = unsaved.values();
  return reason === undefined ? step : { kind: 'saving', reason, stopped: stop.signal.aborted };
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
      return slots[0] ? [[chatId, { step: stepOf(slots[0]), pending }] as const] : [];
    });
    return Object.fromEntries(busy);
  }

  isBusy(chatId: string): boolean {
    return this.#queues.has(chatId);
  }

  /** `giveBack` is called if the work is stopped, or fails, before it has settled its message. */
  run(
    chatId: string,
    work: (job: Job) => Promise<void>,
    { text, giveBack }: { text?: string; giveBack?: GiveBack } = {},
  ): Promise<void> {
    const queue = this.#queues.get(chatId) ?? [];
    const slot: Slot = {
      stop: new AbortController(),
      abandon: new AbortController(),
      unsaved: new Map(),
      step: { kind: 'preparing' },
      message: text,
      giveBack,
      done: Promise.resolve(),
      withdraw: () => {
        slot.stop.abort();
        slot.withdraw = undefined;
        returnMessage();
      },
    };
    const update = (change: Partial<Slot>): void => {
      Object.assign(slot, change);
      this.changed.emit();
    };
    const returnMessage = (): void => {
      slot.giveBack?.(slot.stop.signal.aborted);
      job.settleMessage();
    };
    const job: Job = {
      chatId,
      signal: slot.stop.signal,
      show: (step) => update({ step }),
      settleMessage: () => update({ message: undefined, giveBack: undefined }),
      keep: (save) => this.#keep(slot, save),
    };
    const finished = (queue.at(-1)?.done ?? Promise.resolve())
      .then(() => {
        slot.withdraw = undefined;
        return job.signal.aborted ? undefined : work(job);
      })
      .catch((error: unknown) => {
        returnMessage();
        if (!job.signal.aborted) throw error;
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
    this.changed.emit();
    await Promise.all(slots.map(({ done }) => done));
  }

  /** Stops, and gives what is still unsaved only one more try. */
  abandon(chatId: string): Promise<void> {
    for (const { abandon } of this.#queues.get(chatId) ?? []) abandon.abort();
    return this.stop(chatId);
  }

  async abandonAll(): Promise<void> {
    await Promise.all([...this.#queues.keys()].map((chatId) => this.abandon(chatId)));
  }

  async #keep<Saved>({ abandon, unsaved }: Slot, save: () => Saved | Promise<Saved>): Promise<Saved> {
    try {
      return await untilSaved(save, abandon.signal, (reason) => {
        unsaved.set(save, reason);
        this.changed.emit();
      });
    } finally {
      if (unsaved.delete(save)) this.changed.emit();
    }
  }
}
