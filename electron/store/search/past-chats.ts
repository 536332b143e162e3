import { DEFAULT_PROVIDER } from '#shared/model/providers';
import { mapInSlices } from '../../base/pacing';
import type { Blobs } from '../blobs';
import type { EntryBody } from '../entries/entry';
import { proseOf } from '../entries/prose';
import type { Database } from '../sqlite/database';
import type { Search } from './search';
import type { TextIndex } from './text-index';

/** The chat that is asking. Everything here keeps within what it may be told. */
export interface Asker {
  chatId: string;
  project?: string;
  provider: string;
}

export interface PastChat {
  id: string;
  title: string;
  updatedAt: number;
}

export interface PastMessage {
  id: number;
  at: number;
  kind: EntryBody['kind'];
  text: string;
}

/** The latest entries are all looked at. Of older ones, only those that the index suggests. */
const SCANNED = 8_000;
const AT_ONCE = 1_000;
const SUGGESTED = 200;

const IS_PROSE = "kind IN ('user', 'prompt', 'assistant', 'file')";
const IN_REACH = `NOT chats.deleted AND chats.id != ?1 AND project_id IS ?2 AND options ->> '$.features.memory' IS NOT 0`;
const CHATS = `SELECT id, title, updated_at AS updatedAt FROM chats WHERE ${IN_REACH} AND leaf_id IS NOT NULL`;
const LATEST_ENTRIES = `
  SELECT entries.id FROM chats INDEXED BY chats_by_time CROSS JOIN entries ON chat_id = chats.id
  WHERE ${IN_REACH} ORDER BY updated_at DESC LIMIT ${SCANNED}`;
const MESSAGES = `
  SELECT entries.id FROM json_each(?3) CROSS JOIN entries ON entries.id = value
  CROSS JOIN chats ON chats.id = chat_id WHERE ${IS_PROSE} AND ${IN_REACH}`;
/** The messages of the active branch, the latest first. */
const BRANCH = `
  WITH RECURSIVE path (id) AS (
    SELECT leaf_id FROM chats WHERE id = ?3 AND ${IN_REACH}
    UNION ALL SELECT parent_id FROM entries JOIN path USING (id)
  )
  SELECT id, iif(kind = 'assistant', coalesce(body ->> 'provider', ?4), NULL) AS provider,
    iif(kind = 'file', body ->> 'name', NULL) AS file
  FROM path JOIN entries USING (id) WHERE ${IS_PROSE} ORDER BY id DESC`;

/** Other chats, as Claude may recall them: those of the same project that are neither deleted nor out of memory. */
export class PastChats {
  constructor(
    private readonly database: Database,
    private readonly index: TextIndex,
    private readonly search: Search,
    private readonly blobs: Blobs,
  ) {}

  latest({ chatId, project }: Asker, most: number): PastChat[] {
    return this.database.all(`${CHATS} ORDER BY updated_at DESC LIMIT ?3`, chatId, project ?? null, most);
  }

  reaches({ chatId, project }: Asker, pastId: string): boolean {
    return this.database.get(`${CHATS} AND id = ?3`, chatId, project ?? null, pastId) !== undefined;
  }

  holding({ chatId, project }: Asker, entryId: number): PastChat | undefined {
    return this.database.get(
      `${CHATS} AND id = (SELECT chat_id FROM entries WHERE id = ?3)`,
      chatId,
      project ?? null,
      entryId,
    );
  }

  /** The messages of a chat's active branch that the asker's provider wrote or answered, and its files' latest versions, oldest first. */
  branchOf({ chatId, project, provider }: Asker, pastId: string): number[] {
    const rows = this.database.all<{ id: number; provider: string | null; file: string | null }>(
      BRANCH,
      chatId,
      project ?? null,
      pastId,
      DEFAULT_PROVIDER,
    );
    // An edit that no reply follows belongs with the last reply.
    const last = rows.find((row) => row.provider !== null)?.provider;
    const files = new Set<string>();
    let answerer: string | undefined;
    return rows
      .flatMap(({ id, provider: own, file }) => {
        answerer = own ?? answerer;
        if (file === null) return answerer === provider ? id : [];
        const isLatest = !files.has(file);
        files.add(file);
        return isLatest && (answerer ?? last) === provider ? id : [];
      })
      .reverse();
  }

  /** Whether any branch of the chat has a reply from another provider than the asker's. */
  isMixed({ provider }: Asker, pastId: string): boolean {
    const other =
      "SELECT 1 FROM entries WHERE chat_id = ? AND kind = 'assistant' AND coalesce(body ->> 'provider', ?) != ? LIMIT 1";
    return this.database.get(other, pastId, DEFAULT_PROVIDER, provider) !== undefined;
  }

  /** Claude may be given only those that `branchOf` has named. */
  read(ids: number[]): PastMessage[] {
    return this.database
      .all<{ id: number; at: number; body: EntryBody }>(
        'SELECT entries.id, created_at AS at, body FROM json_each(?) CROSS JOIN entries ON entries.id = value',
        ids,
      )
      .map(({ id, at, body }) => ({ id, at, kind: body.kind, text: proseOf(body, this.blobs) }));
  }

  /** Entries that hold any of the folded terms, with the positions of those that they hold, and how many were looked at. */
  async matching(
    asker: Asker,
    terms: string[],
  ): Promise<{ matches: { id: number; held: number[] }[]; among: number }> {
    await this.search.catchUp();
    const latest = this.database.all<{ id: number }>(LATEST_ENTRIES, asker.chatId, asker.project ?? null);
    const older = latest.length < SCANNED ? [] : await this.#suggested(asker, terms);
    const ids = [...new Set([...latest.map(({ id }) => id), ...older])];
    const batches = Array.from({ length: Math.ceil(ids.length / AT_ONCE) }, (_, n) =>
      ids.slice(n * AT_ONCE, (n + 1) * AT_ONCE),
    );
    const matches = await mapInSlices(batches, (batch) => this.index.termsIn(batch, terms));
    return { matches: matches.flat(), among: ids.length };
  }

  /** Those of these entries that are messages within reach. */
  messagesAmong({ chatId, project }: Asker, ids: number[]): number[] {
    return this.database.all<{ id: number }>(MESSAGES, chatId, project ?? null, ids).map(({ id }) => id);
  }

  /** The latest that hold every term, and then the latest that hold each. A rare term thus reaches far back. */
  async #suggested(asker: Asker, terms: string[]): Promise<number[]> {
    const usable = terms.filter((term) => /^.{2}/u.test(term));
    const found: number[] = [];
    for (const wanted of [...(usable.length > 1 ? [usable] : []), ...usable.map((term) => [term])]) {
      const enough = found.length + SUGGESTED;
      const batches = this.index.holding(wanted, SUGGESTED);
      await mapInSlices(batches, (ids) => {
        found.push(...this.messagesAmong(asker, ids));
        if (found.length >= enough) batches.return(undefined);
      });
    }
    return found;
  }
}
