import { messageOf } from '#shared/base/failure';
import type { IndexStatus } from '#shared/chat/memory';
import type { Searched } from '#shared/chat/projects';
import { sameJson } from '#shared/json/json';
import type { WorkerJobs } from '../../base/workers/jobs';
import type { Extracted, Extractor } from './extraction';
import type { FoundPassage, IndexJobs } from './index.worker';
import type { ListedFile } from './listing';

const LIMIT = { deadlineMs: 300_000 };
/** What is read is added in batches, each short enough for a search to wait behind. */
const BATCH = { ms: 300, chars: 300_000 };
const LISTED_PROBLEMS = 300;
/** The folders are listed again only after this many times as long as the last listing took. */
const REST = 5;

export interface IndexTools {
  jobs: WorkerJobs<IndexJobs>;
  extractor: Extractor;
  onChange: () => void;
}

/** One project's index. Whenever it is used, it first looks at what has changed on the disk. */
export class ProjectIndex {
  #total = 0;
  #unread: ListedFile[] = [];
  #problems: IndexStatus['problems'] = [];
  #reading?: Promise<void>;
  #surveyed?: { searched: Searched; done: Promise<void>; staleAt: number };

  constructor(
    private readonly index: string,
    private readonly tools: IndexTools,
  ) {}

  get status(): IndexStatus {
    return {
      files: this.#total,
      left: this.#unread.length,
      isWorking: this.#reading !== undefined || this.#surveyed?.staleAt === Infinity,
      problems: this.#problems.slice(0, LISTED_PROBLEMS),
      problemCount: this.#problems.length,
    };
  }

  /** Settles when every file has been read. */
  get whenRead(): Promise<void> {
    return this.#reading ?? Promise.resolve();
  }

  /** Settles once the index holds nothing that is out of date or no longer `searched`. What is new is then read in the background. */
  refresh(searched: Searched): Promise<void> {
    const last = this.#surveyed;
    if (last && sameJson(last.searched, searched) && performance.now() < last.staleAt) return last.done;
    const surveyed = { searched, done: Promise.resolve(), staleAt: Infinity };
    this.#surveyed = surveyed;
    let ms = 0;
    surveyed.done = this.#survey(searched)
      .then((took) => void (ms = took))
      .finally(() => {
        surveyed.staleAt = performance.now() + REST * ms;
        this.tools.onChange();
      });
    return surveyed.done;
  }

  stop(): void {
    [this.#unread, this.#problems, this.#total, this.#surveyed] = [[], [], 0, undefined];
  }

  async remove(): Promise<void> {
    this.stop();
    await this.tools.jobs.run('remove', { index: this.index }, LIMIT);
  }

  search(query: string, most: number): Promise<FoundPassage[]> {
    return this.tools.jobs.run('search', { index: this.index, query, most }, LIMIT);
  }

  /** A passage, with `reach` others on each side of it. */
  around(id: string, reach: number): Promise<FoundPassage[]> {
    return this.tools.jobs.run('around', { index: this.index, id, reach }, LIMIT);
  }

  holds(path: string): Promise<boolean> {
    return this.tools.jobs.run('holds', { index: this.index, path }, LIMIT);
  }

  /** Gives how long the listing took. */
  async #survey(searched: Searched): Promise<number> {
    // This ends the reading of the earlier list, which may name files that are no longer to be searched.
    const before = (this.#unread = [...this.#unread]);
    const { files, problems, total, ms } = await this.tools.jobs.run(
      'survey',
      { index: this.index, searched },
      LIMIT,
    );
    if (this.#unread !== before) return ms;
    [this.#unread, this.#problems, this.#total] = [files, problems, total];
    const reading = this.#read(files)
      .catch(
        (error: unknown) =>
          void problems.unshift({ name: 'The index', reason: `It could not be saved: ${messageOf(error)}` }),
      )
      .finally(() => {
        if (this.#reading === reading) this.#reading = undefined;
        this.tools.onChange();
      });
    this.#reading = reading;
    return ms;
  }

  /** Takes files off `unread` as they are added, for as long as that is the present list. */
  async #read(unread: ListedFile[]): Promise<void> {
    while (unread.length > 0) {
      const read: [ListedFile, Extracted][] = [];
      const until = performance.now() + BATCH.ms;
      let chars = 0;
      for (const file of unread) {
        const extracted = await this.tools.extractor.read(file.path);
        if (this.#unread !== unread) return;
        read.push([file, extracted]);
        if ((chars += extracted.text.length) > BATCH.chars || performance.now() > until) break;
      }
      await this.tools.jobs.run('add', { index: this.index, read }, LIMIT);
      if (this.#unread !== unread) return;
      unread.splice(0, read.length);
      for (const [{ name }, { problem }] of read) if (problem) this.#problems.push({ name, reason: problem });
      this.tools.onChange();
    }
  }
}
