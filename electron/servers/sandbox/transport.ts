import { mkdir, readFile, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { truncate } from '#shared/text/format';
import { describeSandbox, type Sandbox } from '#shared/servers/sandbox';
import armFilter from '../../../node_modules/@anthropic-ai/sandbox-runtime/vendor/seccomp/arm64/apply-seccomp?asset';
import intelFilter from '../../../node_modules/@anthropic-ai/sandbox-runtime/vendor/seccomp/x64/apply-seccomp?asset';
import { GRACE_MS } from '../../base/process-tree';
import type { Worker } from '../../base/workers/jobs';
import type { Attempt, Dialling } from '../transport/dialling';
import type { LocalLaunch } from '../config/server-config';
import { ServerFailure } from '../failure';
import { StdioTransport } from '../transport/stdio';
import { obstacleTo } from './obstacles';
import { commandFor, policyFor } from './policy';
import { findProgram } from './program';
import type { Orders, Report } from './warden.process';
import wardenScript from './warden.process?modulePath';

const WARDEN = { resourceLimits: { maxOldGenerationSizeMb: 256 } };
const FOR_WARDEN = /^(PATH|HOME|TMPDIR|(HTTPS?|NO)_PROXY)$/i;
const CANNOT_START = 'The sandbox could not be set up, so the server was not started.';
const NAMESPACES =
  'It needs user namespaces. On Ubuntu 24.04 or later, allow them with “sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0”, or with an AppArmor profile.';

/** Runs a local server inside its sandbox. It never falls back to running it outside. */
export class SandboxedTransport extends StdioTransport {
  #warden?: { process: Worker; exited: Promise<void> };
  #isStopped = false;

  constructor(
    launch: LocalLaunch,
    private readonly limits: Sandbox,
    private readonly attempt: Attempt,
    private readonly dialling: Dialling,
  ) {
    super(launch, dialling.processGroups, attempt.log, attempt.onProgress);
  }

  override async start(): Promise<void> {
    const { launch, limits, attempt } = this;
    const { sandboxes } = this.dialling;
    const terminal = await this.dialling.env();
    const obstacle = obstacleTo(launch, terminal);
    if (obstacle) throw new ServerFailure(`It asks for a sandbox, so it was not started. ${obstacle}`);
    const program = findProgram(launch.command, launch);
    if (!program) {
      this.spawnError = Object.assign(new Error(`${launch.command} was not found.`), { code: 'ENOENT' });
      throw this.spawnError;
    }
    const written = sandboxes.folderOf(attempt.config.name);
    await mkdir(join(written, 'scratch'), { recursive: true, mode: 0o700 });
    const folder = await realpath(written);
    const places = {
      home: await realpath(terminal.HOME ?? homedir()),
      data: await realpath(sandboxes.data),
      scratch: join(folder, 'scratch'),
      filter: join(folder, 'apply-seccomp'),
    };
    // A program inside the app's archive cannot be run from there.
    if (process.platform === 'linux')
      await writeFile(places.filter, await readFile(process.arch === 'arm64' ? armFilter : intelFilter), {
        mode: 0o700,
      });
    const { line, carried } = commandFor(launch, program, places.scratch);
    const env = Object.fromEntries(Object.entries(terminal).filter(([name]) => FOR_WARDEN.test(name)));
    const wrapped = await this.#wrap({
      policy: policyFor(launch, program, limits, places),
      line,
      env,
      folder,
    });
    this.wrapper = {
      ...launch,
      // Trefoil's own working folder may be closed, and on macOS a program that starts in a closed one dies.
      cwd: launch.cwd ?? (process.platform === 'darwin' ? places.scratch : undefined),
      command: '/bin/sh',
      args: ['-c', wrapped],
      // Without SHLVL, a bash whose input is a socket takes itself for a remote login, and runs start-up files.
      env: { PATH: terminal.PATH ?? '', SHLVL: '1', ...carried },
    };
    attempt.log.add('status', describeSandbox(limits, Infinity));
    return super.start();
  }

  override async close(outputEnded?: boolean): Promise<void> {
    this.#isStopped = true;
    await super.close(outputEnded);
    const warden = this.#warden;
    if (!warden) return;
    this.#warden = undefined;
    // Asked first, so that it can end the relay that it started.
    warden.process.postMessage('stop');
    const timer = setTimeout(() => warden.process.terminate(), GRACE_MS);
    await warden.exited;
    clearTimeout(timer);
  }

  #wrap(orders: Orders): Promise<string> {
    const { config, log, keeper } = this.attempt;
    const { sandboxes } = this.dialling;
    if (this.#isStopped) throw new ServerFailure('It was stopped.');
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    const warden = sandboxes.startProcess(wardenScript, WARDEN);
    const exited = new Promise<void>((done) =>
      warden.once('exit', () => {
        this.#warden = undefined;
        reject(new ServerFailure(CANNOT_START));
        // The server has lost its proxy, and a restart gives it another.
        void this.close();
        done();
      }),
    );
    this.#warden = { process: warden, exited };
    warden.on('error', () => warden.terminate());
    warden.on('message', (report: Report) => {
      if ('wrapped' in report) resolve(report.wrapped);
      else if ('failure' in report) {
        const advice = /namespace|uid map|not permitted/i.test(report.failure) ? ` ${NAMESPACES}` : '';
        reject(new ServerFailure(`${CANNOT_START}${advice}`, { detail: truncate(report.failure, 600) }));
      } else {
        const host = sandboxes.noteBlocked(config.name, report.blocked);
        if (!host) return;
        log.add('status', `The sandbox blocked ${host}`);
        keeper.changed.emit();
      }
    });
    sandboxes.forgetBlocked(config.name);
    warden.postMessage(orders);
    return promise;
  }
}
