import { spawn } from 'node:child_process';
import { formatBytes } from '#shared/format';
import type { Hook } from '../store/settings-schema';
import { OWN_PROCESS_GROUP, signalTree } from './process-tree';

export type HookExit = { code: number; stdout: string; stderr: string } | { failure: string };

const DEFAULT_TIMEOUT_SECONDS = 600;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const OUTPUT_BYTES = 1_000_000;
/** After the hook exits, something that it left in the background may still hold its output open. */
const DRAIN_MS = 250;

/** The server's words reach the hook on standard input only, never through the command line. */
export function runHookProcess(
  { command = '', args, timeout = DEFAULT_TIMEOUT_SECONDS }: Hook,
  input: string,
  { cwd, env, signal }: { cwd: string; env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<HookExit> {
  return new Promise((resolve) => {
    const child = spawn(command, args ?? [], { shell: !args, cwd, env, ...OWN_PROCESS_GROUP });
    const output = { stdout: '', stderr: '' };
    const finish = (exit: HookExit): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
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
    // A hook need not read its input.
    child.stdin.on('error', () => undefined).end(input);
  });
}
