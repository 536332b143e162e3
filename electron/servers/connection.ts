import { type Dispose, Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { formatDuration, truncate } from '#shared/text/format';
import { type JsonObject, sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Sandbox } from '#shared/servers/sandbox';
import type { ServerStatus } from '#shared/servers/servers';
import { unlessStopped } from '#shared/base/waiting';
import type { Settings } from '../store/settings/settings';
import { LONGEST_TIMER_MS } from '../base/timer';
import type { Dialling } from './transport/dialling';
import { type About, readAbout } from './about/claims';
import { BackOff } from './back-off';
import { type Catalog, emptyCatalog, type ToolDefinition } from './catalog';
import type { LocalLaunch, ServerConfig } from './config/server-config';
import { ServerFailure } from './failure';
import type { Answerers } from './session/inbound';
import { ServerLog } from './log';
import type { Authorization } from './oauth/authorization';
import { ownKeyOf } from './oauth/own-key';
import { NotRun, type OperationOptions, SessionExpired, SignInNeeded } from './session/operation';
import type { Session, SessionOwner } from './session/session';
import { Waiting } from './config/variables';

export type ServerServices = Dialling &
  Answerers & {
    settings: Settings;
    /** Settles when the rest of the app can take a server's tools. */
    prepare: () => Promise<void>;
  };

/** A running server's sandbox, with its variables filled in. */
export interface Confinement extends Pick<Dialling, 'env' | 'sandboxes'> {
  server: string;
  launch: LocalLaunch;
  limits: Sandbox;
}

const NOTHING = emptyCatalog();

/** One configured server and its state. Each start is a new launch, and late events from an earlier launch are ignored. */
export class Connection {
  readonly changed = new Emitter();
  readonly resourceChanged = new Emitter<{ uri: string; certain: boolean }>();
  readonly log = new ServerLog();
  status: ServerStatus = { state: 'off' };
  /** From its last handshake, so that its card keeps its title while it is off. */
  about?: About;
  /** Kept across launches, so that a restart cannot begin a second token refresh or sign-in beside the first. */
  authorization?: Authorization;
  #session?: Session;
  #launch?: AbortController;
  #renewing?: Promise<void>;
  readonly #backOff = new BackOff();
  /** Starts and stops, in order, so that two processes of one server never overlap. */
  #work: Promise<void> = Promise.resolve();

  constructor(
    public config: ServerConfig,
    private readonly services: ServerServices,
    private readonly go = Promise.resolve(),
  ) {}

  get name(): string {
    return this.config.name;
  }

  get catalog(): Catalog {
    return this.#session?.lists.catalog ?? NOTHING;
  }

  get session(): Session {
    return this.assertRunning();
  }

  assertRunning(): Session {
    if (this.#session) return this.#session;
    const { status } = this;
    if (status.state === 'waiting' && this.authorization?.isNeeded) throw new SignInNeeded();
    const why =
      'reason' in status
        ? `is not running. ${status.reason}`
        : `is ${status.state === 'off' ? 'switched off' : 'still starting'}.`;
    throw new NotRun(`${this.name} ${why}`, 'servers');
  }

  /** Undefined unless it is running in a sandbox. */
  get confinement(): Confinement | undefined {
    const launch = this.#session?.localLaunch;
    if (!launch?.sandbox) return undefined;
    const { env, sandboxes } = this.services;
    return { server: this.name, launch, limits: launch.sandbox, env, sandboxes };
  }

  start(): void {
    this.#backOff.reset();
    this.#relaunch();
  }

  stop(): Promise<void> {
    this.authorization?.cancel();
    return this.#end();
  }

  /** Reconnects a remote server after the computer wakes: sleep cuts its streams, and a failed one may be reachable now. */
  wake(): void {
    if (this.config.launch.kind !== 'remote') return;
    if (this.status.state === 'failed') this.start();
    else void this.#renew(this.#session);
  }

  async signIn(withoutPkce?: boolean): Promise<void> {
    if (!(await this.authorization?.signIn(withoutPkce))) return;
    if (this.#session) await this.#renew(this.#session);
    else this.start();
  }

  async signOut(): Promise<void> {
    const { authorization } = this;
    // The session is ended first, because that takes the token.
    await this.stop();
    const revoked = authorization?.signOut();
    this.start();
    await revoked;
  }

  callTool(tool: ToolDefinition, args: JsonObject, options: OperationOptions): Promise<JsonObject> {
    return this.#request(options, (session, isRenewed) => {
      const changed = isRenewed && !session.lists.catalog.tools.some((one) => sameJson(one, tool));
      if (changed)
        throw new NotRun('The server restarted, and this tool is no longer the one that was allowed.');
      return session.callTool(tool, args, options);
    });
  }

  getPrompt(name: string, args: Record<string, string>, options: OperationOptions): Promise<JsonObject> {
    return this.#request(options, (session) => session.getPrompt(name, args, options));
  }

  readResource(uri: string, options: OperationOptions): Promise<JsonObject> {
    return this.#request(options, (session) => session.readResource(uri, options));
  }

  /** A request that an expired session turned away never ran, so it is sent once more on a new one. */
  async #request<Result>(
    { signal }: OperationOptions,
    send: (session: Session, isRenewed: boolean) => Promise<Result>,
  ): Promise<Result> {
    const { session } = this;
    try {
      return await send(session, false);
    } catch (error) {
      if (!(error instanceof SessionExpired)) throw error;
      await unlessStopped(this.#renew(session), signal ?? new AbortController().signal);
      return send(this.session, true);
    }
  }

  /** Undefined where the server offers no subscriptions. It lasts as long as this session does. */
  subscribe(uri: string): Dispose | undefined {
    return this.#session?.offersSubscriptions ? this.#session.subscribe(uri) : undefined;
  }

  #end(): Promise<void> {
    const session = this.#session;
    this.#backOff.cancel();
    this.#launch?.abort();
    this.#launch = this.#session = undefined;
    this.#show({ state: 'off' });
    return (this.#work = this.#work.then(() => session?.close()));
  }

  #relaunch(): void {
    void this.#end();
    this.authorization?.forgetChallenge();
    if (this.config.disabled) return;
    const launch = (this.#launch = new AbortController());
    this.#show({ state: 'starting', since: Date.now() });
    this.#work = this.#work
      .then(() => unlessStopped(this.go, launch.signal))
      .then(
        () => this.#connect(launch),
        () => undefined,
      );
  }

  /** Replaces a remote server's session while its tools stay on offer. Calls on the old one may finish. */
  #renew(old?: Session): Promise<void> {
    const launch = this.#launch;
    if (!launch || !old || old !== this.#session) return Promise.resolve();
    this.#renewing ??= this.#work = this.#work.then(async () => {
      await this.#connect(launch);
      this.#renewing = undefined;
      old.retire(launch.signal);
    });
    return this.#renewing;
  }

  async #connect(launch: AbortController): Promise<void> {
    const limit = this.services.settings.variable('MCP_TIMEOUT') ?? LIMITS.serverStartMs;
    const tooSlow = new AbortController();
    const giveUp = (): void =>
      tooSlow.abort(
        new ServerFailure(
          `It did not start within ${formatDuration(limit)}. Set MCP_TIMEOUT to wait longer.`,
          { transient: true },
        ),
      );
    const timer = setTimeout(giveUp, Math.min(limit, LONGEST_TIMER_MS));
    try {
      // The MCP SDK is loaded only once a server needs it.
      const [{ Session }] = await Promise.all([import('./session/session'), this.services.prepare()]);
      const session = await Session.open(
        this.#owner(launch),
        this.services,
        AbortSignal.any([launch.signal, tooSlow.signal]),
      );
      if (launch !== this.#launch) {
        await session.close();
        return;
      }
      this.#session = session;
      this.about = readAbout(session.line.client.getServerVersion());
      this.#backOff.noteUp();
      this.#show({ state: 'ready', protocol: session.protocol, transport: session.line.transportName });
    } catch (error) {
      if (launch === this.#launch) this.#fail(error, false);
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
      config: this.config,
      log: this.log,
      keeper: this,
      callTimeoutMs: () =>
        this.config.timeoutMs ?? this.services.settings.variable('MCP_TOOL_TIMEOUT') ?? LIMITS.toolCallMs,
      onCatalogChange: whileCurrent(() => this.changed.emit()),
      onResourceChange: whileCurrent((uri, certain) => this.resourceChanged.emit({ uri, certain })),
      onStale: (session) => void this.#renew(session),
      onLost: (session, reason) => session === this.#session && this.#fail(reason, true),
      onProgress: whileCurrent((line) => {
        if (this.status.state === 'starting')
          this.#show({ ...this.status, progress: truncate(this.log.mask(line), 200) });
      }),
    };
  }

  #fail(error: unknown, wasRunning: boolean): void {
    const { detail, transient, refused } = error instanceof ServerFailure ? error.facts : {};
    const key = refused ? ownKeyOf(this.config.launch) : undefined;
    const canSignIn =
      this.authorization?.state?.state === 'needed' && error instanceof Problem && !wasRunning;
    const needsSignIn = canSignIn && (!key || this.authorization?.isExpected);
    const advice = key
      ? ` Replace the secret in ${key.names.join(' or ')}${canSignIn ? ', or sign in' : ''}.`
      : '';
    const reason = needsSignIn ? 'It needs you to sign in.' : this.log.mask(messageOf(error) + advice);
    const wasUp = this.#session !== undefined;
    this.#session = undefined;
    this.log.add('status', reason);
    if (needsSignIn || error instanceof Waiting)
      return this.#show({ state: 'waiting', reason, inputs: error instanceof Waiting ? error.inputs : [] });
    // A local server that never started would fail the same way again, so it is not retried. A network fault may pass.
    const isRemote = this.config.launch.kind === 'remote';
    const worthRetrying = !refused && (wasUp || (isRemote && transient) || this.#backOff.isUnderWay);
    const retryAt = worthRetrying
      ? this.#backOff.schedule(() => this.#relaunch(), isRemote ? Infinity : LIMITS.serverRestarts)
      : undefined;
    this.#show({
      state: 'failed',
      reason,
      detail: detail && this.log.mask(detail),
      retryAt,
      inputs: key?.inputs,
    });
  }

  #show(status: ServerStatus): void {
    this.status = status;
    this.changed.emit();
  }
}
