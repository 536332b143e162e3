type Callback = (...args: unknown[]) => void;

const { setTimeout: setNative, setInterval: repeatNative, clearTimeout: clearNative } = globalThis;

/** All that a script has begun and that is sure to come back: calls, imports and timers. */
export class Pending {
  readonly #open = new Set<unknown>();
  #onEmpty?: () => void;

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
      return id;
    };
    const setInterval = (run: Callback, ms?: number, ...args: unknown[]): unknown => {
      const id = repeatNative(run, ms, ...args);
      this.#open.add(id);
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

  /** What has just finished may begin something else, so it looks again after each wait. */
  async drained(): Promise<void> {
    for (;;) {
      // Twice, since an unhandled rejection is reported a task after it happens.
      await nextTask().then(nextTask);
      if (this.isEmpty) return;
      await new Promise<void>((resolve) => (this.#onEmpty = resolve));
    }
  }

  #close(key: unknown): void {
    this.#open.delete(key);
    if (this.isEmpty) this.#onEmpty?.();
  }
}

/** A timer would do, but nested timers take 4 ms each, and a zip library waits thousands of times. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}
