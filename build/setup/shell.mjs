import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const isRoot = process.getuid?.() === 0;

/** A step that cannot go on. Its message tells the person what to do. */
export class SetupError extends Error {}

/**
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  console.error(`[trefoil] ${message}`);
}

/**
 * @param {string} path relative to node_modules
 * @returns {string}
 */
export function installed(path) {
  return join(root, 'node_modules', path);
}

/**
 * Runs a program with its output shown, and fails if it does.
 * @param {string} step
 * @param {string[]} commandLine
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {void}
 */
export function run(step, [command = '', ...args], env = {}) {
  say(step);
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new SetupError(`Failed: ${step}${error ? ` (${error.message})` : ''}`);
}

/**
 * Runs a program quietly and reports what it printed.
 * @param {string[]} commandLine
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {{ok: boolean, stdout: string, stderr: string}}
 */
export function probe([command = '', ...args], env = {}) {
  const result = spawnSync(command, args, { cwd: root, encoding: 'utf8', env: { ...process.env, ...env } });
  if (result.error) return { ok: false, stdout: '', stderr: result.error.message };
  return { ok: result.status === 0, stdout: result.stdout, stderr: result.stderr };
}

/**
 * @param {string} program
 * @returns {boolean}
 */
export function isOnPath(program) {
  return probe(['sh', '-c', 'command -v "$0"', program]).ok;
}

/**
 * @param {() => void} work
 * @returns {void}
 */
export function reportingSetupErrors(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
