import {
  Client,
  InMemoryTransport,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
  UnsupportedProtocolVersionError,
} from '@modelcontextprotocol/client';
import { rounded } from '#shared/json/exact-number';
import { withoutStandIns } from '#shared/json/exact-json';
import { sameJson } from '#shared/json/json';
import { VIEW_TYPE } from '#shared/content/views';
import { unlessStopped } from '#shared/base/waiting';
import { version } from '../../../package.json';
import { fingerprint } from '../../base/hash';
import { LONGEST_TIMER_MS } from '../../base/timer';
import { extractSecrets } from '../adding/secrets';
import type { RemoteLaunch } from '../config/server-config';
import { explainStartError } from '../explain';
import { ServerFailure } from '../failure';
import { Authorization } from '../oauth/authorization';
import { ownKeyOf } from '../oauth/own-key';
import { checkRemote, resolveLocal } from '../config/resolve';
import { expandVariables, vaultPrefix } from '../config/variables';
import type { Attempt, Dialling, Greeting } from './dialling';
import { withExactNumbers } from './exact-numbers';
import { OwnNodeTransport, runsOnOwnNode } from './own-node';
import { withSizeLimit } from './size-limit';
import { StdioTransport } from './stdio';
import { Tap } from './tap';

export interface Line {
  client: Client;
  transport: Transport;
  transportName: string;
}

const PROBE_MS = 3_000;
const FORCED = { legacy: 'legacy', modern: 'patient' } as const;

async function greet(
  transport: Transport,
  greeting: Greeting,
  { config, log, signal, prepare }: Attempt,
  tap = new Tap(transport, log),
): Promise<Client> {
  const client = new Client(
    { name: 'trefoil', title: 'Trefoil', version },
    {
      // Declared roots replace some servers' own folders, so they are declared only when the person shared any.
      capabilities: {
        elicitation: { form: {}, url: {} },
        sampling: {},
        extensions: {
          'io.modelcontextprotocol/skills': {},
          'io.modelcontextprotocol/tasks': {},
          'io.modelcontextprotocol/ui': { mimeTypes: [VIEW_TYPE] },
        },
        ...(config.roots.length > 0 && { roots: {} }),
      },
      versionNegotiation: {
        mode: greeting === 'legacy' ? 'legacy' : 'auto',
        probe: { timeoutMs: greeting === 'probe' ? PROBE_MS : LONGEST_TIMER_MS },
      },
    },
  );
  prepare(client);
  const close = (): void => void transport.close();
  signal.throwIfAborted();
  signal.addEventListener('abort', close);
  try {
    await unlessStopped(client.connect(tap, { signal, timeout: LONGEST_TIMER_MS }), signal);
    return client;
  } catch (error) {
    await transport.close();
    signal.throwIfAborted();
    throw error;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

function secondGreeting(error: unknown, first: Greeting): Greeting | undefined {
  if (error instanceof UnsupportedProtocolVersionError) return first === 'patient' ? undefined : 'patient';
  const leftOnProbe =
    error instanceof SdkError &&
    [SdkErrorCode.EraNegotiationFailed, SdkErrorCode.ConnectionClosed].includes(error.code);
  return leftOnProbe && first !== 'legacy' ? 'legacy' : undefined;
}

async function dialLocal(
  open: () => StdioTransport,
  attempt: Attempt,
  { greetings }: Dialling,
): Promise<Line> {
  const { config, log } = attempt;
  const key = fingerprint(config.launch);
  const launch = async (greeting: Greeting, isLast: boolean): Promise<Line> => {
    const transport = open();
    const tap = new Tap(transport, log);
    try {
      const client = await greet(transport, greeting, attempt, tap);
      // A server that answered the probe too late is waited for next time. One that never answered is not probed again.
      const tooLate =
        tap.probe === 'answered' && client.getProtocolEra() === 'legacy' && greeting === 'probe';
      const learned = tooLate ? 'patient' : tap.probe === 'ignored' ? 'legacy' : greeting;
      if (learned !== 'probe' && !config.protocol) greetings.set(key, learned);
      return { client, transport, transportName: 'stdio' };
    } catch (error) {
      const next = isLast ? undefined : secondGreeting(error, greeting);
      if (next) return launch(next, true);
      if (greeting === 'patient') greetings.delete(key);
      throw explainStartError(error, transport);
    }
  };
  return config.protocol
    ? launch(FORCED[config.protocol], true)
    : launch(greetings.get(key) ?? 'probe', false);
}

/** A fetch that adds OAuth tokens, unless the server's config has its own Authorization header. */
function fetchFor(
  launch: RemoteLaunch,
  { config, keeper, log }: Attempt,
  dialling: Dialling,
): typeof globalThis.fetch {
  if (!sameJson(keeper.authorization?.launch, launch)) {
    keeper.authorization?.cancel();
    keeper.authorization = new Headers(launch.headers).has('authorization')
      ? undefined
      : new Authorization(
          launch,
          vaultPrefix(config.name, config.launch),
          dialling,
          log,
          () => keeper.changed.emit(),
          ownKeyOf(config.launch) !== undefined,
        );
  }
  return withExactNumbers(withSizeLimit(keeper.authorization?.fetch ?? dialling.fetch));
}

async function dialRemote(launch: RemoteLaunch, attempt: Attempt, dialling: Dialling): Promise<Line> {
  checkRemote(launch);
  const url = new URL(launch.url);
  const options = { fetch: fetchFor(launch, attempt, dialling), requestInit: { headers: launch.headers } };
  const viaSse = async (): Promise<Line> => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- servers still use it
    const transport = new SSEClientTransport(url, options);
    return { client: await greet(transport, 'legacy', attempt), transport, transportName: 'SSE' };
  };
  const viaHttp = async (greeting: Greeting): Promise<Line> => {
    const transport = new StreamableHTTPClientTransport(url, options);
    try {
      return {
        client: await greet(transport, greeting, attempt),
        transport,
        transportName: 'Streamable HTTP',
      };
    } catch (error) {
      const status = error instanceof SdkHttpError ? error.status : 0;
      // Some older servers crash on the version probe.
      const next =
        status === 500 && greeting !== 'legacy'
          ? viaHttp('legacy')
          : [400, 404, 405].includes(status) && viaSse();
      if (!next) throw error;
      return next.catch(() => Promise.reject(error as Error));
    }
  };
  return launch.sseOnly ? viaSse() : viaHttp(FORCED[attempt.config.protocol ?? 'modern']);
}

/** Reaches a server and agrees on a protocol version. */
export async function dial(attempt: Attempt, dialling: Dialling): Promise<Line> {
  const { config, log, signal, onProgress } = attempt;
  if (config.launch.kind === 'invalid') throw new ServerFailure(config.launch.problem);
  if (config.launch.kind === 'sample') {
    const { createNotebook } = await import('../../sample/notebook');
    const [transport, serverEnd] = InMemoryTransport.createLinkedPair();
    await createNotebook(dialling.sampleNotes).connect(serverEnd);
    // No text passes between the two ends, so the stand-ins for exact numbers are taken out here.
    const send = transport.send.bind(transport);
    transport.send = (message, options) => send(rounded(withoutStandIns(structuredClone(message))), options);
    return { client: await greet(transport, 'patient', attempt), transport, transportName: 'in memory' };
  }
  const env = await unlessStopped(dialling.env(), signal);
  const input = (id: string): string | undefined =>
    dialling.vault.get(`${vaultPrefix(config.name, config.launch)}input ${id}`);
  const { expanded, secrets } = expandVariables(config.launch, { env, input });
  log.hide(secrets);
  const launch = expanded.kind === 'local' ? resolveLocal(expanded, env) : expanded;
  log.hide([...extractSecrets({ launch }).secrets.values()]);
  if (launch.kind === 'local') {
    const { processGroups } = dialling;
    if (runsOnOwnNode(launch)) {
      const open = (): StdioTransport =>
        new OwnNodeTransport(dialling.startNode, launch, processGroups, log, onProgress);
      return dialLocal(open, attempt, dialling);
    }
    // A copy of this server that a crash left running may still hold its port or its files.
    await unlessStopped(processGroups.leftoversEnded, signal);
    const { sandbox } = launch;
    if (sandbox) {
      const { SandboxedTransport } = await import('../sandbox/transport');
      return dialLocal(() => new SandboxedTransport(launch, sandbox, attempt, dialling), attempt, dialling);
    }
    return dialLocal(() => new StdioTransport(launch, processGroups, log, onProgress), attempt, dialling);
  }
  return dialRemote(launch, attempt, dialling).catch((error: unknown) =>
    Promise.reject(explainStartError(error)),
  );
}
