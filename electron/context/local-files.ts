import { resolve } from 'node:path';
import { stringifyJson } from '#shared/json/exact-json';
import type { FileSummary } from '#shared/servers/servers';
import { expandHome } from '../base/text';
import { type FileIndex, scan } from './folder-scan';

const FRESH_MS = 3_000;
/** A rescan that takes longer than this goes on in the background, and the earlier list is used meanwhile. */
const RESCAN_WAIT_MS = 30;

function isSameList(before: FileSummary[], now: FileSummary[]): boolean {
  const paths = new Set(before.map(({ path }) => path));
  return before.length === now.length && now.every(({ path }) => paths.has(path));
}

async function refresh(folders: string[], known?: FileIndex): Promise<FileIndex> {
  const found = await scan(folders);
  // The same list keeps the search index that was built for it.
  return known && isSameList(known.files, found.files) ? { ...found, files: known.files } : found;
}

/** The files in the person's folders, less those that .gitignore names. */
export class LocalFiles {
  #known?: { folders: string; index: FileIndex; staleAt: number };
  #scanning?: { folders: string; done: Promise<FileIndex> };

  async index(chosen: string[]): Promise<FileIndex> {
    const paths = chosen.filter(Boolean).map((folder) => resolve(expandHome(folder)));
    const folders = stringifyJson(paths);
    if (paths.length === 0) return { files: [], notes: [] };
    const known = this.#known?.folders === folders ? this.#known : undefined;
    if (known && Date.now() < known.staleAt) return known.index;
    if (this.#scanning?.folders === folders) return known?.index ?? this.#scanning.done;

    const startedAt = Date.now();
    const done = refresh(paths, known?.index).then((index) => {
      // A large tree is rescanned less often, so that scanning stays a small share of the time.
      this.#known = {
        folders,
        index,
        staleAt: Date.now() + Math.max(FRESH_MS, 5 * (Date.now() - startedAt)),
      };
      if (this.#scanning?.done === done) this.#scanning = undefined;
      return index;
    });
    this.#scanning = { folders, done };
    if (!known) return done;
    return Promise.race([
      done,
      new Promise<FileIndex>((settle) => setTimeout(settle, RESCAN_WAIT_MS, known.index)),
    ]);
  }

  get isScanning(): boolean {
    return this.#scanning !== undefined;
  }

  async offers(folders: string[], path: string): Promise<boolean> {
    return (await this.index(folders)).files.some((file) => file.path === path);
  }
}
