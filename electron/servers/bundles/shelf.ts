import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { z } from 'zod';
import { setupValues } from '#shared/schemas/setup';
import { JsonFile } from '../../store/settings/json-file';
import { carrySavedFiles, recordShipped } from './saved-files';
import type { Source } from './sources';

const UNFINISHED = '.unfinished';

/** What an upgrade needs to know about an installation. It holds no secret. */
const receipt = z.object({
  name: z.string(),
  author: z.string(),
  version: z.string(),
  installedAt: z.number().optional(),
  settings: setupValues,
  /** As they were first written to mcp.json, so that later edits by hand can be told apart. */
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()),
});
export type Receipt = z.infer<typeof receipt>;

const erase = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 10 });

/** The installed bundles: a folder for each, and a receipt beside it. */
export class Shelf {
  constructor(private readonly root: string) {}

  newFolder(name: string): string {
    return join(this.root, `${name.replace(/[^\w-]+/g, '-').slice(0, 40)}-${randomUUID().slice(0, 8)}`);
  }

  /** The folder appears whole, or not at all. */
  async add(folder: string, source: Source, program: string): Promise<void> {
    await mkdir(this.root, { recursive: true });
    for (const name of await readdir(this.root))
      if (name.endsWith(UNFINISHED)) await erase(join(this.root, name));
    await source.copyTo(folder + UNFINISHED);
    await recordShipped(folder + UNFINISHED, source.sums);
    await rename(folder + UNFINISHED, folder);
    // A zip that was made on Windows marks nothing as executable.
    if (resolve(program).startsWith(folder + sep)) await chmod(program, 0o755);
  }

  /** Gives a new version what the earlier one saved. That one's folder is only read. */
  async carry(
    earlier: { folder: string; receipt: Receipt },
    { folder, source, program }: { folder: string; source: Source; program: string },
  ): Promise<void> {
    if (!existsSync(earlier.folder)) return;
    const { version, installedAt = await this.installedAt(earlier.folder) } = earlier.receipt;
    const incoming = source.sums ?? new Map<string, number>();
    await carrySavedFiles({
      from: earlier.folder,
      to: folder,
      earlier: { version, installedAt },
      incoming,
      program,
    });
  }

  /** For a receipt that does not say: it was written once, just after the bundle was unpacked. */
  async installedAt(folder: string): Promise<number> {
    return (await stat(`${folder}.json`)).mtimeMs;
  }

  receiptOf(folder: string): JsonFile<Receipt | undefined> {
    return new JsonFile(`${folder}.json`, (json) => receipt.safeParse(json).data, undefined);
  }

  /** An entry can name any folder as its bundle, and only one that Trefoil made is deleted. */
  async remove(named: string): Promise<void> {
    const folder = resolve(named);
    if (dirname(folder) === this.root)
      await Promise.all([folder, folder + UNFINISHED, `${folder}.json`].map(erase));
  }
}
