import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import { asStrings } from '#shared/json/json';
import { isHost } from '#shared/schemas/sandbox';
import { sha256 } from '../../base/hash';
import type { StartProcess } from '../../base/workers/jobs';
import { JsonFile } from '../../store/settings/json-file';

const MOST_BLOCKED = 10;
const WEB_PORTS = [80, 443];

const folderName = (server: string): string => sha256(server).slice(0, 12);

/** What is kept for sandboxed servers: a folder for each, and the hosts that it was refused since it started. */
export class Sandboxes {
  readonly #blocked = new Map<string, string[]>();
  readonly #root: string;

  constructor(
    readonly data: string,
    readonly startProcess: StartProcess,
  ) {
    this.#root = join(data, 'sandboxes');
  }

  folderOf(server: string): string {
    return join(this.#root, folderName(server));
  }

  blocked(server: string): string[] {
    return this.#blocked.get(server) ?? [];
  }

  /** Returns the host as `hosts` would name it, if it is news. An unusual port is kept, so that Allow opens no other. */
  noteBlocked(server: string, { host, port = 443 }: { host: string; port?: number }): string | undefined {
    const name = isIPv6(host) ? `[${host}]` : host.replace(/\.$/, '');
    const entry = `${name}${WEB_PORTS.includes(port) ? '' : `:${port}`}`.toLowerCase();
    const known = this.blocked(server);
    if (!isHost(entry) || entry.includes('*') || known.includes(entry) || known.length >= MOST_BLOCKED)
      return undefined;
    this.#blocked.set(server, [...known, entry]);
    return entry;
  }

  forgetBlocked(server: string): void {
    this.#blocked.delete(server);
  }

  /** The paths that the person was offered to open, and chose not to. */
  keptClosed(server: string): string[] {
    return this.#choices(server).value;
  }

  keepClosed(server: string, paths: string[], closed: boolean): void {
    const file = this.#choices(server);
    const others = file.value.filter((path) => !paths.includes(path));
    if (!closed && others.length === file.value.length) return;
    mkdirSync(this.folderOf(server), { recursive: true, mode: 0o700 });
    file.replace({ keptClosed: closed ? [...others, ...paths] : others });
  }

  /** A server may have saved files in its folder, so that follows it to its new name. */
  rename(from: string, to: string): void {
    const [old, next] = [this.folderOf(from), this.folderOf(to)];
    if (existsSync(old) && !existsSync(next)) renameSync(old, next);
  }

  #choices(server: string): JsonFile<string[]> {
    return new JsonFile(
      join(this.folderOf(server), 'choices.json'),
      (json) => asStrings(json.keptClosed),
      [],
    );
  }

  /** Deletes the caches of servers that are gone. One that cannot be deleted now is tried at the next change. */
  async keepOnly(servers: string[]): Promise<void> {
    const kept = servers.map(folderName);
    const gone = (await readdir(this.#root).catch(() => [])).filter((name) => !kept.includes(name));
    await Promise.allSettled(
      gone.map((name) => rm(join(this.#root, name), { recursive: true, maxRetries: 3 })),
    );
  }
}
