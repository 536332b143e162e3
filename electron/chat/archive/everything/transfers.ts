import type { Transfer } from '#shared/chat/archive';
import { Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { TransferRun, TransferNeeds } from './run';

const REPORT_EVERY_MS = 300;

/** Runs one import or export at a time, and reports on it. */
export class Transfers {
  readonly changed = new Emitter();
  current: Transfer | null = null;
  #stop = new AbortController();
  #ended = Promise.resolve();

  constructor(private readonly parts: TransferNeeds) {}

  get isRunning(): boolean {
    return this.current?.state === 'running';
  }

  import(paths: string[]): Promise<void> {
    return this.#start('import', async (run) => (await import('./import')).importFiles(run, paths));
  }

  export(path: string): Promise<void> {
    return this.#start('export', async (run) => (await import('./write-archive')).writeArchive(run, path));
  }

  cancel(): Promise<void> {
    this.#stop.abort();
    return this.#ended;
  }

  dismiss(): void {
    if (!this.isRunning) this.current = null;
    this.changed.emit();
  }

  /** The promise never rejects: a failure is part of the report. */
  #start(kind: Transfer['kind'], work: (run: TransferRun) => Promise<void>): Promise<void> {
    if (this.isRunning) throw new Problem('Wait for the import or export that is running, or cancel it.');
    const counts = { progress: 0, chats: 0, grown: 0, unchanged: 0, projects: 0, notes: 0 };
    const report: Transfer = (this.current = {
      kind,
      state: 'running',
      ...counts,
      awaiting: [],
      skipped: [],
    });
    const { signal } = (this.#stop = new AbortController());
    const skip = (name: string, reason: string): void => {
      const group = report.skipped.find((other) => other.reason === reason) ?? {
        reason,
        count: 0,
        names: [],
      };
      if (group.count++ === 0) report.skipped.push(group);
      if (group.names.length < LIMITS.skippedNames) group.names.push(truncate(name, LIMITS.titleChars));
    };
    const timer = setInterval(() => this.changed.emit(), REPORT_EVERY_MS);
    const end = (ending: Partial<Transfer>): void => {
      clearInterval(timer);
      Object.assign(report, ending);
      this.changed.emit();
    };
    this.changed.emit();
    return (this.#ended = work({ ...this.parts, signal, report, skip }).then(
      () => end({ state: 'done', progress: 1 }),
      (error: unknown) =>
        end(signal.aborted ? { state: 'cancelled' } : { state: 'failed', failure: messageOf(error) }),
    ));
  }
}
