import type { Chip } from '#shared/content';
import type { Database } from './database';

/** A message that has left the composer, but waits for a reply to end or for its attachments to be read. */
export interface Outgoing {
  id: number;
  chatId: string;
  text: string;
  chips: Chip[];
}

/** What is on its way into a conversation: drafts, outgoing messages, and the reply that is streaming. */
export class Unsent {
  readonly #outgoing = new Set<Outgoing>();

  constructor(private readonly database: Database) {}

  text(chatId: string): string {
    return (
      this.database.get<{ text: string }>('SELECT text FROM drafts WHERE chat_id = ?', chatId)?.text ?? ''
    );
  }

  saveText(chatId: string, text: string): void {
    this.database.run(
      'INSERT INTO drafts (chat_id, text) VALUES (?, ?) ON CONFLICT DO UPDATE SET text = excluded.text',
      chatId,
      text,
    );
  }

  chips(chatId: string): Chip[] {
    const row = this.database.get<{ chips: string }>('SELECT chips FROM drafts WHERE chat_id = ?', chatId);
    return row ? (JSON.parse(row.chips) as Chip[]) : [];
  }

  saveChips(chatId: string, chips: Chip[]): void {
    this.database.run(
      'INSERT INTO drafts (chat_id, chips) VALUES (?, ?) ON CONFLICT DO UPDATE SET chips = excluded.chips',
      chatId,
      JSON.stringify(chips),
    );
  }

  /** Wherever the chip is by now: in the draft, or in a message that is waiting. */
  replaceChip(chatId: string, chip: Chip): void {
    const replaced = (chips: Chip[]): Chip[] => chips.map((other) => (other.id === chip.id ? chip : other));
    this.saveChips(chatId, replaced(this.chips(chatId)));
    for (const outgoing of this.#outgoing) outgoing.chips = replaced(outgoing.chips);
  }

  outgoing(): Outgoing[] {
    return this.database
      .all<Omit<Outgoing, 'chips'> & { chips: string }>(
        'SELECT id, chat_id AS chatId, text, chips FROM outgoing ORDER BY id DESC',
      )
      .map((row) => ({ ...row, chips: JSON.parse(row.chips) as Chip[] }));
  }

  moveOut(chatId: string, text: string): Outgoing {
    return this.database.transaction(() => {
      const chips = this.chips(chatId);
      const id = this.database.run(
        'INSERT INTO outgoing (chat_id, text, chips) VALUES (?, ?, ?)',
        chatId,
        text,
        JSON.stringify(chips),
      );
      this.database.run('DELETE FROM drafts WHERE chat_id = ?', chatId);
      const outgoing = { id, chatId, text, chips };
      this.#outgoing.add(outgoing);
      return outgoing;
    });
  }

  moveBack(outgoing: Outgoing): void {
    const { chatId, text, chips } = outgoing;
    this.database.transaction(() => {
      this.saveText(chatId, [text, this.text(chatId)].filter(Boolean).join('\n\n'));
      this.saveChips(chatId, [...chips, ...this.chips(chatId)]);
      this.delivered(outgoing);
    });
  }

  delivered(outgoing: Outgoing): void {
    this.database.run('DELETE FROM outgoing WHERE id = ?', outgoing.id);
    this.#outgoing.delete(outgoing);
  }

  streams(): { chatId: string; text: string }[] {
    return this.database.all('SELECT chat_id AS chatId, text FROM streams');
  }

  saveStream(chatId: string, text: string): void {
    this.database.run('INSERT OR REPLACE INTO streams VALUES (?, ?)', chatId, text);
  }

  clearStream(chatId: string): void {
    this.database.run('DELETE FROM streams WHERE chat_id = ?', chatId);
  }
}
