import type { Attachment, DiffLine, Part } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import { type Dispose, Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { WorkerJobs } from '../base/workers/jobs';
import type { Servers } from '../servers/servers';
import type { Blobs } from '../store/blobs';
import type { DifferenceJobs } from './difference.worker';
import createWorker from './difference.worker?nodeWorker';
import type { AttachmentReader } from './reader';

interface Watch {
  server: string;
  uri: string;
  attachments: Attachment[];
  subscription?: { launch: object; dispose: Dispose };
}

const MOST_WATCHED = 50;
const comparing = new WorkerJobs<DifferenceJobs>(createWorker, { memoryMb: 1_024, idleMs: 10_000 });
const COMPARING = { deadlineMs: 30_000 };
const keyOf = (server: string, uri: string): string => stringifyJson([server, uri]);

/** Watches the sources of the open chat's attachments, where their servers offer subscriptions. */
export class LiveAttachments {
  readonly changed = new Emitter();
  readonly #stale = new Set<string>();
  #watches = new Map<string, Watch>();
  #chatId = '';

  constructor(
    private readonly servers: Servers,
    private readonly reader: AttachmentReader,
    private readonly blobs: Blobs,
  ) {
    servers.changed.on(() => this.#subscribeAll(true));
    servers.resourceChanged.on(({ server, uri, certain }) => {
      for (const watch of this.#watches.values()) {
        // A server may report a change under a longer URI than the one subscribed to, such as a file in a folder.
        if (watch.server !== server || !(uri === watch.uri || uri.startsWith(watch.uri.replace(/\/?$/, '/'))))
          continue;
        if (certain) this.#markStale(watch.attachments);
        else void this.#compare(watch);
      }
    });
  }

  get staleIds(): string[] {
    return [...this.#stale];
  }

  /** `attachments` is everything that the chat shows, oldest first. */
  watch(chatId: string, attachments: Attachment[]): void {
    const reopened = chatId !== this.#chatId;
    const previous = this.#watches;
    const wanted = new Map<string, Watch>();
    for (const attachment of attachments) {
      if (attachment.source.kind !== 'resource') continue;
      const { server, uri } = attachment.source;
      const key = keyOf(server, uri);
      const watch = wanted.get(key) ?? {
        server,
        uri,
        attachments: [],
        subscription: previous.get(key)?.subscription,
      };
      watch.attachments.push(attachment);
      wanted.set(key, watch);
    }
    this.#chatId = chatId;
    this.#watches = new Map([...wanted].slice(-MOST_WATCHED));
    for (const [key, { subscription }] of previous) if (!this.#watches.has(key)) subscription?.dispose();
    if (reopened) {
      this.#stale.clear();
      for (const watch of this.#watches.values()) if (watch.subscription) void this.#compare(watch);
    }
    this.#subscribeAll(reopened);
  }

  async difference(chatId: string, attachmentId: string): Promise<DiffLine[]> {
    for (const { server, uri, attachments } of this.#watches.values()) {
      const sent = attachments.find(({ id }) => id === attachmentId);
      if (!sent) continue;
      const before = this.#textOf(sent);
      const after = this.#textOf(await this.reader.resource(chatId, server, uri, { choices: sent.choices }));
      return comparing.run('difference', { before, after }, COMPARING);
    }
    throw new Problem('That attachment is no longer being watched.');
  }

  /** `afterGap` says that change notices may have been missed, so each new subscription also rereads its source. */
  #subscribeAll(afterGap: boolean): void {
    for (const watch of this.#watches.values()) {
      const connection = this.servers.find(watch.server);
      if (connection?.status.state !== 'ready' || watch.subscription?.launch === connection.session) continue;
      const dispose = connection.subscribe(watch.uri);
      watch.subscription = dispose && { launch: connection.session, dispose };
      if (dispose && afterGap) void this.#compare(watch);
    }
  }

  async #compare({ server, uri, attachments }: Watch): Promise<void> {
    const now = await this.reader
      .resource(this.#chatId, server, uri, { quiet: true, choices: attachments.at(-1)?.choices })
      .catch(() => undefined);
    if (now) this.#markStale(attachments.filter(({ fingerprint }) => fingerprint !== now.fingerprint));
  }

  #markStale(attachments: Attachment[]): void {
    const before = this.#stale.size;
    for (const { id } of attachments) this.#stale.add(id);
    if (this.#stale.size > before) this.changed.emit();
  }

  #textOf({ parts }: Attachment): string {
    const describe = (part: Part): string => {
      if (part.kind === 'text') return part.blob ? this.blobs.text(part.blob) : part.text;
      return 'blob' in part
        ? `[${part.mimeType ?? 'binary'}, ${formatBytes(part.size)}, #${part.blob.slice(-8)}]`
        : stringifyJson(part);
    };
    return parts.map(describe).join('\n');
  }
}
