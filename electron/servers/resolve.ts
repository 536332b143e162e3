import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { split } from 'shlex';
import { Problem } from '#shared/failure';
import { isWebAddress } from '#shared/urls';
import { expandHome } from '../store/text';
import type { LocalLaunch, RemoteLaunch } from './entry';

type Env = NodeJS.ProcessEnv;

const INHERITED = new RegExp(
  '^(HOME|LOGNAME|PATH|SHELL|TERM|USER|TMPDIR|TZ|LANG|LANGUAGE|LC_\\w+|XDG_\\w+|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY' +
    '|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE' +
    '|(LOCAL)?APPDATA|COMSPEC|HOMEDRIVE|HOMEPATH|PATHEXT|PROCESSOR_ARCHITECTURE|PROGRAM(DATA|FILES(\\(X86\\))?)' +
    '|SYSTEMDRIVE|SYSTEMROOT|TEMP|TMP|USERNAME|USERPROFILE|WINDIR)$',
  'i',
);

function expand(text: string, env: Env): string {
  return text.replace(/\$\{(?:env:)?([^}:]+)(?::-([^}]*))?\}/g, (_whole, name: string, fallback?: string) => {
    const value = name === 'userHome' ? homedir() : (env[name] ?? fallback);
    if (value === undefined) throw new Problem(`It needs the variable ${name}, which is not set.`);
    return value;
  });
}

function expandAll(values: Record<string, string>, env: Env): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value, env)]));
}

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

export function resolveLocal(launch: LocalLaunch, env: Env): LocalLaunch {
  const written = expandHome(expand(launch.command, env));
  const [command = '', ...leading] =
    existsSync(written) || !/\s/.test(written) ? [written] : splitCommandLine(written);
  const cwd = launch.cwd && expandHome(expand(launch.cwd, env));
  if (cwd && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Problem(`Its working folder, ${cwd}, does not exist. Create it, or change "cwd".`);
  }
  const inherited = Object.entries(env).flatMap(([name, value]) =>
    INHERITED.test(name) && value !== undefined ? [[name, value] as const] : [],
  );
  return {
    kind: 'local',
    command,
    args: [...leading, ...launch.args.map((arg) => expand(arg, env))].map(expandHome),
    env: { ...Object.fromEntries(inherited), ...expandAll(launch.env, env) },
    cwd,
  };
}

export function resolveRemote(launch: RemoteLaunch, env: Env): RemoteLaunch {
  const url = expand(launch.url, env);
  if (!isWebAddress(url)) throw new Problem(`“${launch.url}” is not an http or https address.`);
  const headers = expandAll(launch.headers, env);
  const bad = Object.entries(headers).find(
    ([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\xff]/.test(value),
  );
  if (bad) throw new Problem(`The header “${bad[0]}” holds a character that a header cannot have.`);
  return { ...launch, url, headers };
}
