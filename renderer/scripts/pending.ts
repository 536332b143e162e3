type Callback = (...args: unknown[]) => void;

const { setTimeout: setNative, setInterval: repeatNative, clearTimeout: clearNative } = globalThis;

const LONG_MS = 10_000;

/** All that a script has begun and that is sure to come back: calls, imports and timers. */
export class Pending {
  readonly #open = new Set<unknown>();
  /** Intervals, and timers that are most likely a time-out that was never cleared. */
  readonly #long = new Set<unknown>();
  #onClose?: () => void;

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  /** Gives a new promise, so that a rejection which the script ignores still counts as unhandled. */
  track<Value>(promise: Promise<Value>): Promise<Value> {
    this.#open.add(promise);
    return promise.finally(() => this.#close(promise));
  }

  /** Replacements for the global timers. Libraries wait through these too. */
  timers(): object {
    const setTimeout = (run: Callback, ms?: number, ...args: unknown[]): unknown => {
      const id = setNative(() => {
        this.#close(id);
        run(...args);
      }, ms);
      this.#open.add(id);
      if ((ms ?? 0) > LONG_MS) this.#long.add(id);
      return id;
    };
    const setInterval = (run: Callback, ms?: number, ...args: unknown[]): unknown => {
      const id = repeatNative(run, ms, ...args);
      this.#open.add(id);
      this.#long.add(id);
      return id;
    };
    const clearTimeout = (id: number): void => {
      clearNative(id);
      this.#close(id);
    };
    const setImmediate = (run: Callback, ...args: unknown[]): void =>
      void this.track(nextTask()).then(() => run(...args));
    return { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval: clearTimeout };
  }

  /** What has just finished may begin something else, so it looks again after each wait. Gives how many long timers are left. */
  async drained(): Promise<number> {
    for (;;) {
      // Twice, since an unhandled rejection is reported a task after it happens.
      await nextTask().then(nextTask);
      if (this.#open.size === this.#long.size) return this.#long.size;
      await new Promise<void>((resolve) => (this.#onClose = resolve));
    }
  }

  #close(key: unknown): void {
    this.#open.delete(key);
    this.#long.delete(key);
    if (this.#open.size === this.#long.size) this.#onClose?.();
  }
}

/** A timer would do, but nested timers take 4 ms each, and a zip library waits thousands of times. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}
