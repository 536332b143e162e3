import { randomUUID } from 'node:crypto';
import { readFile, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf } from '#shared/base/failure';
import { extensionOf } from '#shared/chat/files';
import type { StartProcess } from '../../base/workers/jobs';
import { ContentConverter } from '../../content/converter';
import { typeFromName } from '../../content/file-kind';
import type { Piece } from '../../content/piece';
import { Blobs } from '../../store/blobs';
import { refuseIfLarge } from '../attachment';
import type { Layout } from './passages';

export interface Extracted {
  text: string;
  layout: Layout | 'html';
  /** Why some or all of it is missing. */
  problem?: string;
}

const LAYOUTS: Partial<Record<string, Extracted['layout']>> = {
  md: 'headings',
  markdown: 'headings',
  mdx: 'headings',
  htm: 'html',
  html: 'html',
  csv: 'rows',
  tsv: 'rows',
  xls: 'rows',
  xlsx: 'rows',
  xlsm: 'rows',
  ods: 'rows',
};

const nothing = (problem: string): Extracted => ({ text: '', layout: 'lines', problem });

/** Reads a file's text as an attachment's is read, but keeps nothing of it. */
export class Extractor {
  readonly #blobs: Blobs;
  readonly #converter: ContentConverter;

  constructor(
    private readonly folder: string,
    startProcess: StartProcess,
  ) {
    this.#blobs = new Blobs(folder);
    this.#converter = new ContentConverter({
      blobs: this.#blobs,
      startProcess,
      fitImage: () => Promise.resolve(undefined),
      filesOf: () => ({ tables: () => [], addTable: () => undefined }),
    });
  }

  async read(path: string): Promise<Extracted> {
    const chatId = randomUUID();
    const name = basename(path);
    try {
      refuseIfLarge((await stat(path)).size);
      const reading = { chatId, choices: { onlyShown: true } };
      const piece = await this.#converter.fromBytes(reading, await readFile(path), {
        name,
        mimeType: typeFromName(name),
      });
      return this.#textOf(piece, extensionOf(name));
    } catch (error) {
      return nothing(messageOf(error).replace(/^E\w+: (.*), (open|stat) .*/, 'It could not be read: $1.'));
    } finally {
      await rm(join(this.folder, chatId), { recursive: true, force: true });
    }
  }

  #textOf({ part, forClaude, loss: problem }: Piece, extension: string): Extracted {
    const whole = ({ blob, text }: { blob?: string; text: string }): string =>
      blob ? this.#blobs.text(blob) : text;
    if (part.kind === 'text') return { text: whole(part), layout: LAYOUTS[extension] ?? 'lines', problem };
    if (!('size' in part) || /^(image|audio|video)\//.test(part.mimeType ?? ''))
      return nothing('Pictures, sound and video have no text to search.');
    if (part.note) return nothing(`It cannot be searched: ${part.note.replace('the model', 'Trefoil')}.`);
    if (part.mimeType === 'application/pdf')
      return part.read
        ? {
            text: whole(part.read),
            layout: 'pages',
            problem:
              problem ??
              forClaude.flatMap(
                (one) => (typeof one !== 'string' && one.type === 'pdf' && one.asText?.loss) || [],
              )[0],
          }
        : nothing('No text was found in it. It may be a scan, or damaged.');
    const texts = forClaude.map((one) => {
      if (typeof one === 'string') return one;
      return one.type === 'pdf' && one.asText ? this.#blobs.text(one.asText.blob) : '';
    });
    return { text: texts.join('\n\n'), layout: LAYOUTS[extension] ?? 'headings', problem };
  }
}
