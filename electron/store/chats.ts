import { randomUUID } from 'node:crypto';
import type { Feature } from '#shared/chat/features';
import type { Pin } from '#shared/chat/projects';
import type { ChatSummary } from '#shared/chat/chat';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { stringifyJson } from '#shared/json/exact-json';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import type { Effort, PermissionMode } from '#shared/settings/settings';
import type { Database } from './sqlite/database';

/** Something that the person has allowed for one chat. With only `server` and `launch`, it is the whole server. */
export interface StoredAllowance {
  server: string;
  /** The fingerprint of how the server was started. */
  launch: string;
  id?: string;
  label?: string;
  /** The fingerprints of the definitions that it covers. */
  tools?: string[];
  /** What their arguments must be, as in a rule's brackets. */
  condition?: string;
  /** Addresses and hosts that no longer make a call ask. Such an allowance covers no tool. */
  addresses?: string[];
}

/** A chat's own choices. chat/scope.ts fills in those that are absent. */
export interface ChatOptions {
  /** The pins that its first draft was given. One that has no chip was removed by the person. */
  offeredPins?: Pin[];
  /** It failed while another chat was open, and has not been opened since. */
  failedUnseen?: true;
  /** Absent beside a model, it is the default provider. */
  provider?: string;
  model?: string;
  effort?: Effort | 'default';
  mode?: PermissionMode;
  webSearch?: boolean;
  features?: Partial<Record<Feature, boolean>>;
  allowedServers?: StoredAllowance[];
  /** One with no `tool` is the whole server. */
  switchedOff?: { server: string; tool?: string }[];
  /** Their keys. */
  skillsOff?: string[];
  /** The leaves at which branches were left, the latest last. entries.ts keeps it. */
  leftAt?: number[];
}

export interface ChatRow {
  id: string;
  title: string;
  project?: string;
  options: ChatOptions;
}

const RECORD_ID = '00000000-0000-0000-0000-000000000000';

const LISTED = `
  SELECT id, title, updated_at AS updatedAt, pinned, project_id AS project, options ->> 'failedUnseen' AS failed,
    options ->> '$.features.memory' AS memory
  FROM chats WHERE (leaf_id IS NOT NULL OR title != '') AND NOT deleted ORDER BY pinned DESC, updated_at DESC`;

export class Chats {
  readonly listChanged = new Emitter();
  readonly optionsChanged = new Emitter<string>();
  #scratchId?: string;

  constructor(private readonly database: Database) {}

  /** A chat with no message and no title. There is at most one for each project and one outside them, and none is listed. */
  blank(project?: string): string {
    const existing = this.database.get<{ id: string }>(
      "SELECT id FROM chats WHERE leaf_id IS NULL AND title = '' AND NOT deleted AND project_id IS ?",
      project ?? null,
    );
    if (existing) return existing.id;
    const id = randomUUID();
    this.database.run(
      'INSERT INTO chats (id, updated_at, project_id) VALUES (?, ?, ?)',
      id,
      Date.now(),
      project ?? null,
    );
    return id;
  }

  /** Holds work that belongs to no chat. It is marked as deleted, so it is never listed, and the next launch erases it. */
  scratch(): string {
    if (this.#scratchId) return this.#scratchId;
    const id = randomUUID();
    this.database.run('INSERT INTO chats (id, updated_at, deleted) VALUES (?, ?, 1)', id, Date.now());
    return (this.#scratchId = id);
  }

  /** Erasing any chat compacts the file and renews its copy, so erasing this empty one clears what other rows have left behind. */
  addEmptyDeleted(): void {
    this.database.run('INSERT INTO chats (id, updated_at, deleted) VALUES (?, 0, 1)', randomUUID());
  }

  /** Holds the calls of earlier launches' scratch chats. It too is marked as deleted, but is never erased. */
  record(): string {
    this.database.run('INSERT OR IGNORE INTO chats (id, updated_at, deleted) VALUES (?, 0, 1)', RECORD_ID);
    return RECORD_ID;
  }

  /** Those that are marked as deleted in order to be erased. */
  deleted(): string[] {
    return this.database
      .all<{ id: string }>('SELECT id FROM chats WHERE deleted AND id != ?', RECORD_ID)
      .map(({ id }) => id)
      .filter((id) => !this.isScratch(id));
  }

  isScratch(id: string): boolean {
    return id === this.#scratchId;
  }

  /** With no project, out of the one that it is in. */
  move(id: string, project?: string): void {
    this.database.run('UPDATE chats SET project_id = ? WHERE id = ?', project ?? null, id);
    this.database.afterCommit(() => {
      this.optionsChanged.emit(id);
      this.listChanged.emit();
    });
  }

  has(id: string): boolean {
    return this.database.get('SELECT 1 FROM chats WHERE id = ? AND NOT deleted', id) !== undefined;
  }

  get(id: string): ChatRow {
    const row = this.database.get<{ title: string; project: string | null; body: ChatOptions }>(
      'SELECT title, project_id AS project, options AS body FROM chats WHERE id = ?',
      id,
    );
    if (!row) throw new Problem('That chat no longer exists.');
    return { id, title: row.title, project: row.project ?? undefined, options: row.body };
  }

  /** Pinned chats first, and then the latest. */
  list(): ChatSummary[] {
    return this.database
      .all<
        Omit<ChatSummary, 'pinned' | 'failed'> & {
          pinned: number;
          failed: number | null;
          memory: number | null;
        }
      >(LISTED)
      .map(({ memory, ...row }) => ({
        ...row,
        pinned: row.pinned === 1,
        failed: row.failed === 1,
        ...(memory === 0 && { isOutOfMemory: true }),
      }));
  }

  rename(id: string, title: string): void {
    this.database.run('UPDATE chats SET title = ? WHERE id = ?', title, id);
    this.database.afterCommit(() => this.listChanged.emit());
  }

  /** A chat that is marked as deleted is out of sight, and still whole. */
  mark(id: string, flag: 'pinned' | 'deleted', on: boolean): void {
    this.database.run(`UPDATE chats SET ${flag} = ? WHERE id = ?`, Number(on), id);
    this.database.afterCommit(() => this.listChanged.emit());
  }

  /** Moves the chat to the top of the list, and gives it a title if it has none. */
  touch(id: string, title: string): void {
    this.database.run(
      "UPDATE chats SET updated_at = ?, title = iif(title = '', ?, title) WHERE id = ?",
      Date.now(),
      title,
      id,
    );
    this.database.afterCommit(() => this.listChanged.emit());
  }

  renameServer(from: string, to: string): void {
    // Within a JSON text the quotes would be escaped, so this matches nothing but a `server` key.
    const member = (name: string): string => `"server":${stringifyJson(name)}`;
    const renamed = this.database.all<{ id: string }>(
      'UPDATE chats SET options = replace(options, ?1, ?2) WHERE instr(options, ?1) RETURNING id',
      member(from),
      member(to),
    );
    this.database.afterCommit(() => renamed.forEach(({ id }) => this.optionsChanged.emit(id)));
  }

  replaceProvider(from: string, to: string): void {
    const moved = this.database.all<{ id: string }>(
      "UPDATE chats SET options = json_set(options, '$.provider', ?2) WHERE options ->> 'model' IS NOT NULL AND coalesce(options ->> 'provider', ?3) = ?1 RETURNING id",
      from,
      to,
      DEFAULT_PROVIDER,
    );
    this.database.afterCommit(() => moved.forEach(({ id }) => this.optionsChanged.emit(id)));
  }

  setOptions(id: string, change: ChatOptions): void {
    const options = { ...this.get(id).options, ...change };
    this.database.run('UPDATE chats SET options = ? WHERE id = ?', options, id);
    this.database.afterCommit(() => this.optionsChanged.emit(id));
    if ('failedUnseen' in change || 'features' in change)
      this.database.afterCommit(() => this.listChanged.emit());
  }
}
