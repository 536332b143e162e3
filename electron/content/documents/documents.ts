import type { BinaryPart, TextPart } from '#shared/content/content';
import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { WorkerJobs } from '../../base/workers/jobs';
import type { TableTools } from '../tables/tables';
import { damaged, describedOnly, type Original, type Piece, type Reading } from '../piece';
import type { Tables } from '../tables/tables';
import type { OfficeJobs } from './office/office.process';
import { officePiece, wholeText } from './office/piece';
import type { PdfJobs } from './pdf/pdf.process';
import { pdfPiece, unreadPdf } from './pdf/piece';

interface Converter {
  tables: Tables;
  textPart(chatId: string, text: string): Promise<TextPart>;
}

export const DOCUMENT_PROCESS = { memoryMb: 2_000, idleMs: 10_000 };
export const OUT_OF_ROOM = `it could not be read within ${LIMITS.documentMs / 1000} seconds and ${formatBytes(DOCUMENT_PROCESS.memoryMb * 1e6)} of memory`;
const OFFICE_TYPE =
  /^application\/(vnd\.(openxmlformats|ms-(word|excel|powerpoint)|oasis\.opendocument\.(text|spreadsheet|presentation))|msword|rtf)/;
const OFFICE_NAME = /\.((doc|dot|xls|xlt|ppt|pps|pot)[xmb]?|o[dt][tsp])$/i;
/** Office files are zip files or, if old or protected, compound files. Not every one shows more than that from outside. */
const CONTAINERS = ['application/zip', 'application/x-cfb'];

function claimsToBeOffice({ mimeType = '', name, uri }: BinaryPart): boolean {
  return OFFICE_TYPE.test(mimeType) || OFFICE_NAME.test(name ?? uri ?? '');
}

/** Reads PDFs and office files, each in a process that can be ended. */
export class Documents {
  #pdfJobs?: WorkerJobs<PdfJobs>;
  #officeJobs?: WorkerJobs<OfficeJobs>;

  constructor(
    private readonly tools: TableTools,
    private readonly converter: Converter,
  ) {}

  /** Undefined for a file that is no document. */
  async read(reading: Reading, original: Original): Promise<Piece | undefined> {
    const { part } = original;
    const isPdf = part.mimeType === 'application/pdf';
    if (!isPdf && !claimsToBeOffice(part) && !CONTAINERS.includes(part.mimeType ?? '')) return undefined;
    if (part.size > LIMITS.attachmentBytes)
      return describedOnly(part, `it is larger than ${formatBytes(LIMITS.attachmentBytes)}`);
    return isPdf ? this.#pdf(reading, original) : this.#office(reading, original);
  }

  async #pdf(reading: Reading, { bytes, part }: Original): Promise<Piece> {
    const { default: script } = await import('./pdf/pdf.process?modulePath');
    this.#pdfJobs ??= new WorkerJobs((options) => this.tools.startProcess(script, options), DOCUMENT_PROCESS);
    const { signal } = reading;
    const read = await this.#pdfJobs
      .run('readPdf', bytes, { deadlineMs: LIMITS.documentMs, signal })
      .catch(() => signal?.throwIfAborted());
    if (!read) return unreadPdf(part);
    if (read === 'needs-password')
      return describedOnly(part, 'it needs a password, so attach a copy that is saved without one');
    return pdfPiece(reading, await this.#withText(reading, part, read.text), read, this.tools.blobs);
  }

  async #office(reading: Reading, { bytes, part }: Original): Promise<Piece | undefined> {
    const { default: script } = await import('./office/office.process?modulePath');
    this.#officeJobs ??= new WorkerJobs(
      (options) => this.tools.startProcess(script, options),
      DOCUMENT_PROCESS,
    );
    const { signal } = reading;
    const read = await this.#officeJobs
      .run('readOffice', bytes, { deadlineMs: LIMITS.documentMs, signal })
      .catch(() => signal?.throwIfAborted());
    if (!read) return describedOnly(part, OUT_OF_ROOM);
    if ('content' in read)
      return officePiece(
        reading,
        await this.#withText(reading, part, wholeText(read)),
        read,
        this.converter.tables,
      );
    if (read.isDamaged) return damaged(part);
    if (read.unreadable) return describedOnly(part, read.unreadable);
    return claimsToBeOffice(part)
      ? describedOnly(part, 'it is damaged, or is not the kind of file its name says')
      : undefined;
  }

  async #withText({ chatId }: Reading, part: BinaryPart, text: string): Promise<BinaryPart> {
    return text ? { ...part, read: await this.converter.textPart(chatId, text.toWellFormed()) } : part;
  }
}
