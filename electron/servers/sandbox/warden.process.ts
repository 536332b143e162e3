// One for each sandboxed server, because the runtime has a single proxy and a single list of hosts for a process.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SandboxManager, type SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js';
import { messageOf } from '#shared/base/failure';

export interface Orders {
  policy: SandboxRuntimeConfig;
  line: string;
  env: NodeJS.ProcessEnv;
  folder: string;
}

export type Report = { wrapped: string } | { failure: string } | { blocked: { host: string; port?: number } };

const report = (message: Report): void => process.parentPort.postMessage(message);

/** On Linux, a closed folder is covered by an empty one, where a write would seem to succeed and then be lost. */
function withCoversReadOnly(wrapped: string, closed: string[]): string {
  const covers = closed
    .map((folder) => quote([folder]))
    .filter((folder) => wrapped.includes(` --tmpfs ${folder} `));
  const options = covers.map((folder) => ` --remount-ro ${folder}`).join('');
  return wrapped.replace(' --dev /dev --unshare-pid ', (next) => `${options}${next}`);
}

async function prepare({ policy, line, env, folder }: Orders): Promise<string> {
  Object.assign(process.env, env);
  // The runtime searches the working folder for files to protect.
  process.chdir(folder);
  await SandboxManager.initialize(policy, (blocked) => {
    report({ blocked });
    return Promise.resolve(false);
  });
  const wrap = async (command: string): Promise<string> =>
    withCoversReadOnly(
      await SandboxManager.wrapWithSandbox(command, '/bin/bash'),
      policy.filesystem.denyRead,
    );
  // A trial tells a system that forbids sandboxes from a server that fails.
  await promisify(execFile)('/bin/sh', ['-c', await wrap('true')]);
  return wrap(line);
}

process.parentPort.on('message', ({ data }) => {
  if (data === 'stop') void SandboxManager.reset().finally(() => process.exit());
  else
    prepare(data as Orders).then(
      (wrapped) => report({ wrapped }),
      (error: unknown) => report({ failure: (error as { stderr?: string }).stderr ?? messageOf(error) }),
    );
});
