import { Emitter } from '#shared/base/emitter';
import { messageOf } from '#shared/base/failure';
import type { DamageCopies } from '../../store/sqlite/damage';
import { Damaged, DAMAGED_CHAT } from '../../store/sqlite/faults';
import { logError } from '../error-log';

/** Confines a chat that cannot be read to that chat, and holds the words that say so. */
export class DamageReport {
  readonly changed = new Emitter();
  readonly #words = new Map<string, string>();

  constructor(private readonly copies: DamageCopies) {}

  about(chatId: string): string | undefined {
    return this.#words.get(chatId);
  }

  /** Undefined if `read` fails, which is then reported. */
  attempt<Value>(chatId: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!this.#words.has(chatId)) this.#report(chatId, error);
      return undefined;
    }
  }

  #report(chatId: string, error: unknown): void {
    const say = (words: string): void => {
      this.#words.set(chatId, words);
      this.changed.emit();
    };
    if (!(error instanceof Damaged)) {
      void logError(error);
      return say(`This chat cannot be read (${messageOf(error)}).`);
    }
    say(error.message);
    if (error.message !== DAMAGED_CHAT) return;
    this.copies.keepFor(chatId).then(
      (path) => say(`${DAMAGED_CHAT} A copy of the database is kept at ${path}.`),
      (failure: unknown) => say(`${DAMAGED_CHAT} The database could not be copied: ${messageOf(failure)}`),
    );
  }
}
