import { stringifyJson } from '#shared/json/exact-json';
import type { Database } from './sqlite/database';

/** Small facts on one topic that outlive a restart, such as the window's place. What a person made has a table instead. */
export class Remembered<Value> {
  readonly #values: Map<string, Value>;

  constructor(
    private readonly database: Database,
    private readonly topic: string,
  ) {
    const rows = database.all<{ key: string; body: Value }>(
      'SELECT key, value AS body FROM remembered WHERE topic = ?',
      topic,
    );
    this.#values = new Map(rows.map(({ key, body }) => [key, body]));
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  entries(): [string, Value][] {
    return [...this.#values];
  }

  set(key: string, value: Value): void {
    this.database.run(
      'INSERT OR REPLACE INTO remembered VALUES (?, ?, ?)',
      this.topic,
      key,
      stringifyJson(value),
    );
    this.#values.set(key, value);
  }

  delete(key: string): void {
    this.database.run('DELETE FROM remembered WHERE topic = ? AND key = ?', this.topic, key);
    this.#values.delete(key);
  }
}
