import { setTimeout as delay } from 'node:timers/promises';

const SLICE_MS = 10;
const PIECES = 20;

/** Lets the window be served. `setImmediate` would not do: after a read, it runs before the window's turn. */
export const pause = (): Promise<void> => delay(0);

/** For work that arrives in pieces, from many callers. Each waits for those before it, and for a pause every few pieces. */
export class Pacer {
  #last = Promise.resolve();
  #sinceIdle = 0;

  turn(): Promise<void> {
    const position = ++this.#sinceIdle;
    if (position % PIECES === 0) this.#last = this.#last.then(pause);
    return this.#last.then(() => {
      if (position === this.#sinceIdle) this.#sinceIdle = 0;
    });
  }
}

/** `map` that pauses every few milliseconds. */
export async function mapInSlices<Item, Mapped>(
  items: Iterable<Item>,
  map: (item: Item) => Mapped | Promise<Mapped>,
): Promise<Mapped[]> {
  const mapped: Mapped[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    mapped.push(await map(item));
    if (performance.now() < sliceEnd) continue;
    await pause();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return mapped;
}
