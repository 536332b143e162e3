import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile, writeFileSync } from 'atomically';
import type { BlobId } from '#shared/content/content';
import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import { sha256 } from '../base/hash';
import { mapInSlices, pause } from '../base/pacing';
import { CannotSave } from './sqlite/faults';

/** Below this, handing the work to another thread takes longer than doing it. */
const SMALL_BYTES = 100_000;

function* piecesOf(text: string): Generator<string> {
  for (let start = 0, end; start < text.length; start = end) {
    end = start + SMALL_BYTES;
    // A character of two code units must stay in one piece.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield text.slice(start, end);
  }
}

async function encodeInSlices(text: string): Promise<Buffer<ArrayBuffer>> {
  await pause();
  return Buffer.concat(await mapInSlices(piecesOf(text), (piece) => Buffer.from(piece)));
}

async function hashInBackground(bytes: Buffer<ArrayBuffer>): Promise<string> {
  await pause();
  return Buffer.from(await crypto.subtle.digest('SHA-256', bytes)).toString('hex');
}

function stampOf(path: string): string {
  const { size, ctimeMs } = statSync(path);
  return `${size} ${ctimeMs}`;
}

/** Large content, in one folder for each chat, named by its hash. A file that no longer has that hash counts as missing. */
export class Blobs {
  /** The size and time of each file when it was last found whole, so that it is not hashed for every request. */
  readonly #checked = new Map<BlobId, string>();

  constructor(private readonly folder: string) {}

  async put(chatId: string, content: string | Uint8Array): Promise<BlobId> {
    const isLongText = typeof content === 'string' && content.length >= SMALL_BYTES;
    const bytes = isLongText ? await encodeInSlices(content) : Buffer.from(content);
    const isSmall = bytes.length < SMALL_BYTES;
    const hash = isSmall ? sha256(bytes) : await hashInBackground(bytes);
    const id = `${chatId}/${hash}`;
    const path = this.path(id);
    try {
      if (this.has(id)) return id;
      rmSync(path, { recursive: true, force: true });
      // Without a timeout of zero, the library itself retries a refused write for seconds.
      if (isSmall) writeFileSync(path, bytes, { fsync: false, timeout: 0 });
      else await writeFile(path, bytes, { fsyncWait: false, timeout: 0 });
    } catch (error) {
      throw new CannotSave(this.folder, error);
    }
    this.#checked.set(id, stampOf(path));
    return id;
  }

  path(id: BlobId): string {
    if (!/^[0-9a-f-]{36}\/[0-9a-f]{64}$/.test(id)) throw new Problem('That is not a stored file.');
    return join(this.folder, id);
  }

  list(chatId: string): BlobId[] {
    const folder = join(this.folder, chatId);
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return names.filter((name) => /^[0-9a-f]{64}$/.test(name)).map((name) => `${chatId}/${name}`);
  }

  size(id: BlobId): number {
    return statSync(this.path(id), { throwIfNoEntry: false })?.size ?? 0;
  }

  has(id: BlobId): boolean {
    const path = this.path(id);
    try {
      const stamp = stampOf(path);
      if (this.#checked.get(id) !== stamp && !id.endsWith(sha256(readFileSync(path)))) return false;
      this.#checked.set(id, stamp);
      return true;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(systemCodeOf(error) ?? '')) return false;
      // It may well be whole, so it must not be written off as missing.
      throw new Problem(`A stored file cannot be read (${messageOf(error)}).`);
    }
  }

  read(id: BlobId): Buffer {
    if (!this.has(id)) throw new Problem('Its stored copy is missing or damaged.');
    return readFileSync(this.path(id));
  }

  /** `read`, off the main thread. If anything is wrong with the file, `read` says what. */
  async load(id: BlobId): Promise<Buffer> {
    const bytes = await readFile(this.path(id)).catch(() => undefined);
    return bytes && id.endsWith(await hashInBackground(bytes)) ? bytes : this.read(id);
  }

  text(id: BlobId): string {
    return this.read(id).toString('utf8');
  }
}
