import { setTimeout as delay } from 'node:timers/promises';

const SLICE_MS = 10;

/** Lets the window be served. `setImmediate` would not do: after a read, it runs before the window's turn. */
export const pause = (): Promise<void> => delay(0);

/** `map` that pauses every few milliseconds. It is the one way in which main spreads out long work. */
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
