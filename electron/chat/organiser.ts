import { Emitter } from '#shared/emitter';
import { Problem } from '#shared/failure';
import { truncate } from '#shared/format';
import { LIMITS } from '#shared/limits';
import type { Store } from '../store/store';
import type { Jobs } from './jobs';

interface Change {
  description: string;
  chatId: string;
  undo: () => void;
  timer: NodeJS.Timeout;
}

/** Renames, pins and deletes chats. The last change can be undone for a while, and only then is a deletion final. */
export class Organiser {
  readonly changed = new Emitter();
  #last?: Change;

  constructor(
    private readonly store: Store,
    private readonly jobs: Jobs,
  ) {}

  get undoable(): string | null {
    return this.#last?.description ?? null;
  }

  rename(chatId: string, typed: string): void {
    const title = typed.toWellFormed().replace(/\s+/g, ' ').trim();
    if (title === '' || title.length > LIMITS.titleChars)
      throw new Problem(`A title needs from 1 to ${LIMITS.titleChars} characters.`);
    const before = this.store.chats.get(chatId).title;
    if (title !== before)
      this.#change('Renamed', chatId, (done) => this.store.chats.rename(chatId, done ? title : before));
  }

  pin(chatId: string, pinned: boolean): void {
    this.#change(pinned ? 'Pinned' : 'Unpinned', chatId, (done) =>
      this.store.chats.mark(chatId, 'pinned', done === pinned),
    );
  }

  async delete(chatId: string): Promise<void> {
    await this.jobs.stop(chatId);
    this.#change('Deleted', chatId, (done) => this.store.chats.mark(chatId, 'deleted', done));
  }

  /** Gives the chat that the change was made to. */
  undo(): string | undefined {
    const last = this.#last;
    last?.undo();
    this.keep();
    return last?.chatId;
  }

  keep(): void {
    clearTimeout(this.#last?.timer);
    this.#last = undefined;
    this.changed.emit();
    this.store.purgeDeleted();
  }

  #change(verb: string, chatId: string, apply: (done: boolean) => void): void {
    this.keep();
    const description = `${verb} “${truncate(this.store.chats.get(chatId).title, 40)}”`;
    apply(true);
    this.#last = {
      description,
      chatId,
      undo: () => apply(false),
      timer: setTimeout(() => this.keep(), LIMITS.undoMs),
    };
    this.changed.emit();
  }
}
