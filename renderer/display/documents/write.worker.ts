// Writes one document, away from the window's thread. A failure goes back as its message.
import { messageOf } from '#shared/base/failure';
import type { Job, Written } from './model';

async function write(job: Job): Promise<Written> {
  if (job.format === 'pdf') return (await import('./page')).writePage(job);
  return (await import('./word/document')).writeWord(job);
}

self.onmessage = ({ data }: MessageEvent<Job>): void =>
  void write(data)
    .catch(messageOf)
    .then((result) => self.postMessage(result));
