import { app, type BrowserWindow } from 'electron';
import { systemCodeOf } from '#shared/base/failure';
import { VIEW_SCHEME } from '#shared/content/views';

const MOST_MEGABYTES = 750;
const CHECK_MS = 200;

function end(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (systemCodeOf(error) !== 'ESRCH') throw error;
  }
}

/** Ends a preview that takes too much memory. It is measured from outside, since a busy frame cannot report on itself. */
export class PreviewMemory {
  /** By origin. */
  readonly #watched = new Map<string, (reason: string | null) => void>();
  #timer?: NodeJS.Timeout;

  constructor(private readonly window: BrowserWindow) {}

  watch(id: string): Promise<string | null> {
    this.#timer ??= setInterval(() => this.#check(), CHECK_MS).unref();
    return new Promise((resolve) => this.#watched.set(`${VIEW_SCHEME}://${id}`, resolve));
  }

  #check(): void {
    const isGone = this.window.isDestroyed() || this.window.webContents.isCrashed();
    const page = isGone ? undefined : this.window.webContents.mainFrame;
    const metrics = app.getAppMetrics();
    for (const [origin, settle] of this.#watched) {
      const pid = page?.frames.find((frame) => frame.origin === origin)?.osProcessId;
      const memory = metrics.find((each) => each.pid === pid)?.memory;
      const isOver = (memory?.workingSetSize ?? 0) > MOST_MEGABYTES * 1024 && pid !== page?.osProcessId;
      if (pid && !isOver) continue;
      this.#watched.delete(origin);
      settle(pid ? `It took more than ${MOST_MEGABYTES} MB of memory, and was ended.` : null);
      if (pid) end(pid);
    }
    if (this.#watched.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
