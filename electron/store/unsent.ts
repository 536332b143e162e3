import type { Chip } from '#shared/content';
import type { Database } from './database';

/** What is on its way into a conversation: the person's draft, and the reply that is streaming. */
export class Unsent {
  constructor(private readonly database: Database) {}

  text(chatId: string): string {
    return this.database.get<{ text: string }>('SELECT text FROM drafts WHERE chat_id = ?', chatId)?.text ?? '';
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
