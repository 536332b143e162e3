import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise, getFileNameLowLevel } from 'yauzl';

/** A file fails one of its own checks, so nothing that was read from it can be trusted. */
export class Damaged extends Error {}

export interface ZipEntry {
  path: string;
  /** As declared. No entry is inflated past it. */
  size: number;
  isEncrypted: boolean;
  /** False if it is encrypted, or packed by a method other than Deflate. */
  canUnpack: boolean;
  unpack(): Promise<Uint8Array>;
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

function damaged(cause: unknown): never {
  throw new Damaged('The archive is damaged', { cause });
}

/** Some programs write UTF-8 names without saying so. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
  return getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

/** The files in a zip. Their paths are only labels, since nothing is written to disk. */
export async function listZip(bytes: Uint8Array): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  try {
    const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const zip = await fromBufferPromise(whole, { decodeStrings: false });
    const unpack = async (entry: Entry): Promise<Uint8Array> => {
      const data = await zip.openReadStreamPromise(entry).then(buffer).catch(damaged);
      return crc32(data) === entry.crc32 ? data : damaged('checksum');
    };
    for await (const entry of zip.eachEntry())
      entries.push({
        path: pathOf(entry),
        size: entry.uncompressedSize,
        isEncrypted: entry.isEncrypted(),
        canUnpack: entry.canDecodeFileData(),
        unpack: () => unpack(entry),
      });
  } catch (error) {
    damaged(error);
  }
  return entries.filter(({ path }) => !path.endsWith('/'));
}
