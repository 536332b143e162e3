import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { Database } from './sqlite/database';

/** Small facts on one topic that outlive a restart, held in memory and written through. */
export class Remembered<Value> {
  readonly #values: Map<string, Value>;

  constructor(
    private readonly database: Database,
    private readonly topic: string,
  ) {
    const rows = database.all<{ key: string; value: string }>(
      'SELECT key, value FROM remembered WHERE topic = ?',
      topic,
    );
    this.#values = new Map(rows.map(({ key, value }) => [key, parseJson(value) as Value]));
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
