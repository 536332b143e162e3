import { basename } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { type StartProcess, WorkerJobs } from '../../base/workers/jobs';
import type { ChatFiles, StoredTable } from '../../store/files';
import type { Blobs } from '../../store/blobs';
import type { Piece, Reading } from '../piece';
import { textTokens } from '../tokens';
import { tableName } from './names';
import { quoteName, type Rows, type TableFormat } from './table';
import type { Result, Source, TableJobs } from './tables.process';

export interface TableText {
  /** What the person calls it, such as a file's name, or a file's and a sheet's. */
  name: string;
  text: string;
  format: TableFormat;
}

export type Outline = Pick<Piece, 'loss' | 'remark' | 'hasCaution' | 'wholeTokens' | 'tables'> & {
  forClaude: string[];
};

export const QUERY_TOOL = 'trefoil_query';
const PROCESS = { memoryMb: 2_000, idleMs: 30_000 };

export interface TableTools {
  blobs: Blobs;
  filesOf: (chatId: string) => ChatFiles;
  startProcess: StartProcess;
}

export const outlineOf = ({ name, outline = '' }: StoredTable): string =>
  `[Outline of the table ${name}. To read its rows, use ${QUERY_TOOL}.]\n${outline}`;

/** Keeps large tables out of the window, and answers questions about them. Only its process ever parses one. */
export class Tables {
  #process?: WorkerJobs<TableJobs>;

  constructor(private readonly tools: TableTools) {}

  /** What goes in the piece in place of the text. Undefined for a small table, and when the person wants all of it sent. */
  async outline(
    { chatId, signal, choices }: Reading,
    { name, text, format }: TableText,
  ): Promise<Outline | undefined> {
    const wholeTokens = textTokens(text);
    if (choices?.whole || wholeTokens <= LIMITS.largeTableTokens) return undefined;
    const { blobs } = this.tools;
    const blob = await blobs.put(chatId, text);
    const jobs = await this.#jobs();
    let description;
    try {
      description = await jobs.run(
        'describe',
        { path: blobs.path(blob), format },
        { deadlineMs: LIMITS.queryMs, signal },
      );
    } catch (error) {
      signal?.throwIfAborted();
      if (format === 'unknown') return undefined;
      return {
        forClaude: [text],
        remark: `It is sent as text, because it cannot be read as a table. ${messageOf(error)}`,
      };
    }
    if (!description) return undefined;
    const { text: outline, remark, hasCaution } = description;
    const table = this.#keep(chatId, name, { blob, format, outline });
    return { forClaude: [outlineOf(table)], tables: [table.name], remark, hasCaution, wholeTokens };
  }

  /** A complete result is kept as a table too, under the `name` that is returned. */
  async query(reading: Reading, sql: string): Promise<Result & { name?: string }> {
    const result = await this.#run(reading, sql);
    if (!result.isComplete) return result;
    const blob = await this.tools.blobs.put(reading.chatId, result.json);
    return { ...result, name: this.#keep(reading.chatId, 'result', { blob, format: 'result' }).name };
  }

  /** The rows of a table or of a query's result, up to the limit for a query. */
  async rowsOf(reading: Reading, name: string): Promise<Rows> {
    const { columns, rows, isComplete } = await this.#run(reading, `SELECT * FROM ${quoteName(name)}`);
    return { columns, rows, isComplete };
  }

  #keep(chatId: string, title: string, content: Omit<StoredTable, 'name'>): StoredTable {
    const table = {
      ...content,
      name: tableName(title, [basename(content.blob), content.format, content.outline]),
    };
    this.tools.filesOf(chatId).addTable(table);
    return table;
  }

  async #run({ chatId, signal }: Reading, sql: string): Promise<Result> {
    const { blobs, filesOf } = this.tools;
    const sources: Record<string, Source> = {};
    // Only the tables that it may name are loaded.
    for (const { name, blob, format } of filesOf(chatId).tables(sql.toLowerCase().match(/\w+/g) ?? [])) {
      if (!blobs.has(blob)) throw new Problem(`The stored copy of ${name} is missing or damaged.`);
      sources[name] = { path: blobs.path(blob), format };
    }
    try {
      return await (
        await this.#jobs()
      ).run('query', { sources, sql }, { deadlineMs: LIMITS.queryMs, signal });
    } catch (error) {
      signal?.throwIfAborted();
      throw new Problem(`The query failed: ${messageOf(error)}`);
    }
  }

  async #jobs(): Promise<WorkerJobs<TableJobs>> {
    const { default: script } = await import('./tables.process?modulePath');
    return (this.#process ??= new WorkerJobs((options) => this.tools.startProcess(script, options), PROCESS));
  }
}
