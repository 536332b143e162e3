import { serveJobs } from '../../base/workers/serve';
import { type Unread, whyUnread } from '../documents/office/unread';
import { refuseIfLong } from '../documents/sheets/sheet';
import { listZip } from '../documents/zip';
import { sum } from '../tokens';
import type { Contents, Opening } from './contents';
import { EPUB_INDEX, readEpub } from './epub';
import { readZip } from './listing';
import { readMail } from './mail';
import { readNotebook } from './notebook';

type Reader = (opening: Opening) => Promise<Contents | undefined> | Contents | undefined;

const job =
  (read: Reader) =>
  async (opening: Opening): Promise<Contents | Unread> => {
    try {
      const contents = await read(opening);
      refuseIfLong(sum(contents?.items.map((item) => (typeof item === 'string' ? item.length : 0)) ?? []));
      return contents ?? {};
    } catch (error) {
      return error instanceof SyntaxError ? { isDamaged: true } : whyUnread(error);
    }
  };

const jobs = {
  mail: job(({ bytes }) => readMail(bytes)),
  notebook: job(({ bytes }) => readNotebook(bytes)),
  zip: job(async ({ bytes, allowance }) => {
    const entries = await listZip(bytes);
    return entries.some(({ path }) => path === EPUB_INDEX) ? readEpub(entries) : readZip(entries, allowance);
  }),
};
export type ContainerJobs = typeof jobs;

serveJobs(jobs);
