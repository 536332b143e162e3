import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import { quote } from 'shlex';
import type { Sandbox } from '#shared/servers/sandbox';
import { isHost } from '#shared/schemas/sandbox';
import type { LocalLaunch } from '../config/server-config';
import { ServerFailure } from '../failure';
import { isWithin } from './paths';
import { programFiles } from './program';

export interface Places {
  home: string;
  data: string;
  /** The server's own caches and temporary files. */
  scratch: string;
  /** The runtime's program that shuts off Unix sockets on Linux. */
  filter: string;
}

/** The runtime would let every server write here, and so pass things to one another. */
const COMMON_SCRATCH = ['/tmp/claude', '/private/tmp/claude'];
/** Git runs what these hold, outside the sandbox. */
const RUN_BY_GIT = ['.git/hooks', '.git/config'];

function chosenPath(written: string, cwd: string | undefined): string {
  const refusal = (why: string): Error => new ServerFailure(`Its sandbox names ${written}, ${why}`);
  if (!isAbsolute(written) && !cwd) throw refusal('which is not a full path. Start it with / or ~/.');
  const path = resolve(cwd ?? '', written);
  if (/[*?[\]]/.test(path))
    throw refusal('but a path there cannot hold *, ?, [ or ]. Name the folder above it.');
  if (!existsSync(path)) throw refusal('which does not exist. Create it, or change the sandbox.');
  return path;
}

export function policyFor(
  launch: LocalLaunch,
  program: string,
  { read, write, hosts }: Sandbox,
  { home, data, scratch, filter }: Places,
): SandboxRuntimeConfig {
  const own = programFiles(launch, program, home, data);
  const opened = (paths: string[]): string[] =>
    paths.flatMap((written) => {
      const path = chosenPath(written, launch.cwd);
      const real = realpathSync(path);
      const isBundle = own.some((one) => isWithin(one, data) && isWithin(real, one));
      if (isWithin(real, data) && !isBundle)
        throw new ServerFailure(`Its sandbox names ${written}, but Trefoil’s data is always closed.`);
      return [...new Set([real, path])];
    });
  const writable = opened(write);
  // There, a folder cannot be closed to writing while the server's scratch folder inside it stays open.
  if (process.platform === 'darwin' && writable.some((folder) => isWithin(data, folder)))
    throw new ServerFailure('Its sandbox would let it change Trefoil’s data. Choose a narrower folder.');
  const notHost = hosts.find((host) => !isHost(host));
  if (notHost !== undefined) throw new ServerFailure(`Its sandbox names “${notHost}”, which is not a host.`);
  const allowRead = [...own, ...opened(read), ...writable, scratch, filter];
  const isHomeChosen = allowRead.some((folder) => isWithin(home, folder));
  return {
    network: { allowedDomains: hosts, deniedDomains: [] },
    filesystem: {
      denyRead: isHomeChosen ? [data] : [home, data],
      allowRead,
      allowWrite: [...writable, scratch],
      denyWrite: [
        ...COMMON_SCRATCH,
        ...writable.flatMap((one) => RUN_BY_GIT.map((name) => join(one, name))),
      ].filter((path) => existsSync(path)),
    },
    seccomp: { applyPath: filter },
  };
}

/**
 * The shell line that starts the server, and the variables that it reads. Variables such as LD_PRELOAD would act on
 * the programs that set the sandbox up, so all of them travel under other names, and get their own back inside it.
 */
export function commandFor(
  { args, env }: LocalLaunch,
  program: string,
  scratch: string,
): { line: string; carried: Record<string, string> } {
  const variables = Object.entries({
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !/^(https?|all)_proxy$/i.test(name))),
    TMPDIR: scratch,
    XDG_CACHE_HOME: join(scratch, 'cache'),
    npm_config_cache: join(scratch, 'npm'),
    npm_config_update_notifier: 'false',
    UV_CACHE_DIR: join(scratch, 'uv/cache'),
    UV_TOOL_DIR: join(scratch, 'uv/tools'),
    UV_PYTHON_INSTALL_DIR: join(scratch, 'uv/python'),
    UV_PROJECT_ENVIRONMENT: join(scratch, 'uv/environment'),
    // The proxy is the only way out, even to this computer, and Node's fetch uses it only when told to.
    NO_PROXY: '',
    no_proxy: '',
    NODE_USE_ENV_PROXY: '1',
  });
  // With -S, env itself looks the values up. A shell would make them arguments, which any user can list.
  const restored = variables.map(
    ([name], index) => `'${name.replace(/['\\]/g, '\\$&')}'=\${TREFOIL_CARRIED_${index}}`,
  );
  return {
    line: `exec /usr/bin/env -S ${[`-- ${restored.join(' ')}`, program, ...args].map(quote).join(' ')}`,
    carried: Object.fromEntries(variables.map(([, value], index) => [`TREFOIL_CARRIED_${index}`, value])),
  };
}
