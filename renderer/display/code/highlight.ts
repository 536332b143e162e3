export interface HighlightJob {
  id: number;
  code: string;
  language: string;
}

export interface Token {
  text: string;
  color?: string;
}

/** The worker holds its grammars in some ten megabytes, so it is ended when it has had nothing to do for this long. */
const IDLE_MS = 15_000;

const waiting = new Map<number, (lines: Token[][]) => void>();
let worker: Worker | undefined;
let nextId = 0;
let idleTimer: number | undefined;

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function startWorker(): Worker {
  const started = new Worker(new URL('./highlight.worker.ts', import.meta.url), { type: 'module' });
  started.onmessage = ({ data }: MessageEvent<{ id: number; lines: Token[][] }>) => {
    waiting.get(data.id)?.(data.lines);
    waiting.delete(data.id);
    if (waiting.size === 0) idleTimer = window.setTimeout(endWorker, IDLE_MS);
  };
  return started;
}

/** Colours code off the main thread. There are no lines for a language that it does not know. */
export function highlight(code: string, language: string): Promise<Token[][]> {
  const job: HighlightJob = { id: nextId++, code, language };
  clearTimeout(idleTimer);
  (worker ??= startWorker()).postMessage(job);
  return new Promise((resolve) => waiting.set(job.id, resolve));
}
