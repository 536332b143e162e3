import { type Dispose, Emitter } from '#shared/emitter';
import { messageOf, Problem } from '#shared/failure';
import { formatDuration, truncate } from '#shared/format';
import { LIMITS } from '#shared/limits';
import type { ServerStatus } from '#shared/servers';
import type { Settings } from '../store/settings';
import { type Catalog, emptyCatalog } from './catalog';
import type { ServerEntry } from './entry';
import type { Dialling } from './handshake';
import type { Answerers } from './inbound';
import { ServerLog } from './log';
import { NotRun } from './operation';
import type { Session, SessionOwner } from './session';

export type ServerServices = Dialling & Answerers & { settings: Settings };

const NOTHING = emptyCatalog();

/** One configured server and its state. Each start is a launch of its own, and what a dead launch says is ignored. */
export class Connection {
  readonly changed = new Emitter();
  readonly resourceChanged = new Emitter<{ uri: string; certain: boolean }>();
  readonly log = new ServerLog();
  status: ServerStatus = { state: 'off' };
  #session?: Session;
  #launch?: AbortController;
  /** Starts and stops, in order, so that two launches of one server never overlap. */
  #work: Promise<void> = Promise.resolve();

  constructor(
    public entry: ServerEntry,
    private readonly services: ServerServices,
  ) {}

  get name(): string {
    return this.entry.name;
  }

  get catalog(): Catalog {
    return this.#session?.lists.catalog ?? NOTHING;
  }

  get session(): Session {
    if (this.#session) return this.#session;
    const { status } = this;
    const why =
      status.state === 'failed'
        ? `is not running. ${status.reason}`
        : `is ${status.state === 'off' ? 'switched off' : 'still starting'}.`;
    throw new NotRun(`${this.name} ${why}`, 'servers');
  }

  start(): void {
    void this.stop();
    if (this.entry.disabled) return;
    const launch = (this.#launch = new AbortController());
    this.#show({ state: 'starting', since: Date.now() });
    this.#work = this.#work.then(() => this.#connect(launch));
  }

  stop(): Promise<void> {
    const session = this.#session;
    this.#launch?.abort();
    this.#launch = this.#session = undefined;
    this.#show({ state: 'off' });
    return (this.#work = this.#work.then(() => session?.close()));
  }

  /** Undefined where the server offers no subscriptions. It lasts as long as this launch does. */
  subscribe(uri: string): Dispose | undefined {
    return this.#session?.offersSubscriptions ? this.#session.subscribe(uri) : undefined;
  }

  async #connect(launch: AbortController): Promise<void> {
    const limit = this.services.settings.variable('MCP_TIMEOUT') ?? LIMITS.serverStartMs;
    const tooSlow = new Problem(
      `It did not start within ${formatDuration(limit)}. Set MCP_TIMEOUT to wait longer.`,
    );
    const timer = setTimeout(() => launch.abort(tooSlow), Math.min(limit, 2 ** 31 - 1));
    try {
      // The MCP SDK is loaded only once a server needs it.
      const { Session } = await import('./session');
      const session = await Session.open(this.#owner(launch), this.services, launch.signal);
      if (launch !== this.#launch) {
        await session.close();
        return;
      }
      this.#session = session;
      this.#show({ state: 'ready', protocol: session.protocol, transport: session.line.transportName });
    } catch (error) {
      if (launch === this.#launch) this.#fail(error);
    } finally {
      clearTimeout(timer);
    }
  }

  #owner(launch: AbortController): SessionOwner {
    const whileCurrent =
      <Args extends unknown[]>(act: (...args: Args) => void) =>
      (...args: Args): void => {
        if (launch === this.#launch) act(...args);
      };
    return {
      entry: this.entry,
      log: this.log,
      callTimeoutMs: () =>
        this.entry.timeoutMs ?? this.services.settings.variable('MCP_TOOL_TIMEOUT') ?? LIMITS.toolCallMs,
      onCatalogChange: whileCurrent(() => this.changed.emit()),
      onResourceChange: whileCurrent((uri, certain) => this.resourceChanged.emit({ uri, certain })),
      onLost: whileCurrent((reason) => this.#session && this.#fail(reason)),
      onProgress: whileCurrent((line) => {
        if (this.status.state === 'starting')
          this.#show({ ...this.status, progress: truncate(this.log.mask(line), 200) });
      }),
    };
  }

  #fail(error: unknown): void {
    const reason = this.log.mask(messageOf(error));
    const detail =
      error instanceof Problem && 'detail' in error && typeof error.detail === 'string'
        ? this.log.mask(error.detail)
        : undefined;
    this.#session = undefined;
    this.log.add('status', reason);
    this.#show({ state: 'failed', reason, detail });
  }

  #show(status: ServerStatus): void {
    this.status = status;
    this.changed.emit();
  }
}
