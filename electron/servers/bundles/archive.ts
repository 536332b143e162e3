import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from 'yauzl';
import { Problem, systemCodeOf } from '#shared/base/failure';
import { formatBytes, formatNumber, truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';

const SIGNATURE = { start: 'MCPB_SIG_V1', end: 'MCPB_SIG_END', mostBytes: 1_000_000 };
const UTF8_NAME = 0x800;
const MODE = { kind: 0o170000, link: 0o120000, executable: 0o111 };

const damaged = (path: string): Problem => new Problem(`“${path}” in it is damaged. Download it again.`);

/** zlib's own words, such as "invalid distance too far back", mean nothing to a person. */
function explainInflating(path: string, error: unknown): never {
  throw systemCodeOf(error)?.startsWith('Z_') ? damaged(path) : error;
}

const modeOf = (entry: Entry): number => entry.externalFileAttributes >>> 16;

/** Where the signature that `mcpb sign` appends begins, if there is one. */
function signatureStart(bytes: Buffer): number | undefined {
  const tail = bytes.subarray(-SIGNATURE.mostBytes);
  const at = tail.subarray(-SIGNATURE.end.length).includes(SIGNATURE.end)
    ? tail.lastIndexOf(SIGNATURE.start)
    : -1;
  return at < 0 ? undefined : bytes.length - tail.length + at;
}

/** An entry's path, with `/` between its parts. It throws unless the entry would be a plain file or folder inside. */
function pathOf(entry: Entry): string {
  // Many packers write UTF-8 without saying so.
  const name = getFileNameLowLevel(
    entry.generalPurposeBitFlag | UTF8_NAME,
    entry.fileNameRaw,
    entry.extraFields,
    false,
  );
  const parts = name.split('/').filter((part) => part !== '' && part !== '.');
  const shown = `“${truncate(name, 200)}”`;
  // Windows ignores the spaces and dots that end a name.
  if (/^\/|^[a-z]:|\0/i.test(name) || parts.some((part) => /^\.\.[. ]*$/.test(part)))
    throw new Problem(`It has a path that leaves its folder, ${shown}.`);
  if ((modeOf(entry) & MODE.kind) === MODE.link)
    throw new Problem(`It holds a link, ${shown}, which could lead out of its folder.`);
  if (entry.isEncrypted()) throw new Problem('It is protected by a password.');
  return name.endsWith('/') ? '' : parts.join('/');
}

/** A bundle's zip. All that can be refused is refused on opening it, before anything is written. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly files: Map<string, Entry>,
    readonly hasSignature: boolean,
  ) {}

  static async open(bytes: Buffer): Promise<Archive> {
    const end = signatureStart(bytes);
    const read = (part: Buffer): Promise<ZipFile> => fromBufferPromise(part, { decodeStrings: false });
    // Some signers make the signature the zip's comment, and others put it after the zip.
    const zip = await read(bytes)
      .catch(() => read(bytes.subarray(0, end)))
      .catch(() =>
        Promise.reject(new Problem('It is not a zip file, or it is cut short. Download it again.')),
      );
    if (zip.entryCount > LIMITS.bundleFiles)
      throw new Problem(`It holds more than ${formatNumber(LIMITS.bundleFiles)} files, which is the limit.`);
    const files = new Map<string, Entry>();
    let size = 0;
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(entry);
      if (files.has(path)) throw new Problem(`It holds “${truncate(path, 200)}” twice.`);
      if (path) files.set(path, entry);
      // The reader fails on an entry that is larger than it says.
      size += entry.uncompressedSize;
      if (size > LIMITS.unpackedBundleBytes)
        throw new Problem(
          `It unpacks to more than ${formatBytes(LIMITS.unpackedBundleBytes)}, which is the limit.`,
        );
    }
    return new Archive(zip, files, end !== undefined);
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  get sums(): Map<string, number> {
    return new Map([...this.files].map(([path, entry]) => [path, entry.crc32]));
  }

  async manifest(): Promise<Buffer> {
    const entry = this.files.get('manifest.json');
    if (!entry) throw new Problem('It has no manifest.json at its top level, so it is not a bundle.');
    if (entry.uncompressedSize > LIMITS.configFileBytes)
      throw new Problem(`Its manifest.json is larger than ${formatBytes(LIMITS.configFileBytes)}.`);
    return buffer(await this.zip.openReadStreamPromise(entry)).catch((error: unknown) =>
      explainInflating('manifest.json', error),
    );
  }

  /** Each file is streamed, and inflated on Node's thread pool. */
  async unpack(folder: string): Promise<void> {
    for (const [path, entry] of this.files) {
      const target = join(folder, path);
      await mkdir(dirname(target), { recursive: true });
      await pipeline(
        await this.zip.openReadStreamPromise(entry),
        async function* (chunks: AsyncIterable<Buffer>) {
          let sum = 0;
          for await (const chunk of chunks) {
            sum = crc32(chunk, sum);
            yield chunk;
          }
          if (sum !== entry.crc32) throw damaged(path);
        },
        createWriteStream(target, { mode: modeOf(entry) & MODE.executable ? 0o755 : 0o644 }),
      ).catch((error: unknown) => explainInflating(path, error));
    }
  }
}
