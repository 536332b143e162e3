import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { openingFor, type SandboxBarrier } from '#shared/chat/barriers';
import type { Confinement } from '../../servers/connection';
import { isWithin } from '../../servers/sandbox/paths';
import { policyFor } from '../../servers/sandbox/policy';
import { findProgram } from '../../servers/sandbox/program';
import type { Evidence } from './evidence';
import { closedHosts } from './hosts';
import { pathBarriers, type Walls } from './paths';

const MOST_BARRIERS = 3;

/** Asks the sandbox's own policy, so that what is closed is known in one place. */
async function wallsOf({ server, launch, limits, env, sandboxes }: Confinement): Promise<Walls> {
  const home = await realpath((await env()).HOME ?? homedir());
  const data = await realpath(sandboxes.data);
  const scratch = join(await realpath(sandboxes.folderOf(server)), 'scratch');
  const program = findProgram(launch.command, launch) ?? launch.command;
  const { filesystem } = policyFor(launch, program, limits, { home, data, scratch, filter: scratch });
  return { allowRead: [], ...filesystem, home, data, cwd: launch.cwd };
}

const shortened = (path: string): string =>
  isWithin(path, homedir()) ? `~${path.slice(homedir().length)}` : path;

/** `refusedBefore` holds the hosts that the sandbox had refused when the call began. */
export async function sandboxBarriers(
  confinement: Confinement,
  evidence: Evidence,
  refusedBefore: string[],
): Promise<SandboxBarrier[]> {
  const { server, limits, sandboxes } = confinement;
  // A folder that the sandbox lists may have been deleted since the server started.
  const walls = await wallsOf(confinement).catch(() => undefined);
  const refused = { before: refusedBefore, now: sandboxes.blocked(server) };
  const found: SandboxBarrier[] = [
    ...(walls ? pathBarriers(evidence, walls) : []).map((barrier) => ({
      ...barrier,
      path: shortened(barrier.path),
      opens: barrier.opens && shortened(barrier.opens),
    })),
    ...closedHosts(evidence, limits.hosts, refused).map((host) => ({ kind: 'host' as const, host })),
  ];
  const byRemedy = Map.groupBy(found, (barrier) => openingFor(barrier)?.item);
  return [...byRemedy.values()].flatMap((alike) => alike.slice(0, 1)).slice(0, MOST_BARRIERS);
}
