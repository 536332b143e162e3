import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { decodeText } from '../../../base/text';
import { Damaged, type ZipEntry } from '../zip';
import { attribute, type Element, elementsIn, parse } from './xml';

export interface Relationship {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  /** A part's path, or an address outside the file. */
  target: string;
}

const HEAD_BYTES = 10_000;

/** The names of parts ignore case, and a reference to one may be percent-encoded. */
const keyOf = (path: string): string => unescape(path).toLowerCase();

/** The zip file that an Office, OpenDocument or EPUB file is. Only its XML is unpacked at once. */
export class Archive {
  readonly #entries: Map<string, ZipEntry>;
  readonly #parts = new Map<string, Uint8Array>();
  #unpacked = 0;

  private constructor(entries: ZipEntry[]) {
    this.#entries = new Map(entries.map((entry) => [keyOf(entry.path), entry]));
  }

  static async open(entries: ZipEntry[]): Promise<Archive> {
    const archive = new Archive(entries);
    for (const { path } of entries)
      if (/(\.xml|\.rels|^mimetype)$/i.test(path))
        archive.#parts.set(keyOf(path), await archive.unpack(path));
    return archive;
  }

  get paths(): string[] {
    return [...this.#entries.values()].map(({ path }) => path);
  }

  has(path: string): boolean {
    return this.#entries.has(keyOf(path));
  }

  /** Any part, XML or not. */
  async unpack(path: string): Promise<Uint8Array> {
    const entry = this.#entries.get(keyOf(path));
    if (!entry) throw new Damaged(`${path} is missing`);
    this.#unpacked += entry.size;
    if (this.#unpacked > LIMITS.unpackedDocumentBytes)
      throw new Problem(`it unpacks to more than ${formatBytes(LIMITS.unpackedDocumentBytes)}`);
    return entry.unpack();
  }

  /** A part that the file says it has. */
  root(path: string | undefined): Element {
    const xml = this.part(path);
    if (!xml) throw new Damaged(`${path} is missing`);
    return parse(xml);
  }

  part(path = ''): Uint8Array | undefined {
    return this.#parts.get(keyOf(path));
  }

  /** The kind of an Office file's main part. */
  get mainKind(): string {
    const head = this.part(this.mainPath)?.subarray(0, HEAD_BYTES);
    const kind = head && /<(?:[\w.-]+:)?(\w+)[\s/>]/.exec(decodeText(head))?.[1];
    if (!kind) throw new Damaged(`${this.mainPath} is missing or empty`);
    return kind;
  }

  text(path: string): string {
    return new TextDecoder().decode(this.part(path));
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

  /** Where each of a part's references leads, by its id. */
  targets(path: string): Map<string | undefined, string> {
    return new Map(this.relationships(path).map(({ id, target }) => [id, target]));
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
}
