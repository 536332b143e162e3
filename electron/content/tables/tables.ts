import { basename } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { truncate } from '#shared/text/format';
import { type StartProcess, WorkerJobs } from '../../base/workers/jobs';
import type { ChatFiles, StoredTable } from '../../store/files';
import type { Blobs } from '../../store/blobs';
import type { Piece, Reading } from '../piece';
import { textTokens } from '../tokens';
import type { Records } from './every-row';
import { tableName } from './names';
import { quoteName, type Rows, type TableFormat } from './table';
import type { Query, Result, Source, TableJobs } from './tables.process';
import { writeWhole } from './whole-file';

export interface TableText {
  /** What the person calls it, such as a file's name, or a file's and a sheet's. */
  name: string;
  text: string;
  format: TableFormat;
  /** What Claude gets if the table is sent whole, where that is not `text`. */
  whole?: string;
}

export type Outline = Pick<Piece, 'loss' | 'remark' | 'hasCaution' | 'wholeTokens' | 'tables'> & {
  forClaude: string[];
};

export const QUERY_TOOL = 'trefoil_query';
export const TABLE_IS_OUTDATED = `Its table still holds the earlier rows. Query that with ${QUERY_TOOL} to learn the new one's name.`;
const REMARK_CHARS = 2_000;
const PROCESS = { memoryMb: 2_000, idleMs: 30_000 };
/** A full sheet takes longer than a query may. */
const WORKBOOK = { deadlineMs: 120_000 };
const NOT_SAVED = 'The table could not be saved as Excel.';

export interface TableTools {
  blobs: Blobs;
  filesOf: (chatId: string) => Pick<ChatFiles, 'tables' | 'addTable'> & Partial<Pick<ChatFiles, 'versions'>>;
  startProcess: StartProcess;
}

export const outlineOf = ({ name, outline = '' }: StoredTable): string =>
  `[Outline of the table ${name}. To read its rows, use ${QUERY_TOOL}.]\n${outline}`;

/** Keeps large tables out of the window, and answers questions about them. Only its process ever parses one. */
export class Tables {
  #process?: WorkerJobs<TableJobs>;

  constructor(private readonly tools: TableTools) {}

  /**
   * Keeps a table for queries, and gives what Claude gets of it: an outline if it is large, and otherwise all of it and its
   * name. Undefined if it is no table.
   */
  async outline(
    { chatId, signal, choices }: Reading,
    { name: title, text, format, whole = text }: TableText,
  ): Promise<Outline | undefined> {
    if (choices?.onlyShown) return undefined;
    const wholeTokens = textTokens(whole);
    const isCostly = !choices?.whole && wholeTokens > LIMITS.largeTableTokens;
    const { blobs, filesOf } = this.tools;
    const blob = await blobs.put(chatId, text);
    const name = tableName(title, [basename(blob), format]);
    const jobs = await this.#jobs();
    let description;
    try {
      description = await jobs.run(
        'describe',
        { name, path: blobs.path(blob), format },
        { deadlineMs: LIMITS.queryMs, signal },
      );
    } catch (error) {
      signal?.throwIfAborted();
      if (format === 'unknown') return undefined;
      return {
        forClaude: [whole],
        remark: `It is sent as text, because it cannot be read as a table. ${messageOf(error)}`,
      };
    }
    if (!description) return undefined;
    const { text: outline, brief, size, cautions, notes, rowCount, isPartial } = description;
    const table = { name, blob, format, outline };
    filesOf(chatId).addTable(table);
    const kept = { tables: [name], hasCaution: cautions.length > 0 };
    const remarkOf = (lines: string[]): string | undefined =>
      truncate(lines.join('\n'), REMARK_CHARS) || undefined;
    if (!isCostly || (isPartial && format === 'unknown') || rowCount < LIMITS.largeTableRows) {
      const note = `[For exact sums and joins, ${QUERY_TOOL} has the table ${name}. ${brief}]`;
      // The end of a long result may be cut off.
      const forClaude = isCostly ? [note, whole] : [whole, note];
      return { ...kept, forClaude, remark: remarkOf(cautions) };
    }
    const remark = remarkOf([
      `Its ${size} are sent as an outline, and queried when needed.`,
      ...cautions,
      ...notes,
    ]);
    return { ...kept, forClaude: [outlineOf(table)], remark, wholeTokens };
  }

  /** A complete result is kept as a table too, under the `name` that is returned. */
  async query(reading: Reading, sql: string): Promise<Result & { name?: string }> {
    const result = await this.#run(reading, sql);
    if (!result.isComplete) return result;
    const blob = await this.tools.blobs.put(reading.chatId, result.json);
    const name = tableName('result', [basename(blob), 'result']);
    this.tools.filesOf(reading.chatId).addTable({ name, blob, format: 'result' });
    return { ...result, name };
  }

  /** The rows of a table or of a query's result, up to the limit for a query. */
  async rowsOf(reading: Reading, name: string): Promise<Rows & { cautions: string[] }> {
    const { columns, rows, isComplete } = await this.#run(reading, `SELECT * FROM ${quoteName(name)}`);
    // A query that reads no column meets only the cautions that are about the whole table.
    const { cautions } = await this.#run(reading, `SELECT count(*) FROM ${quoteName(name)}`);
    return { columns, rows, isComplete, cautions };
  }

  /** Every row of a query's result, for a script. */
  records(reading: Reading, sql: string, valuesJson: string): Promise<Records> {
    return this.#ask(reading, sql, (jobs, query, limits) =>
      jobs.run('records', { ...query, valuesJson }, limits),
    );
  }

  /** Writes every row of a query's result as CSV. */
  save(reading: Reading, sql: string, path: string): Promise<void> {
    return writeWhole(path, (partial) =>
      this.#ask(reading, sql, (jobs, query, limits) => jobs.run('save', { ...query, path: partial }, limits)),
    );
  }

  /** Writes every row of a query's result as a workbook. `order` lists their indexes, if they have been sorted. */
  saveAsExcel(reading: Reading, sql: string, path: string, order?: number[]): Promise<void> {
    return writeWhole(path, (partial) =>
      this.#ask(
        reading,
        sql,
        (jobs, query) => jobs.run('saveResult', { ...query, path: partial, order }, WORKBOOK),
        NOT_SAVED,
      ),
    );
  }

  /** Writes a table of text as a workbook. `cells` is the JSON of its heading and rows. */
  saveCellsAsExcel(cells: string, path: string): Promise<void> {
    return writeWhole(path, async (partial) => {
      try {
        await (await this.#jobs()).run('saveWritten', { cells, path: partial }, WORKBOOK);
      } catch (error) {
        throw new Problem(`${NOT_SAVED} ${messageOf(error)}`);
      }
    });
  }

  /** Every row of a query's result, for the clipboard. */
  copy(reading: Reading, sql: string): Promise<{ text: string; html: string }> {
    return this.#ask(reading, sql, (jobs, query, limits) => jobs.run('copy', query, limits));
  }

  #run(reading: Reading, sql: string): Promise<Result> {
    return this.#ask(reading, sql, (jobs, query, limits) => jobs.run('query', query, limits));
  }

  async #ask<Reply>(
    { chatId, signal }: Reading,
    sql: string,
    run: (
      jobs: WorkerJobs<TableJobs>,
      query: Query,
      limits: { deadlineMs: number; signal?: AbortSignal },
    ) => Promise<Reply>,
    failed = 'The query failed:',
  ): Promise<Reply> {
    const { blobs, filesOf } = this.tools;
    const sources: Record<string, Source> = {};
    // Only the tables that it may name are loaded. One that is kept apart comes with its source's.
    const words = (sql.toLowerCase().match(/\w+/g) ?? []).flatMap((word) => [
      word,
      word.replace(/_\d+$/, ''),
    ]);
    const named = filesOf(chatId).tables(words);
    for (const { name, blob, format } of named) {
      if (!blobs.has(blob)) throw new Problem(`The stored copy of ${name} is missing or damaged.`);
      sources[name] = { path: blobs.path(blob), format };
    }
    const outdated: Query['outdated'] = {};
    // A result may have come from any table, and only the process reads which.
    for (const table of named.some(({ format }) => format === 'result') ? filesOf(chatId).tables() : named) {
      const caution = await this.#ifOutdated({ chatId, signal }, table);
      if (caution) outdated[table.name] = caution;
    }
    try {
      return await run(
        await this.#jobs(),
        { sources, outdated, sql },
        { deadlineMs: LIMITS.queryMs, signal },
      );
    } catch (error) {
      signal?.throwIfAborted();
      throw new Problem(`${failed} ${messageOf(error)}`);
    }
  }

  /** A table never changes. Once its file has, the file is read again, under another name. */
  async #ifOutdated(reading: Reading, table: StoredTable): Promise<string | undefined> {
    const { versions } = this.tools.filesOf(reading.chatId);
    if (!versions || table.format === 'result') return undefined;
    const latest = versions.replacing(table);
    if (!latest) return undefined;
    const text = latest.isText && !latest.tables ? versions.text(latest) : undefined;
    const { tables = [] } =
      (text && (await this.outline(reading, { name: latest.name, text, format: table.format }))) || latest;
    const now = tables.length > 0 ? `is the table ${tables.join(' and ')}` : 'cannot be read as a table';
    return `${table.name} holds an earlier version of ${latest.name}. The latest, version ${latest.number}, ${now}.`;
  }

  async #jobs(): Promise<WorkerJobs<TableJobs>> {
    const { default: script } = await import('./tables.process?modulePath');
    return (this.#process ??= new WorkerJobs((options) => this.tools.startProcess(script, options), PROCESS));
  }
}
