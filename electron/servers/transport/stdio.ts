import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { type JSONRPCMessage, SdkError, SdkErrorCode, type Transport } from '@modelcontextprotocol/client';
import spawn from 'cross-spawn';

import which from 'which';
import { textWithoutStandIns, textWithStandIns } from '#shared/json/exact-json';
import { count } from '#shared/text/format';
import { isObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { ProcessGroups, RecordedChild } from '../../base/process-groups';
import {
  endGroup,
  GRACE_MS,
  hasExited,
  OWN_PROCESS_GROUP,
  type RunningChild,
  type Signal,
  signalTree,
  waitUntil,
} from '../../base/process-tree';
import type { LocalLaunch } from '../config/server-config';
import { LineSplitter } from './lines';
import type { ServerLog } from '../log';
import { TOO_LARGE } from './size-limit';

/** How long the report of an exit waits for processes that the server left behind, and then for its pipes. */
const AFTER_EXIT_MS = 250;
const OUTPUT_LINE_BYTES = 16_000;
/** An error's own line may be far above the end of what is printed with it. */
const LAST_LINES = { stdout: 8, stderr: 1_000 };
/** When one read brings this many lines, only the last few of the rest are logged and reading pauses, so that a flood cannot freeze the app. */
const FLOOD = { lines: 200, lastLines: 20, restMs: 50 };

export interface Exit {
  code: number | null;
  signal: string | null;
}

const connectionClosed = (): Error => new SdkError(SdkErrorCode.ConnectionClosed, 'Connection closed');

/** Like every transport, this one deals in stand-ins for exact numbers, which the Tap puts in and takes out. */
function parseMessage(json: string): unknown {
  try {
    return JSON.parse(textWithStandIns(json));
  } catch {
    return undefined;
  }
}

/**
 * Runs a local server. Unlike the SDK's transport, it uses one process for both the version probe and the session,
 * logs output that is not MCP, keeps the exit code, and ends every process that the server started.
 */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  exit?: Exit;
  /** It closed its output without exiting, and so was ended. */
  hungUp = false;
  /** Why the program could not be run at all. */
  spawnError?: unknown;
  /** The last lines that it printed, other than MCP messages. */
  readonly lastLines = { stdout: [] as string[], stderr: [] as string[] };
  /** What is run in place of `launch`, and starts it in turn. */
  protected wrapper?: LocalLaunch;
  #child?: RunningChild;
  #forgetGroup?: () => void;
  #closing?: Promise<void>;
  #isClosed = false;
  readonly #splitters: LineSplitter[] = [];
  #linesInRead = 0;
  readonly #overflow: ['stdout' | 'stderr', string][] = [];

  constructor(
    readonly launch: LocalLaunch,
    private readonly processGroups: ProcessGroups,
    private readonly log: ServerLog,
    private readonly onStderr?: (line: string) => void,
  ) {}

  async start(): Promise<void> {
    if (this.#closing) throw connectionClosed();
    try {
      await once(this.#spawn(), 'spawn');
    } catch (error) {
      this.spawnError = error;
      throw error;
    }
    this.log.add('status', `Started ${JSON.stringify([await this.program(), ...this.launch.args])}`);
  }

  send(message: JSONRPCMessage): Promise<void> {
    // `onclose` fails only the requests that are open at the time. A later one would wait for an answer for ever.
    if (this.#isClosed) return Promise.reject(connectionClosed());
    this.#child?.stdin?.write(`${textWithoutStandIns(JSON.stringify(message))}\n`);
    return Promise.resolve();
  }

  close(outputEnded = false): Promise<void> {
    return (this.#closing ??= this.#end(outputEnded).finally(() => {
      this.#isClosed = true;
      this.onclose?.();
    }));
  }

  protected startProcess(): RecordedChild<RunningChild> {
    const { command, args, env, cwd } = this.wrapper ?? this.launch;
    return this.processGroups.start((variables) =>
      spawn(command, args, { env: { ...env, ...variables }, cwd, stdio: 'pipe', ...OWN_PROCESS_GROUP }),
    );
  }

  protected signal(child: RunningChild, signal: Signal): boolean {
    return signalTree(child, signal);
  }

  protected async program(): Promise<string> {
    const { command, env } = this.launch;
    return (await which(command, { path: env.PATH ?? env.Path, nothrow: true })) ?? command;
  }

  #spawn(): RunningChild {
    const { child, forget } = this.startProcess();
    this.#child = child;
    this.#forgetGroup = forget;
    const stderr = (line: string): void => this.#stderrLine(line);
    this.#read(child.stderr, new LineSplitter(OUTPUT_LINE_BYTES, stderr, (_head, tail) => stderr(tail)));
    this.#read(
      child.stdout,
      new LineSplitter(
        LIMITS.serverMessageBytes,
        (line) => this.#stdoutLine(line),
        (head, tail) => this.#oversize(head, tail),
      ),
    );
    // A write to a server that has died fails, and its exit says why.
    child.stdin?.on('error', () => undefined);
    // With its output closed, a server that lives on can never answer again.
    child.stdout?.on('end', () => void this.close(true));
    child.on('exit', (code: number | null, signal: string | null) => {
      this.exit = { code, signal };
      void this.close();
    });
    child.on('error', (error: Error) => {
      if (!hasExited(child)) return this.onerror?.(error);
      // On Windows, cross-spawn reports a missing program with this event, and no `exit` follows.
      this.spawnError = error;
      void this.close();
    });
    return child;
  }

  async #end(outputEnded: boolean): Promise<void> {
    const child = this.#child;
    if (child?.pid === undefined) return;
    const graceMs = hasExited(child) ? AFTER_EXIT_MS : GRACE_MS;
    child.stdin?.end();
    // Windows finds a process's descendants only while it lives, so there the server is not given time to exit first.
    if (process.platform !== 'win32' || outputEnded) await waitUntil(() => hasExited(child), graceMs);
    this.hungUp = outputEnded && !hasExited(child);
    await endGroup((signal) => this.signal(child, signal), graceMs);
    this.#forgetGroup?.();
    // A process that moved to another group may hold the pipes open for good.
    await waitUntil(() => child.stdout?.closed !== false && child.stderr?.closed !== false, graceMs);
    child.stdout?.destroy();
    child.stderr?.destroy();
    for (const lines of this.#splitters) lines.flush();
  }

  #read(stream: Readable | null, lines: LineSplitter): void {
    this.#splitters.push(lines);
    stream?.on('end', () => lines.flush());
    stream?.on('data', (chunk: Buffer) => {
      lines.push(chunk);
      const isFlood = this.#linesInRead >= FLOOD.lines;
      this.#linesInRead = 0;
      if (!isFlood) return;
      this.#logOverflow();
      stream.pause();
      setTimeout(() => stream.resume(), FLOOD.restMs);
    });
  }

  #logLine(stream: 'stdout' | 'stderr', line: string): void {
    if (this.#linesInRead > FLOOD.lines) this.#overflow.push([stream, line]);
    else this.log.add(stream, line);
  }

  #logOverflow(): void {
    const overflow = this.#overflow.splice(0);
    const skipped = overflow.length - FLOOD.lastLines;
    if (skipped > 0) this.log.add('status', `Left out ${count(skipped, 'line')}, printed too fast to log`);
    for (const [stream, line] of overflow.slice(-FLOOD.lastLines)) this.log.add(stream, line);
  }

  #stdoutLine(line: string): void {
    this.#linesInRead++;
    // A message may follow noise that was printed without a line break.
    const start = /^\s*\{/.test(line) ? line.indexOf('{') : line.search(/\{\s*"(jsonrpc|result|id|method)"/);
    const message = start < 0 ? undefined : parseMessage(line.slice(start));
    const isMessage = isObject(message) && message.jsonrpc === '2.0';
    const noise = isMessage ? line.slice(0, start).trim() : line;
    if (noise) this.#keepLast('stdout', noise.slice(0, OUTPUT_LINE_BYTES));
    if (noise) this.#logLine('stdout', noise);
    if (isMessage) this.onmessage?.(message as JSONRPCMessage);
  }

  #stderrLine(raw: string): void {
    // A progress bar redraws its line after a carriage return.
    const line = stripVTControlCharacters(raw.trimEnd().split('\r').at(-1) ?? '');
    if (!line) return;
    this.#keepLast('stderr', line);
    this.#linesInRead++;
    this.#logLine('stderr', line);
    if (this.#linesInRead <= FLOOD.lines) this.onStderr?.(line);
  }

  #keepLast(stream: 'stdout' | 'stderr', line: string): void {
    const lines = this.lastLines[stream];
    if (lines.push(line) > LAST_LINES[stream]) lines.shift();
  }

  /** Fails the request whose answer was too large. JSON writers put `id` first or last, so it is in `head` or `tail`. */
  #oversize(head: string, tail: string): void {
    const message = TOO_LARGE;
    this.log.add('status', message);
    const id =
      /^\s*\{(?:\s*"jsonrpc"\s*:\s*"2\.0"\s*,)?\s*"id"\s*:\s*(\d+)/.exec(head) ??
      /"id"\s*:\s*(\d+)[^{}]*\}\s*$/.exec(tail);
    if (id) this.onmessage?.({ jsonrpc: '2.0', id: Number(id[1]), error: { code: -32603, message } });
  }
}
