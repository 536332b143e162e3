import { Emitter } from '#shared/base/emitter';
import { LIMITS } from '#shared/base/limits';
import type { Note } from '#shared/chat/memory';
import type { Database } from './sqlite/database';

const COLUMNS = 'id, text, at, project_id AS project, state, chat_id AS chatId';
const DAY_MS = 86_400_000;

/** What Claude has been asked to remember. One that is marked as deleted is out of sight, until it is erased. */
export class Notes {
  readonly changed = new Emitter();

  constructor(private readonly database: Database) {}

  /** Oldest first. */
  list(): Note[] {
    return this.database.all(`SELECT ${COLUMNS} FROM notes WHERE state != 'deleted' ORDER BY at, id`);
  }

  find(id: string): Note | undefined {
    return this.list().find((note) => note.id === id);
  }

  /** Those that a chat gets, in a project or outside them. */
  sentIn(project?: string | null): Note[] {
    return this.list().filter(
      (note) => note.state === 'kept' && (note.project === null || note.project === project),
    );
  }

  has(id: string): boolean {
    return this.database.get('SELECT 1 FROM notes WHERE id = ?', id) !== undefined;
  }

  /** `undoneIn` is the chat in which the person has just undone Claude's change to it. */
  save({ id, text, at, project, state, chatId }: Note, undoneIn?: string): void {
    this.database.run(
      'INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      ...[id, text, at, project, state, chatId, Date.now(), undoneIn ?? null],
    );
    this.database.afterCommit(() => this.changed.emit());
  }

  undoneIn(chatId: string, since: number): (Note & { changedAt: number })[] {
    return this.database.all(
      `SELECT ${COLUMNS}, changed_at AS changedAt FROM notes WHERE undone_in = ? AND changed_at > ?`,
      chatId,
      since,
    );
  }

  markDeleted(id: string): void {
    this.database.run("UPDATE notes SET state = 'deleted' WHERE id = ?", id);
    this.database.afterCommit(() => this.changed.emit());
  }

  /** Those that are marked as deleted, or were forgotten long ago. */
  dueForErasing(): Note[] {
    return this.database.all(
      `SELECT ${COLUMNS} FROM notes WHERE state = 'deleted' OR (state = 'forgotten' AND changed_at < ?)`,
      Date.now() - LIMITS.forgottenNoteDays * DAY_MS,
    );
  }

  remove(id: string): void {
    this.database.run('DELETE FROM notes WHERE id = ?', id);
    this.database.afterCommit(() => this.changed.emit());
  }
}
