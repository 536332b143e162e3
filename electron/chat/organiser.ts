import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { Store } from '../store/store';
import type { Conversation } from './conversation';

interface Change {
  description: string;
  chatId?: string;
  undo: () => void;
  /** Called once it can no longer be undone. */
  finish?: () => void;
}

/** Renames, pins and deletes chats. Each change, and any that is offered from elsewhere, can be undone for a while, and only then is a deletion final. */
export class Organiser {
  readonly changed = new Emitter();
  #changes: (Change & { timer: NodeJS.Timeout })[] = [];

  constructor(
    private readonly store: Store,
    private readonly conversation: Conversation,
  ) {}

  get undoable(): string | null {
    return this.#changes.at(-1)?.description ?? null;
  }

  rename(chatId: string, typed: string): void {
    const title = typed.toWellFormed().replace(/\s+/g, ' ').trim();
    if (title === '' || title.length > LIMITS.titleChars)
      throw new Problem(`A title must be 1 to ${LIMITS.titleChars} characters long.`);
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
    // Deleting twice must not offer to undo a deletion whose erasing has begun.
    if (!this.store.chats.has(chatId)) return;
    const caveat =
      this.store.damagedCopies.length > 0
        ? '. A damaged copy of the database may still hold it: delete that in Settings.'
        : '';
    this.#change('Deleted', chatId, (done) => this.store.chats.mark(chatId, 'deleted', done), caveat);
    // This comes after the write, so that the chat is untouched if the write fails.
    await this.conversation.jobs.abandon(chatId);
  }

  /** Going to a search result in another branch puts later messages out of sight, so it can be undone too. */
  visit(chatId: string, entryId: number): void {
    const path = this.store.entries.path(chatId);
    const leaf = path.at(-1)?.id ?? entryId;
    if (path.some(({ id }) => id === entryId)) return;
    this.#change('Switched to another branch of', chatId, (done) =>
      this.conversation.reveal(chatId, done ? entryId : leaf),
    );
  }

  /** Undoes the latest change, and gives the id of its chat. */
  undo(): string | undefined {
    const last = this.#changes.at(-1);
    last?.undo();
    delete last?.finish;
    this.keep((change) => change === last);
    return last?.chatId;
  }

  /** Makes changes final: all of them, or those picked. */
  keep(picked: (change: Change) => boolean = () => true): void {
    for (const { timer, finish } of this.#changes.filter(picked)) {
      clearTimeout(timer);
      finish?.();
    }
    this.#changes = this.#changes.filter((change) => !picked(change));
    this.changed.emit();
    this.eraseDeleted();
  }

  /** Erases deleted chats, except those whose deletion can still be undone. */
  eraseDeleted(): void {
    this.store.purgeDeleted(this.#changes.flatMap(({ chatId }) => chatId ?? []));
  }

  /** For a change that has just been made. */
  offerUndo(change: Change): void {
    const timer = setTimeout(
      () => this.store.isOpen && this.keep((other) => other === offered),
      LIMITS.undoMs,
    );
    const offered = { ...change, timer: timer.unref() };
    this.#changes.push(offered);
    this.changed.emit();
  }

  #change(verb: string, chatId: string, apply: (done: boolean) => void, caveat = ''): void {
    const description = `${verb} “${truncate(this.store.chats.get(chatId).title, 40)}”${caveat}`;
    apply(true);
    this.offerUndo({ description, chatId, undo: () => apply(false) });
  }
}
