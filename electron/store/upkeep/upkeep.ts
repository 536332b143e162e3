import { statSync } from 'node:fs';
import { Emitter } from '#shared/base/emitter';
import { LONGEST_TIMER_MS } from '../../base/timer';
import { type StartProcess, type Worker, WorkerJobs } from '../../base/workers/jobs';
import { dailyCopyOf } from '../sqlite/copies';
import type { Database } from '../sqlite/database';
import type { UpkeepJobs } from './upkeep.process';

const IDLE_MS = 5_000;
const RETRY_MS = 60_000;
const DAY_MS = 86_400_000;
const STILL_DELETED = 'SELECT id FROM chats WHERE deleted AND id IN (SELECT value FROM json_each(?))';
const SIZE =
  'SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size';

/**
 * Erases deleted chats and renews the daily copy, once nothing has been written for a while. The work locks the database,
 * so it runs in a process that is ended as soon as the app needs to write, and is begun again at the next quiet moment.
 */
export class Upkeep {
  /** An erasure could not be finished, for this reason. It is tried again. */
  readonly failed = new Emitter<unknown>();
  #doomed: string[] = [];
  #process?: Worker;
  #stop?: AbortController;
  #running?: Promise<void>;
  #timer?: NodeJS.Timeout;
  #hasFailed = false;
  #writes = 0;

  constructor(
    private readonly files: { database: Database; index: Database; blobs: string },
    private readonly startProcess: StartProcess,
  ) {
    for (const { written } of [files.database, files.index])
      written.on(() => {
        this.#writes++;
        this.#runAfter(IDLE_MS);
      });
    this.#runAfter(IDLE_MS);
  }

  /** `chatIds` are all those whose deletion is final. */
  erase(chatIds: string[]): void {
    this.#doomed = chatIds;
    this.#runAfter(IDLE_MS);
  }

  /** Does now whatever is due. It never rejects, and may have been interrupted. */
  async run(): Promise<void> {
    await this.#running;
    await (this.#running ??= this.#work().finally(() => (this.#running = undefined)));
  }

  /** False if there is no process to end. */
  interrupt(): boolean {
    this.#stop?.abort();
    return this.#process !== undefined;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.interrupt();
  }

  #runAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.run(), ms).unref();
  }

  /** The copy is also renewed once the database has doubled, as on the first day or after an import. */
  #isCopyDue(): boolean {
    const { database } = this.files;
    const copy = statSync(dailyCopyOf(database.path), { throwIfNoEntry: false });
    const bytes = database.get<{ bytes: number }>(SIZE)?.bytes ?? 0;
    return !copy || Math.abs(Date.now() - copy.mtimeMs) > DAY_MS || bytes > 2 * copy.size;
  }

  async #work(): Promise<void> {
    const { database, index, blobs } = this.files;
    let chatIds: string[] = [];
    const { signal } = (this.#stop = new AbortController());
    const writesBefore = this.#writes;
    let jobs: WorkerJobs<UpkeepJobs> | undefined;
    try {
      if (!database.isOpen) return;
      chatIds = database.all<{ id: string }>(STILL_DELETED, this.#doomed).map(({ id }) => id);
      if (chatIds.length === 0 && !this.#isCopyDue()) return;
      const { default: script } = await import('./upkeep.process?modulePath');
      jobs = new WorkerJobs((options) => this.#track(this.startProcess(script, options)), {
        memoryMb: 512,
        idleMs: 0,
      });
      const input = { database: database.path, index: index.path, blobs, chatIds };
      const damaged = await jobs.run(chatIds.length > 0 ? 'erase' : 'copy', input, {
        deadlineMs: LONGEST_TIMER_MS,
        signal,
      });
      this.#hasFailed = false;
      if (!damaged) return;
      this.#stop = undefined;
      this.files[damaged].repair();
      this.#runAfter(IDLE_MS);
    } catch (error) {
      const wasDisturbed = signal.aborted || this.#writes > writesBefore;
      if (database.isOpen) this.#runAfter(wasDisturbed ? IDLE_MS : RETRY_MS);
      if (wasDisturbed) return;
      console.error('The database’s upkeep failed.', error);
      if (chatIds.length > 0 && !this.#hasFailed) this.failed.emit(error);
      this.#hasFailed = true;
    } finally {
      jobs?.close();
    }
  }

  #track(process: Worker): Worker {
    process.once('exit', () => {
      if (this.#process === process) this.#process = undefined;
    });
    return (this.#process = process);
  }
}
