/** A `Storage` that is only a map. As with a real one, its items are also its properties. */
function memoryStorage(): object {
  const items = new Map<string | symbol, string>();
  const methods = {
    getItem: (key: unknown): string | null => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown): void => void items.set(String(key), String(value)),
    removeItem: (key: unknown): void => void items.delete(String(key)),
    clear: (): void => items.clear(),
    key: (index: number): string | symbol | null => [...items.keys()][index] ?? null,
    get length(): number {
      return items.size;
    },
  };
  return new Proxy(methods, {
    get: (target, key): unknown => (key in target ? Reflect.get(target, key) : items.get(key)),
    set: (_target, key, value) => Boolean(items.set(key, String(value))),
    has: (target, key) => key in target || items.has(key),
    deleteProperty: (_target, key) => items.delete(key) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_target, key) =>
      items.has(key)
        ? { value: items.get(key), enumerable: true, configurable: true, writable: true }
        : undefined,
  });
}

/** Chromium logs these two to files that every origin shares, where a value stays readable after it is cleared. */
export function keepStorageInMemory(): void {
  for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { value: memoryStorage(), configurable: true });
}
