import { Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { request } from '../../state/bridge';
import { showFailure } from '../../state/ui';
import { drawings } from './drawings';
import type { Format, Job, Written } from './model';
import { readDocument } from './read';

const NOTICES_SHOWN = 3;
const FORMULA_CHARS = 60;

function write(job: Job): Promise<Written> {
  const worker = new Worker(new URL('./write.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Written>((resolve, reject) => {
    const fail = (reason: string): void => reject(new Problem(`It could not be written: ${reason}`));
    worker.onmessage = ({ data }: MessageEvent<Written | string>): void =>
      typeof data === 'string' ? fail(data) : resolve(data);
    worker.onerror = (): void => fail('the writer stopped.');
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

function tellOf(notices: string[]): void {
  const more = notices.length - NOTICES_SHOWN;
  const lines = [...notices.slice(0, NOTICES_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])];
  showFailure({ message: `Saved, but not all of it could be drawn. ${lines.join(' ')}`, remedies: [] });
}

export async function saveDocument(
  format: Format,
  chatId: string,
  name: string,
  markdown: string,
): Promise<void> {
  const notices: string[] = [];
  const { style } = document.documentElement;
  style.cursor = 'progress';
  try {
    const paper = await request('documents.paper', {});
    if (!paper.ok) throw new Problem(paper.failure.message);
    const draw = drawings(chatId, format === 'pdf' ? 'svg' : 'png', (notice) => notices.push(notice));
    const parts = await readDocument(markdown, draw);
    const { content, untypeset } = await write({ format, title: name, paper: paper.value, parts });
    for (const source of untypeset)
      notices.push(`The formula ${truncate(source, FORMULA_CHARS)} stays as it was written.`);
    const saved = await (typeof content === 'string'
      ? request('documents.savePdf', { name, html: content })
      : request('documents.saveWord', { name, bytes: content }));
    if (!saved.ok) throw new Problem(saved.failure.message);
    if (saved.value && notices.length > 0) tellOf(notices);
  } finally {
    style.cursor = '';
  }
}
