import { randomUUID } from 'node:crypto';
import type { ReturnedRun, Run } from '#shared/chat/chat';
import { Emitter } from '#shared/base/emitter';

/** Tools and prompts that were queued from a form, and taken back before they ran. Their values wait here until the app quits. */
export class ReturnedRuns {
  readonly changed = new Emitter();
  #runs: (ReturnedRun & { chatId: string })[] = [];

  of(chatId: string): ReturnedRun[] {
    return this.#runs.filter((run) => run.chatId === chatId);
  }

  /** In front, since the queue gives back its newest first. */
  add(chatId: string, run: Run): void {
    this.#runs.unshift({ ...run, chatId, id: randomUUID() });
    this.changed.emit();
  }

  discard(id: string): void {
    this.#runs = this.#runs.filter((run) => run.id !== id);
    this.changed.emit();
  }
}
