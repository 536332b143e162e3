import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { split } from 'shlex';
import { Problem } from '#shared/base/failure';
import { isWebAddress } from '#shared/network/urls';
import { decodeText, expandHome } from '../../base/text';
import type { LocalLaunch, RemoteLaunch } from './server-config';

type Env = NodeJS.ProcessEnv;

const INHERITED = new RegExp(
  '^(HOME|LOGNAME|PATH|SHELL|TERM|USER|TMPDIR|TZ|LANG|LANGUAGE|LC_\\w+|XDG_\\w+|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY' +
    '|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE' +
    '|(LOCAL)?APPDATA|COMSPEC|HOMEDRIVE|HOMEPATH|PATHEXT|PROCESSOR_ARCHITECTURE|PROGRAM(DATA|FILES(\\(X86\\))?)' +
    '|DOCKER_(HOST|CONTEXT)|SYSTEMDRIVE|SYSTEMROOT|TEMP|TMP|USERNAME|USERPROFILE|WINDIR)$',
  'i',
);

/** Splits a command line by quote rules. A backslash before a letter is part of a Windows path, not an escape. */
export function splitCommandLine(line: string): string[] {
  try {
    return split(
      line
        .replace(/\\\r?\n/g, ' ')
        .replace(/'[^']*'|\\(?![ "'])/g, (found) => (found === '\\' ? '\\\\' : found)),
    );
  } catch {
    throw new Problem('The command has a quote that is not closed.');
  }
}

function readEnvFile(path: string): Env {
  if (!existsSync(path))
    throw new Problem(`Its envFile, ${path}, does not exist. Create it, or change "envFile".`);
  return parseEnv(decodeText(readFileSync(path)));
}

/** Makes a launch whose variables are filled in ready to run. The server gets its own `env`, and little of ours. */
export function resolveLocal(
  { command: written, args, cwd, envFile, env: own, sandbox, bundle }: LocalLaunch,
  env: Env,
): LocalLaunch {
  const [command = '', ...leading] =
    existsSync(written) || !/\s/.test(written) ? [written] : splitCommandLine(written);
  if (cwd && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Problem(`Its working folder, ${cwd}, does not exist. Create it, or change "cwd".`);
  }
  const inherited = Object.entries(env).filter(([name]) => INHERITED.test(name));
  const all = [
    ...inherited,
    ...Object.entries(envFile ? readEnvFile(resolve(cwd ?? '', envFile)) : {}),
    ...Object.entries(own),
  ];
  // A path with a space that does not exist is reported whole, rather than by its first word.
  const isLostPath = isAbsolute(command) && !existsSync(command) && !written.startsWith('"');
  return {
    kind: 'local',
    command: isLostPath ? written : expandHome(command),
    args: isLostPath ? args : [...leading.map(expandHome), ...args],
    env: Object.fromEntries(all.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]))),
    cwd,
    sandbox,
    bundle,
  };
}

export function checkRemote({ url, headers }: RemoteLaunch): void {
  if (!isWebAddress(url)) throw new Problem(`“${url}” is not an http or https address.`);
  const bad = Object.entries(headers).find(
    ([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\xff]/.test(value),
  );
  if (bad) throw new Problem(`The header “${bad[0]}” holds a character that a header cannot have.`);
}
