import type { Chip } from '#shared/content/content';
import { ChipRows, listOf } from './chip-rows';
import type { Database } from './sqlite/database';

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
  /** The chips of each draft that has been opened, so that they are parsed only once. */
  readonly #drafts = new Map<string, Chip[]>();
  readonly #rows: ChipRows;

  constructor(private readonly database: Database) {
    this.#rows = new ChipRows(database);
  }

  text(chatId: string): string {
    return (
      this.database.get<{ text: string }>('SELECT text FROM drafts WHERE chat_id = ?', chatId)?.text ?? ''
    );
  }

  saveText(chatId: string, text: string): void {
    this.#writeText(chatId, text);
    this.#catchUp(chatId);
  }

  chips(chatId: string): Chip[] {
    const chips = this.#drafts.get(chatId) ?? this.#rows.read(chatId, this.#listInDraft(chatId));
    this.#drafts.set(chatId, chips);
    return chips;
  }

  saveChips(chatId: string, chips: Chip[]): void {
    const kept = new Set(chips.map(({ id }) => id));
    const removed = this.chips(chatId).filter(({ id }) => !kept.has(id));
    this.database.transaction(() => {
      this.#rows.remove(chatId, listOf(removed));
      this.#rows.write(chatId, this.#rows.unsaved(chips));
      this.#writeList(chatId, chips);
    });
    this.#rows.markSaved(chips);
    this.#drafts.set(chatId, chips);
  }

  /** Updates a chip, whether it is in the draft or in a waiting message. If the write fails, it is kept in memory. */
  replaceChip(chatId: string, chip: Chip): void {
    const isOld = ({ id }: Chip): boolean => id === chip.id;
    const replaced = (chips: Chip[]): Chip[] => chips.map((other) => (isOld(other) ? chip : other));
    const inDraft = this.#drafts.get(chatId);
    const waiting = [...this.#outgoing].find(({ chips }) => chips.some(isOld));
    if (waiting) waiting.chips = replaced(waiting.chips);
    else if (inDraft?.some(isOld)) this.#drafts.set(chatId, replaced(inDraft));
    else return;
    try {
      this.#rows.write(chatId, [chip]);
      this.#rows.markSaved([chip]);
    } catch (error) {
      console.error('An attachment could not be saved. It will be with the next change to its draft.', error);
    }
  }

  outgoing(): Outgoing[] {
    return this.database
      .all<Omit<Outgoing, 'chips'> & { chips: string }>(
        'SELECT id, chat_id AS chatId, text, chips FROM outgoing ORDER BY id DESC',
      )
      .map((row) => ({ ...row, chips: this.#rows.read(row.chatId, row.chips) }));
  }

  moveOut(chatId: string, text: string): Outgoing {
    const chips = this.chips(chatId);
    const id = this.database.transaction(() => {
      this.#rows.write(chatId, this.#rows.unsaved(chips));
      this.database.run('DELETE FROM drafts WHERE chat_id = ?', chatId);
      return this.database.run(
        'INSERT INTO outgoing (chat_id, text, chips) VALUES (?, ?, ?)',
        chatId,
        text,
        listOf(chips),
      );
    });
    const outgoing = { id, chatId, text, chips };
    this.#drafts.delete(chatId);
    this.#outgoing.add(outgoing);
    return outgoing;
  }

  moveBack(outgoing: Outgoing, text = outgoing.text): void {
    const { chatId } = outgoing;
    const chips = [...outgoing.chips, ...this.chips(chatId)];
    this.database.transaction(() => {
      this.delivered(outgoing);
      this.#writeText(chatId, [text, this.text(chatId)].filter(Boolean).join('\n\n'));
      this.#rows.write(chatId, chips);
      this.#writeList(chatId, chips);
    });
    this.#rows.markSaved(chips);
    this.#drafts.set(chatId, chips);
  }

  delivered(outgoing: Outgoing): void {
    this.database.transaction(() => {
      const row = this.database.get<{ chips: string }>(
        'SELECT chips FROM outgoing WHERE id = ?',
        outgoing.id,
      );
      if (row) this.#rows.remove(outgoing.chatId, row.chips);
      this.database.run('DELETE FROM outgoing WHERE id = ?', outgoing.id);
    });
    this.database.afterCommit(() => this.#outgoing.delete(outgoing));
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

  /** Gives a row to each chip that lacks one: after a failed write, or in a draft from an earlier version. */
  #catchUp(chatId: string): void {
    const chips = this.chips(chatId);
    if (this.#rows.unsaved(chips).length > 0) this.saveChips(chatId, chips);
  }

  #listInDraft(chatId: string): string {
    return (
      this.database.get<{ chips: string }>('SELECT chips FROM drafts WHERE chat_id = ?', chatId)?.chips ??
      '[]'
    );
  }

  #writeList(chatId: string, chips: Chip[]): void {
    this.database.run(
      'INSERT INTO drafts (chat_id, chips) VALUES (?, ?) ON CONFLICT DO UPDATE SET chips = excluded.chips',
      chatId,
      listOf(chips),
    );
  }

  #writeText(chatId: string, text: string): void {
    this.database.run(
      'INSERT INTO drafts (chat_id, text) VALUES (?, ?) ON CONFLICT DO UPDATE SET text = excluded.text',
      chatId,
      text,
    );
  }
}
