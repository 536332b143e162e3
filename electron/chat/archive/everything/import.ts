import { setTimeout as delay } from 'node:timers/promises';
import { parseJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import { pause } from '../../../base/pacing';
import { WorkerJobs } from '../../../base/workers/jobs';
import type { Batch, Packed, ReaderJobs } from '../reading/reader.worker';
import createWorker from '../reading/reader.worker?nodeWorker';
import type { ImportRecord } from '../records';
import { ArrivingChat } from './arriving-chat';
import { ArrivingProjects } from './arriving-projects';
import type { Run } from './transfers';

/** The text that one transaction takes. Indexing it is most of the work, and then the rest of the app has its turn. */
const SLICE_CHARS = 60_000;
/** The window is sent the whole list of chats each time. */
const ANNOUNCE_EVERY_MS = 5_000;
const READER = { memoryMb: 1_024, idleMs: 600_000 };
const BATCH_DEADLINE_MS = 300_000;

class Importer {
  readonly #projects: ArrivingProjects;
  #chat?: ArrivingChat;
  /** Writes that wait for the next transaction, and what is to follow its commit. */
  #writes: (() => void)[] = [];
  #ended: ArrivingChat[] = [];
  #chars = 0;
  readonly #seen = new Set<string>();

  constructor(private readonly run: Run) {
    this.#projects = new ArrivingProjects(run);
  }

  get isBetweenChats(): boolean {
    return !this.#chat;
  }

  async take({ json, bytes }: Packed): Promise<void> {
    const record = { ...asObject(parseJson(json)), bytes } as ImportRecord;
    const chat = this.#chat;
    this.#chars += json.length;
    if (record.type === 'skipped') this.run.skip(record.name, record.reason);
    else if (record.type === 'project-file') await this.#projects.addFile(record);
    else if (record.type === 'project') this.#projects.add(record);
    else if (record.type === 'blob') await chat?.addBlob(record.bytes);
    else if (record.type === 'entry') this.#writes.push(() => chat?.addEntry(record));
    else if (record.type === 'end') this.#end(record);
    else {
      this.#end();
      // An export may hold a chat twice, and the second must see the first.
      if (this.#seen.has(record.id)) this.#commit();
      this.#seen.add(record.id);
      await this.#untilErased(record.id);
      this.#chat = new ArrivingChat(this.run, record);
    }
    if (this.#chars < SLICE_CHARS) return;
    this.#commit();
    await pause();
  }

  finish(): void {
    this.#end();
    this.#commit();
  }

  #end(record?: Parameters<ArrivingChat['end']>[0]): void {
    const chat = this.#chat;
    this.#chat = undefined;
    if (!chat) return;
    this.#writes.push(() => chat.end(record));
    this.#ended.push(chat);
  }

  #commit(): void {
    const [writes, ended] = [this.#writes.splice(0), this.#ended.splice(0)];
    const open = this.#chat;
    this.#chars = 0;
    // If the write fails, the open chat holds ids that were never saved, so it must not be ended.
    this.#chat = undefined;
    this.run.store.whole.writing(() => writes.forEach((write) => write()));
    this.#chat = open;
    for (const chat of ended) chat.committed();
  }

  /** A chat that was deleted here comes back under the same id, so the old one must be gone first. */
  async #untilErased(chatId: string): Promise<void> {
    const { store, organiser, signal } = this.run;
    if (store.whole.find(chatId) !== 'deleted') return;
    organiser.keep((change) => change.chatId === chatId);
    while (store.eraser.isBusy && store.whole.find(chatId)) await delay(20, undefined, { signal });
  }
}

/** A worker reads one batch ahead while main writes the last. Cancelling keeps the chats that have arrived. */
export async function importFiles(run: Run, paths: string[]): Promise<void> {
  const { store, report, signal } = run;
  const reader = new WorkerJobs<ReaderJobs>(createWorker, READER);
  const read = (): Promise<Batch> =>
    reader.run('next', paths, { deadlineMs: BATCH_DEADLINE_MS }).catch((error: unknown) => ({
      records: [],
      progress: report.progress,
      isLast: true,
      failure: `The file could not be read (${String(error)}).`,
    }));
  const importer = new Importer(run);
  const announcer = setInterval(() => store.chats.listChanged.emit(), ANNOUNCE_EVERY_MS);
  const stopReading = (): void => {
    if (importer.isBetweenChats) reader.close();
  };
  signal.addEventListener('abort', stopReading);
  try {
    for (let next: Promise<Batch> | undefined = read(); next;) {
      const { records, progress, isLast, failure }: Batch = await next;
      next = isLast ? undefined : read();
      for (const record of records) {
        if (importer.isBetweenChats) signal.throwIfAborted();
        await importer.take(record);
      }
      report.progress = progress;
      if (failure) throw new Problem(failure);
    }
  } finally {
    clearInterval(announcer);
    signal.removeEventListener('abort', stopReading);
    reader.close();
    try {
      importer.finish();
    } finally {
      store.chats.listChanged.emit();
    }
  }
}
