import { LIMITS } from '#shared/base/limits';
import { formatBytes } from '#shared/text/format';
import { WorkerJobs } from '../../base/workers/jobs';
import { DOCUMENT_PROCESS, OUT_OF_ROOM } from '../documents/documents';
import { damaged, describedOnly, type Naming, type Original, type Piece, type Reading } from '../piece';
import type { TableTools } from '../tables/tables';
import type { ContainerJobs } from './containers.process';
import { containerPiece, type MemberReader } from './piece';

const MAIL = 'message/rfc822';
const NOTEBOOK = 'application/x-ipynb+json';
const JOBS = new Map<string | undefined, keyof ContainerJobs>([
  [MAIL, 'mail'],
  [NOTEBOOK, 'notebook'],
  ['application/zip', 'zip'],
  ['application/epub+zip', 'zip'],
]);

/** E-mails and notebooks are written as text, so only a name or a declared type tells them from other text. */
export function textContainerType({ name, uri, mimeType = '' }: Naming): string | undefined {
  if (mimeType.startsWith(MAIL) || /\.eml$/i.test(name ?? uri ?? '')) return MAIL;
  return mimeType.startsWith(NOTEBOOK) || /\.ipynb$/i.test(name ?? uri ?? '') ? NOTEBOOK : undefined;
}

/** Opens files that hold other files, in a process that can be ended. */
export class Containers {
  #jobs?: WorkerJobs<ContainerJobs>;

  constructor(
    private readonly tools: TableTools,
    private readonly converter: MemberReader,
  ) {}

  /** Undefined for a file that is no container. */
  async read(reading: Reading, { bytes, part }: Original): Promise<Piece | undefined> {
    const job = JOBS.get(part.mimeType);
    if (!job) return undefined;
    if (part.size > LIMITS.attachmentBytes)
      return describedOnly(part, `it is larger than ${formatBytes(LIMITS.attachmentBytes)}`);
    const { depth, allowance } = reading.within ?? {
      depth: 0,
      allowance: {
        files: LIMITS.containerFiles,
        bytes: LIMITS.containerBytes,
        until: Date.now() + LIMITS.documentMs,
      },
    };
    if (depth >= LIMITS.containerDepth)
      return describedOnly(part, `it is nested more than ${LIMITS.containerDepth} deep`);
    const { default: script } = await import('./containers.process?modulePath');
    this.#jobs ??= new WorkerJobs((options) => this.tools.startProcess(script, options), DOCUMENT_PROCESS);
    const { signal } = reading;
    const read = await this.#jobs
      .run(job, { bytes, allowance }, { deadlineMs: LIMITS.documentMs, signal })
      .catch(() => signal?.throwIfAborted());
    if (!read) return describedOnly(part, OUT_OF_ROOM);
    if ('items' in read)
      return containerPiece(
        this.converter,
        { ...reading, within: { depth: depth + 1, allowance } },
        part,
        read,
      );
    if (read.isDamaged) return damaged(part);
    return read.unreadable ? describedOnly(part, read.unreadable) : undefined;
  }
}
