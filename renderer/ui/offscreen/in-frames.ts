/** Laying out what a job makes takes up to ten times as long as the job, so this fills about a frame. */
const WORK_MS = 2;
const LONGEST_WAIT_MS = 200;

const waiting = new Set<() => void>();
let isScheduled = false;

function work(): void {
  const until = performance.now() + WORK_MS;
  for (const job of [...waiting].reverse()) {
    if (waiting.delete(job)) job();
    if (performance.now() > until) break;
  }
  isScheduled = waiting.size > 0;
  // What is left waits for a spare moment, so that a backlog does not hold up the text that is still arriving.
  if (isScheduled) requestIdleCallback(() => requestAnimationFrame(work), { timeout: LONGEST_WAIT_MS });
}

/** Does a few jobs in each frame, the newest first, since the end of a chat is what is on screen. Gives a way to cancel. */
export function inFrames(job: () => void): () => void {
  waiting.add(job);
  if (!isScheduled) requestAnimationFrame(work);
  isScheduled = true;
  return () => void waiting.delete(job);
}
