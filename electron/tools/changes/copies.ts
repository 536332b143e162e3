import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import type { FileState } from '#shared/chat/changes';
import { stringifyJson } from '#shared/json/exact-json';
import { tryParseJson } from '#shared/json/json';

/** What the places that a call names held before it was sent. */
export interface Snapshot {
  places: string[];
  states: [path: string, state: FileState][];
}

const SNAPSHOT = 'before.json';

export async function hashOf(bytes: Buffer<ArrayBuffer>): Promise<string> {
  return Buffer.from(await crypto.subtle.digest('SHA-256', bytes)).toString('hex');
}

/** The versions of files that one call needs for undo, named by their hashes. */
export class Copies {
  readonly #written = new Set<string>();

  constructor(private readonly folder: string) {}

  async put(hash: string, bytes: Buffer): Promise<void> {
    if (this.#written.has(hash)) return;
    await this.#write(hash, bytes);
    this.#written.add(hash);
  }

  /** Undefined if the copy is missing or damaged. */
  async read(hash: string): Promise<Buffer | undefined> {
    const bytes = await readFile(join(this.folder, hash)).catch(() => undefined);
    return bytes && (await hashOf(bytes)) === hash ? bytes : undefined;
  }

  saveSnapshot(snapshot: Snapshot): Promise<void> {
    return this.#write(SNAPSHOT, stringifyJson(snapshot));
  }

  /** There is one only until the call's changes are in its row. */
  async snapshot(): Promise<Snapshot | undefined> {
    const text = await readFile(join(this.folder, SNAPSHOT), 'utf8').catch(() => '');
    return tryParseJson(text) as Snapshot | undefined;
  }

  /** Erases everything else, the snapshot included. */
  async keepOnly(states: (FileState | undefined)[]): Promise<void> {
    const needed = new Set(states.flatMap((state) => (state?.kind === 'file' ? state.hash : [])));
    if (needed.size === 0) return rm(this.folder, { recursive: true, force: true });
    for (const name of await readdir(this.folder))
      if (!needed.has(name)) await rm(join(this.folder, name), { force: true });
  }

  async #write(name: string, content: Buffer | string): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeFile(join(this.folder, name), content, { mode: 0o600, fsync: false, timeout: 0 });
  }
}
