import type { Chip } from '#shared/content/content';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { Database } from './sqlite/database';

/** The topic in the `remembered` table under which a chat's chips are stored. */
export const chipTopic = (chatId: string): string => `chips/${chatId}`;

/** What the `chips` column of a draft or an outgoing message holds. */
export const listOf = (chips: Chip[]): string => JSON.stringify(chips.map(({ id }) => id));

/** Stores each chip in a row of its own, so that a change to one does not rewrite the content of the others. */
export class ChipRows {
  /** A chip is replaced and never modified, so its identity tells whether its row is up to date. */
  readonly #saved = new WeakSet<Chip>();

  constructor(private readonly database: Database) {}

  /** A list from an earlier version holds whole chips instead of ids. A chip's row, if it has one, is newer. */
  read(chatId: string, list: string): Chip[] {
    return (JSON.parse(list) as (string | Chip)[]).flatMap((listed) => {
      const row = this.database.get<{ value: string }>(
        'SELECT value FROM remembered WHERE topic = ? AND key = ?',
        chipTopic(chatId),
        typeof listed === 'string' ? listed : listed.id,
      );
      if (!row) return typeof listed === 'string' ? [] : [listed];
      const chip = parseJson(row.value) as Chip;
      if (typeof listed === 'string') this.#saved.add(chip);
      return [chip];
    });
  }

  unsaved(chips: Chip[]): Chip[] {
    return chips.filter((chip) => !this.#saved.has(chip));
  }

  /** Call this only after the write has been committed. */
  markSaved(chips: Chip[]): void {
    for (const chip of chips) this.#saved.add(chip);
  }

  /** Writes nothing if the chat is gone, as when a slow read ends after the chat was erased. */
  write(chatId: string, chips: Chip[]): void {
    for (const chip of chips)
      this.database.run(
        'INSERT OR REPLACE INTO remembered SELECT ?, ?, ? FROM chats WHERE id = ?',
        chipTopic(chatId),
        chip.id,
        stringifyJson(chip),
        chatId,
      );
  }

  remove(chatId: string, list: string): void {
    for (const listed of JSON.parse(list) as (string | Chip)[])
      this.database.run(
        'DELETE FROM remembered WHERE topic = ? AND key = ?',
        chipTopic(chatId),
        typeof listed === 'string' ? listed : listed.id,
      );
  }
}
