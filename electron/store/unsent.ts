import type { Chip } from '#shared/content/content';
import type { Database } from './sqlite/database';

/** A message that has left the composer, but waits for a reply to end or for its attachments to be read. */
export interface Outgoing {
  id: number;
  chatId: string;
  text: string;
  chips: Chip[];
}

/** What has been typed in a file's editor. `version` is the one that the edit began from. */
export interface FileDraft {
  chatId: string;
  version: string;
  text: string;
}

/** What is on its way into a conversation: drafts, outgoing messages, unsaved edits, and the reply that is streaming. */
export class Unsent {
  readonly #outgoing = new Set<Outgoing>();
  /** The chips of each draft that has been opened, so that they are parsed only once. */
  readonly #drafts = new Map<string, Chip[]>();
  /** A chip is replaced and never modified, so its identity tells whether its row is up to date. */
  readonly #saved = new WeakSet<Chip>();

  constructor(private readonly database: Database) {}

  text(chatId: string): string {
    return (
      this.database.get<{ text: string }>('SELECT text FROM drafts WHERE chat_id = ?', chatId)?.text ?? ''
    );
  }

  saveText(chatId: string, text: string): void {
    this.database.transaction(() => {
      this.database.run('INSERT OR REPLACE INTO drafts VALUES (?, ?)', chatId, text);
      this.#write(chatId, this.chips(chatId));
    });
  }

  chips(chatId: string): Chip[] {
    const chips = this.#drafts.get(chatId) ?? this.#read(chatId, null);
    this.#drafts.set(chatId, chips);
    return chips;
  }

  saveChips(chatId: string, chips: Chip[]): void {
    this.database.transaction(() => {
      this.database.run(
        'DELETE FROM chips WHERE chat_id = ? AND outgoing_id IS NULL AND id NOT IN (SELECT value FROM json_each(?))',
        chatId,
        chips.map(({ id }) => id),
      );
      this.#write(chatId, chips);
      this.database.afterCommit(() => this.#drafts.set(chatId, chips));
    });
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
      this.#write(chatId, [chip], waiting?.id);
    } catch (error) {
      console.error('An attachment could not be saved. It will be with the next change to its draft.', error);
    }
  }

  /** Newest first. */
  outgoing(): Outgoing[] {
    return this.database
      .all<Omit<Outgoing, 'chips'>>('SELECT id, chat_id AS chatId, text FROM outgoing ORDER BY id DESC')
      .map((row) => ({ ...row, chips: this.#read(row.chatId, row.id) }));
  }

  moveOut(chatId: string, text: string): Outgoing {
    const { database } = this;
    const chips = this.chips(chatId);
    const id = database.transaction(() => {
      this.#write(chatId, chips);
      const added = database.run('INSERT INTO outgoing (chat_id, text) VALUES (?, ?)', chatId, text);
      database.run(
        'UPDATE chips SET outgoing_id = ? WHERE chat_id = ? AND outgoing_id IS NULL',
        added,
        chatId,
      );
      database.run('DELETE FROM drafts WHERE chat_id = ?', chatId);
      return added;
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
      this.database.run('UPDATE chips SET outgoing_id = NULL WHERE outgoing_id = ?', outgoing.id);
      this.delivered(outgoing);
      this.saveText(chatId, [text, this.text(chatId)].filter(Boolean).join('\n\n'));
      this.saveChips(chatId, chips);
    });
  }

  delivered(outgoing: Outgoing): void {
    this.database.run('DELETE FROM outgoing WHERE id = ?', outgoing.id);
    this.database.afterCommit(() => this.#outgoing.delete(outgoing));
  }

  fileDrafts(): FileDraft[] {
    return this.database.all('SELECT chat_id AS chatId, version, text FROM file_drafts');
  }

  saveFileDraft({ chatId, version, text }: FileDraft): void {
    this.database.run('INSERT OR REPLACE INTO file_drafts VALUES (?, ?, ?)', chatId, version, text);
  }

  clearFileDraft({ chatId, version }: FileDraft): void {
    this.database.run('DELETE FROM file_drafts WHERE chat_id = ? AND version = ?', chatId, version);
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

  #read(chatId: string, outgoingId: number | null): Chip[] {
    const chips = this.database
      .all<{ body: Chip }>(
        'SELECT body FROM chips WHERE chat_id = ? AND outgoing_id IS ? ORDER BY position',
        chatId,
        outgoingId,
      )
      .map(({ body }) => body);
    for (const chip of chips) this.#saved.add(chip);
    return chips;
  }

  /** Only those that have changed, and none if the chat is gone, as when a slow read ends after the chat was erased. */
  #write(chatId: string, chips: Chip[], outgoingId: number | null = null): void {
    for (const chip of chips.filter((one) => !this.#saved.has(one))) {
      this.database.run(
        `INSERT INTO chips (chat_id, outgoing_id, id, body) SELECT id, ?, ?, ? FROM chats WHERE id = ?
         ON CONFLICT DO UPDATE SET body = excluded.body`,
        outgoingId,
        chip.id,
        chip,
        chatId,
      );
      this.database.afterCommit(() => this.#saved.add(chip));
    }
  }
}
