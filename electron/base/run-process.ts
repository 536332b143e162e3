import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { formatBytes } from '#shared/text/format';
import type { ProcessGroups } from './process-groups';
import { OWN_PROCESS_GROUP, signalTree } from './process-tree';

/** With no `args`, `command` is a line for the shell. `timeout` is in seconds. */
interface Program {
  command?: string;
  args?: string[];
  timeout?: number;
}

interface Surroundings {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** With this, a program that is still running when the app is killed is ended at the next launch. */
  processGroups?: ProcessGroups;
}

export type ProcessExit = { code: number; stdout: string; stderr: string } | { failure: string };

const DEFAULT_TIMEOUT_SECONDS = 600;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const OUTPUT_BYTES = 1_000_000;
/** After the program exits, something that it left in the background may still hold its output open. */
const DRAIN_MS = 250;

/** Runs a program to its end. `input` goes to standard input, so that it can never be taken for a command. */
export function runProcess(
  { command = '', args, timeout = DEFAULT_TIMEOUT_SECONDS }: Program,
  input: string,
  { cwd, env, signal, processGroups }: Surroundings,
): Promise<ProcessExit> {
  if (signal.aborted) return Promise.resolve({ failure: 'was stopped' });
  return new Promise((resolve) => {
    const launch = (variables = {}): ChildProcessWithoutNullStreams =>
      spawn(command, args ?? [], { shell: !args, cwd, env: { ...env, ...variables }, ...OWN_PROCESS_GROUP });
    const { child, forget } = processGroups?.start(launch) ?? { child: launch() };
    const output = { stdout: '', stderr: '' };
    const finish = (exit: ProcessExit): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      forget?.();
      resolve(exit);
    };
    const fail = (failure: string): void => {
      signalTree(child, 'SIGKILL');
      finish({ failure });
    };
    const stop = (): void => fail('was stopped');
    const exited = (code: number | null, by: string | null): void =>
      finish(code === null ? { failure: `was ended by ${by ?? 'a signal'}` } : { code, ...output });
    const timer = setTimeout(
      () => fail(`timed out after ${timeout} s`),
      Math.min(timeout * 1000, LONGEST_TIMER_MS),
    );

    signal.addEventListener('abort', stop);
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        output[stream] += text;
        if (output[stream].length > OUTPUT_BYTES) fail(`printed more than ${formatBytes(OUTPUT_BYTES)}`);
      });
    }
    child.on('error', (error) => fail(`could not start (${error.message})`));
    child.on('exit', (code, by) => setTimeout(exited, DRAIN_MS, code, by));
    child.on('close', exited);
    // A program need not read its input.
    child.stdin.on('error', () => undefined).end(input);
  });
}
