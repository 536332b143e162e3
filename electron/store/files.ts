import type { BlobId } from '#shared/content/content';
import type { Blobs } from './blobs';
import type { Database } from './sqlite/database';
import type { Versions } from './versions';

export const TABLE_FORMATS = ['delimited', 'sheet', 'exact', 'json', 'unknown', 'result'] as const;

/** A table that can be queried: one that was attached or returned, or a query's result. */
export interface StoredTable {
  /** As SQL knows it. */
  name: string;
  /** Its text. */
  blob: BlobId;
  format: (typeof TABLE_FORMATS)[number];
  /** What Claude is told of it. A result has none. */
  outline?: string;
}

/** What one chat keeps beside its messages: content by its hash, files with their versions, and the tables that have names. */
export class ChatFiles {
  constructor(
    private readonly chatId: string,
    private readonly database: Database,
    private readonly blobs: Blobs,
    readonly versions: Versions,
  ) {}

  read(blob: BlobId): Buffer {
    return this.blobs.read(blob);
  }

  /** With no names, all of them. */
  tables(names?: string[]): StoredTable[] {
    const rows = this.database.all<Required<StoredTable>>(
      `SELECT name, blob, format, coalesce(outline, '') AS outline FROM files
       WHERE chat_id = ?1 AND (?2 IS NULL OR name IN (SELECT value FROM json_each(?2))) ORDER BY rowid`,
      this.chatId,
      names ?? null,
    );
    return rows.map((row) => ({ ...row, outline: row.outline || undefined }));
  }

  /** Adds nothing if the chat is gone, as when a slow read ends after the chat was erased. */
  addTable({ name, blob, format, outline }: StoredTable): void {
    this.database.run(
      'INSERT OR IGNORE INTO files SELECT id, ?, ?, ?, ? FROM chats WHERE id = ?',
      name,
      blob,
      format,
      outline ?? null,
      this.chatId,
    );
  }
}
