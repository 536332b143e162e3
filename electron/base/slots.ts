import type { Dispose } from '#shared/base/emitter';

/** Lets a few at a time go ahead, in the order in which they asked. */
export class Slots {
  readonly #waiting: ((release: Dispose) => void)[] = [];

  constructor(private free: number) {}

  /** Gives the function that hands the slot on. */
  take(): Promise<Dispose> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#handOut();
    });
  }

  #handOut(): void {
    if (this.free === 0 || this.#waiting.length === 0) return;
    this.free--;
    this.#waiting.shift()?.(() => {
      this.free++;
      this.#handOut();
    });
  }
}
