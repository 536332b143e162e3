import type { Dispose } from '#shared/base/emitter';

export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A time limit that stands still while anything holds it, so that a person's time is never counted. */
export class PausableTimer {
  #remaining: number;
  #startedAt = 0;
  #holds = 0;
  #timeout?: NodeJS.Timeout;

  constructor(
    ms: number,
    private readonly onExpire: () => void,
  ) {
    this.#remaining = Math.min(ms, LONGEST_TIMER_MS);
    this.#run();
  }

  hold(): Dispose {
    if (this.#holds++ === 0) {
      clearTimeout(this.#timeout);
      this.#remaining -= Date.now() - this.#startedAt;
    }
    let released = false;
    return () => {
      if (!released && --this.#holds === 0) this.#run();
      released = true;
    };
  }

  stop(): void {
    this.hold();
  }

  #run(): void {
    this.#startedAt = Date.now();
    this.#timeout = setTimeout(this.onExpire, Math.max(0, this.#remaining));
  }
}
