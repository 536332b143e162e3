import { delimiter } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isatty } from 'node:tty';

const LIMIT_MS = 10_000;

let reading: Promise<NodeJS.ProcessEnv> | undefined;

async function read(): Promise<NodeJS.ProcessEnv> {
  const own = process.env;
  // Started from a terminal, the app already has what the person has there. Windows has no login shell.
  if (isatty(0) || process.platform === 'win32') return own;
  const { shellEnv } = await import('shell-env');
  const nothing: NodeJS.ProcessEnv = {};
  const login = await Promise.race([
    shellEnv(own.SHELL).catch(() => nothing),
    delay(LIMIT_MS, nothing, { ref: false }),
  ]);
  const folders = [login.PATH, own.PATH].flatMap((path) => path?.split(delimiter) ?? []);
  return { ...login, ...own, PATH: [...new Set(folders)].join(delimiter) };
}

/** The environment of the person's terminal, which an app started from an icon does not inherit. */
export function terminalEnv(): Promise<NodeJS.ProcessEnv> {
  return (reading ??= read());
}
