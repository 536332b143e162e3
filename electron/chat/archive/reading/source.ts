import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { fileTypeFromFile } from 'file-type';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { messageOf, Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';

/** A file by itself, or one in a zip. */
export interface Member {
  name: string;
  size: number;
  read: () => AsyncIterable<Buffer>;
}

/** A file that the person chose. */
export interface Source {
  name: string;
  isZip: boolean;
  members: Member[];
  /** The extension that its content calls for, such as docx. */
  looksLike?: string;
  close: () => void;
}

const SYSTEM_LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)|\/$/;

async function* unpacked(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted())
    throw new Problem('The zip file has a password. Unpack it, and choose the files that it holds.');
  let checksum = 0;
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw new Problem(`${entry.fileName} cannot be read from the zip file (${messageOf(error)}).`);
  }
}

async function openZip(path: string): Promise<Pick<Source, 'members' | 'close'>> {
  const zip = await openPromise(path, { autoClose: false });
  const members: Member[] = [];
  try {
    if (zip.entryCount > LIMITS.importZipFiles)
      throw new Error(`it holds more than ${formatNumber(LIMITS.importZipFiles)} files`);
    for await (const entry of zip.eachEntry())
      if (!SYSTEM_LITTER.test(entry.fileName))
        members.push({
          name: entry.fileName,
          size: entry.uncompressedSize,
          read: () => unpacked(zip, entry),
        });
  } catch (error) {
    zip.close();
    throw error;
  }
  return { members, close: () => zip.close() };
}

/** Goes by the content and not the name, since claude.ai's downloads have had several extensions. */
export async function openSource(path: string): Promise<Source> {
  const name = basename(path);
  const { size } = await stat(path).catch((error: unknown) => {
    throw new Problem(`${name} cannot be opened (${messageOf(error)}).`);
  });
  if (size === 0) throw new Problem(`${name} is empty.`);
  const looksLike = (await fileTypeFromFile(path).catch(() => undefined))?.ext;
  const start = Buffer.concat((await createReadStream(path, { end: 1 }).toArray()) as Buffer[]);
  if (start.toString() !== 'PK') {
    if (looksLike) throw new Problem(`${name} is not an export: it is a .${looksLike} file.`);
    const members = [{ name, size, read: () => createReadStream(path) }];
    return { name, isZip: false, members, close: () => undefined };
  }
  try {
    return { name, isZip: true, looksLike, ...(await openZip(path)) };
  } catch (error) {
    const isCut = messageOf(error).includes('End of central directory');
    throw new Problem(
      `${name} cannot be read as a zip file: ${isCut ? 'its end is missing, as after a download that broke off' : messageOf(error)}.`,
    );
  }
}

export async function bytesOf(member: Member): Promise<Buffer> {
  return Buffer.concat(await Array.fromAsync(member.read()));
}

export function notAnExport({ name, looksLike, members }: Source): Problem {
  if (looksLike && looksLike !== 'zip')
    return new Problem(`${name} is not an export: it is a .${looksLike} file.`);
  const first = members.slice(0, 5).map((member) => member.name);
  const more =
    members.length > first.length ? ` and ${formatNumber(members.length - first.length)} more` : '';
  return new Problem(
    `${name} has no conversations.json, and is not a Trefoil archive. It is a zip file that holds ${first.join(', ') || 'nothing'}${more}.`,
  );
}
