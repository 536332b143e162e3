import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import type { OtherClient } from '#shared/servers/servers';
import { WorkerJobs } from '../../base/workers/jobs';
import type { Found } from './found';
import type { ImportJobs } from './imports.worker';
import createWorker from './imports.worker?nodeWorker';

/** Claude Code keeps its history in the same file as its servers, so a thread does the reading. */
const reading = new WorkerJobs<ImportJobs>(createWorker, { memoryMb: 2_000, idleMs: 1_000 });
const READING = { deadlineMs: 60_000 };

export function filesOf(client: OtherClient, env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? homedir();
  const data =
    process.platform === 'darwin'
      ? join(home, 'Library/Application Support')
      : (env.APPDATA ?? env.XDG_CONFIG_HOME ?? join(home, '.config'));
  const windowsStore = env.LOCALAPPDATA
    ? [join(env.LOCALAPPDATA, 'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming')]
    : [];
  return {
    'Claude Desktop': [data, ...windowsStore].map((folder) =>
      join(folder, 'Claude/claude_desktop_config.json'),
    ),
    'Claude Code': [join(env.CLAUDE_CONFIG_DIR ?? home, '.claude.json')],
    'VS Code': ['mcp.json', 'settings.json'].map((file) => join(data, 'Code/User', file)),
    Cursor: [join(home, '.cursor/mcp.json')],
  }[client];
}

export async function serversInFile(path: string, home = homedir()): Promise<Found[]> {
  try {
    return await reading.run('serversInFile', { path, home }, READING);
  } catch (error) {
    throw new Problem(`${path} could not be read: ${messageOf(error)}`);
  }
}

export async function serversOfClient(
  client: OtherClient,
  env: NodeJS.ProcessEnv,
  extensions: Found[] = [],
): Promise<Found[]> {
  const files = filesOf(client, env);
  const found = (
    await Promise.all(files.filter((path) => existsSync(path)).map((path) => serversInFile(path, env.HOME)))
  ).flat();
  if (found.length + extensions.length === 0)
    throw new Problem(
      `${client} has no servers in ${files.join(' or ')}. If they are elsewhere, choose that file.`,
    );
  return [...extensions, ...found];
}
