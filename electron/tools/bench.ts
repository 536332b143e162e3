import { randomUUID } from 'node:crypto';
import type { JsonObject } from '#shared/json/json';
import { NO_ENTRY } from '../store/calls';
import { type Keep, untilSaved } from '../store/sqlite/faults';
import type { Store } from '../store/store';
import type { Dispatch } from './dispatch';

/** Runs tools for the Servers screen, in the same way as a chat does, but in none that is listed. */
export class Bench {
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<void>>();

  constructor(
    private readonly store: Store,
    private readonly dispatch: Dispatch,
  ) {}

  run(server: string, tool: string, args: JsonObject): Promise<void> {
    const { signal } = this.#closing;
    const keep: Keep = (save) => untilSaved(save, signal);
    const call = this.store.calls.save({
      id: randomUUID(),
      chatId: this.store.chats.scratch(),
      entryId: NO_ENTRY,
      origin: 'person',
      server,
      tool,
      arguments: args,
      state: 'queued',
    });
    const running: Promise<void> = this.dispatch
      .runAll([{ call }], { signal, keep })
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
  }
}
