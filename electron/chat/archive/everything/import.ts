import { parseJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import { mapInSlices } from '../../../base/pacing';
import { WorkerJobs } from '../../../base/workers/jobs';
import type { Batch, Packed, ReaderJobs } from '../reading/reader.worker';
import createWorker from '../reading/reader.worker?nodeWorker';
import type { ImportRecord, RecordOf } from '../records';
import { ArrivingChat } from './arriving-chat';
import { ArrivingProjects } from './arriving-projects';
import type { TransferRun } from './run';

/** The window is sent the whole list of chats each time. */
const ANNOUNCE_EVERY_MS = 5_000;
const READER = { memoryMb: 1_024, idleMs: 600_000 };
const BATCH_DEADLINE_MS = 300_000;
const ERASING_TRIES = 10;

class Importer {
  readonly #projects: ArrivingProjects;
  #chat?: ArrivingChat;

  constructor(private readonly run: TransferRun) {
    this.#projects = new ArrivingProjects(run);
  }

  get isBetweenChats(): boolean {
    return !this.#chat;
  }

  async take({ json, bytes }: Packed): Promise<void> {
    const record = { ...asObject(parseJson(json)), bytes } as ImportRecord;
    if (record.type === 'skipped') this.run.skip(record.name, record.reason);
    else if (record.type === 'project-file') await this.#projects.addFile(record);
    else if (record.type === 'project') this.#projects.add(record);
    else if (record.type === 'note') this.#addNote(record);
    else if (record.type === 'blob') await this.#chat?.addBlob(record.bytes);
    else if (record.type === 'entry') this.#chat?.entries.push(record);
    else if (record.type === 'end') this.endChat(record);
    else {
      this.endChat();
      await this.#eraseIfDeleted(record.id);
      this.#chat = new ArrivingChat(this.run, record);
    }
  }

  endChat(record?: RecordOf<'end'>): void {
    const chat = this.#chat;
    this.#chat = undefined;
    chat?.save(record);
  }

  /** Someone else's archive could plant a note, so each waits for the person's yes. */
  #addNote({ id, text, at, project, chatId }: RecordOf<'note'>): void {
    const { store, report, skip } = this.run;
    if (store.notes.has(id)) return;
    if (project !== null && !store.projects.find(project))
      return skip(text, 'It is a note of a project that is not here.');
    store.notes.save({ id, text, at, project, chatId, state: 'waiting' });
    report.notes++;
  }

  /** A chat that was deleted here comes back under the same id, so the old one must be gone first. */
  async #eraseIfDeleted(chatId: string): Promise<void> {
    const { store, organiser } = this.run;
    if (store.whole.find(chatId) !== 'deleted') return;
    organiser.keep((change) => change.chatId === chatId);
    // Anything that the person saves meanwhile interrupts the erasing.
    for (let tries = 0; tries < ERASING_TRIES && store.whole.find(chatId); tries++) await store.upkeep.run();
  }
}

/** A worker reads one batch ahead while main writes the last. Cancelling keeps the chats that have arrived. */
export async function importFiles(run: TransferRun, paths: string[]): Promise<void> {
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
      await mapInSlices(records, (record) => {
        if (importer.isBetweenChats) signal.throwIfAborted();
        return importer.take(record);
      });
      await store.search.catchUp();
      report.progress = progress;
      if (failure) throw new Problem(failure);
    }
  } finally {
    clearInterval(announcer);
    signal.removeEventListener('abort', stopReading);
    reader.close();
    try {
      importer.endChat();
    } finally {
      store.chats.listChanged.emit();
    }
  }
}
