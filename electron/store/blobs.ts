import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile, writeFileSync } from 'atomically';
import type { AttachmentSource, BlobId, Part } from '#shared/content/content';
import { jsonText } from '#shared/json/json-depth';
import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import { sha256 } from '../base/hash';
import { CannotSave } from './sqlite/faults';

/** Below this, handing a write to another thread takes longer than doing it. */
const SMALL_BYTES = 100_000;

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
    const bytes = Buffer.from(content);
    if (bytes.length < SMALL_BYTES) return this.putNow(chatId, bytes);
    const id = `${chatId}/${Buffer.from(await crypto.subtle.digest('SHA-256', bytes)).toString('hex')}`;
    try {
      if (this.#isVacant(id)) await writeFile(this.path(id), bytes, { fsyncWait: false, timeout: 0 });
    } catch (error) {
      throw new CannotSave(this.folder, error);
    }
    this.#checked.set(id, stampOf(this.path(id)));
    return id;
  }

  /** For content whose own source cannot be read again: a source that holds what was read. */
  asUpload(chatId: string, parts: Part[]): AttachmentSource {
    const [only, ...more] = parts;
    if (only && more.length === 0 && 'blob' in only && only.blob) return { kind: 'upload', blob: only.blob };
    const texts = parts.map((part) => {
      if (part.kind !== 'text') return jsonText(part.kind === 'data' ? part.value : part);
      return part.blob && this.has(part.blob) ? this.text(part.blob) : part.text;
    });
    return { kind: 'upload', blob: this.putNow(chatId, Buffer.from(texts.join('\n'))) };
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

  text(id: BlobId): string {
    return this.read(id).toString('utf8');
  }

  putNow(chatId: string, bytes: Buffer): BlobId {
    const id = `${chatId}/${sha256(bytes)}`;
    try {
      // Without a timeout of zero, the library itself retries a refused write for seconds.
      if (this.#isVacant(id)) writeFileSync(this.path(id), bytes, { fsync: false, timeout: 0 });
    } catch (error) {
      throw new CannotSave(this.folder, error);
    }
    return id;
  }

  remove(id: BlobId): void {
    rmSync(this.path(id), { force: true });
  }

  /** Clears away whatever has the blob's name but not its content. */
  #isVacant(id: BlobId): boolean {
    if (this.has(id)) return false;
    rmSync(this.path(id), { recursive: true, force: true });
    return true;
  }
}
