import { LIMITS } from '#shared/base/limits';
import { unlessStopped } from '#shared/base/waiting';
import type { Connection } from '../../servers/connection';
import type { Servers } from '../../servers/servers';
import type { Job } from '../jobs';

/** When each server's start was last waited for in vain. A server that hangs delays one message, not all. */
const givenUpOn = new WeakMap<Connection, number>();

async function withinLimit(promise: Promise<unknown>, signal: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise((resolve) => (timer = setTimeout(resolve, LIMITS.serverWaitMs)));
  await unlessStopped(Promise.race([promise, limit]), signal).finally(() => clearTimeout(timer));
}

/** Waits, visibly and not for long, for the servers that are still starting. */
export async function waitForServers(servers: Servers, job: Job): Promise<void> {
  const starting = (): Connection[] =>
    servers.all.filter(
      (server) => server.status.state === 'starting' && server.status.since !== givenUpOn.get(server),
    );
  if (starting().length === 0) return;
  const { promise, resolve } = Promise.withResolvers<undefined>();
  const check = (): void => {
    const names = starting().map(({ name }) => name);
    if (names.length === 0) resolve(undefined);
    else job.show({ kind: 'waiting-for-servers', servers: names });
  };
  const stopWatching = servers.changed.on(check);
  check();
  await withinLimit(promise, job.signal).finally(stopWatching);
  for (const server of starting())
    if (server.status.state === 'starting') givenUpOn.set(server, server.status.since);
  job.show({ kind: 'preparing' });
}

/** A tool may have announced a changed list just before it returned; the next request should have the new one. */
export async function waitForToolLists(servers: Servers, signal: AbortSignal): Promise<void> {
  const fetching = servers.ready.flatMap(({ session }) => session.lists.toolsSettled ?? []);
  if (fetching.length > 0) await withinLimit(Promise.all(fetching), signal);
}
