import { posix } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { attribute, elementsIn } from './xml';

export interface Relationship {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  /** A part's path, or an address outside the file. */
  target: string;
}

/** Stands in for a picture or other binary part, of which only the presence matters. */
const STAND_IN = new Uint8Array(1);

/** The zip file that an Office or OpenDocument file is. Only its XML is unpacked. */
export class Archive {
  readonly #parts = new Map<string, Uint8Array>();

  constructor(bytes: Uint8Array) {
    let unpacked = 0;
    // No part is inflated past the size that it declares.
    const xml = unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        if (!name.endsWith('/')) this.#parts.set(name, STAND_IN);
        if (!/(\.xml|\.rels|^mimetype)$/i.test(name)) return false;
        unpacked += originalSize;
        if (unpacked <= LIMITS.unpackedDocumentBytes) return true;
        throw new Problem(`it unpacks to more than ${formatBytes(LIMITS.unpackedDocumentBytes)}`);
      },
    });
    for (const [path, part] of Object.entries(xml)) this.#parts.set(path, part);
  }

  get paths(): string[] {
    return [...this.#parts.keys()];
  }

  part(path = ''): Uint8Array | undefined {
    return this.#parts.get(path);
  }

  text(path: string): string {
    return new TextDecoder().decode(this.part(path));
  }

  edit(path: string, change: (xml: string) => string): void {
    this.#parts.set(path, Buffer.from(change(this.text(path))));
  }

  /** What an Office part refers to. The empty path stands for the whole file. */
  relationships(path: string): Relationship[] {
    const folder = posix.dirname(path);
    const list = this.part(posix.join(folder, '_rels', `${posix.basename(path)}.rels`));
    return elementsIn(list, 'Relationship').map((element) => {
      const target = attribute(element, 'Target') ?? '';
      const isOutside = attribute(element, 'TargetMode') === 'External';
      return {
        id: attribute(element, 'Id') ?? '',
        type: posix.basename(attribute(element, 'Type') ?? ''),
        target: isOutside ? target : posix.resolve('/', folder, target).slice(1),
      };
    });
  }

  related(path: string, type: string): string[] {
    return this.relationships(path).flatMap((one) => (one.type === type ? [one.target] : []));
  }

  /** An Office file's document, workbook or presentation. */
  get mainPath(): string {
    return this.related('', 'officeDocument')[0] ?? '';
  }

  /** What kind of thing an OpenDocument file embeds at this address. */
  objectAt(address = ''): 'chart' | 'formula' | 'object' {
    const xml = this.text(posix.join(address, 'content.xml'));
    if (xml.includes('<office:chart')) return 'chart';
    return /<(\w+:)?math\b/.test(xml) ? 'formula' : 'object';
  }

  pack(): Uint8Array {
    return zipSync(Object.fromEntries(this.#parts), { level: 0 });
  }
}
