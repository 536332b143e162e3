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
import { version } from '../../package.json';
import type { NoteShelf } from '../sample/notes';
import type { Remembered } from '../store/remembered';
import { fingerprint } from '../store/hash';
import type { ServerEntry } from './entry';
import { explainStartError, ServerFailure } from './explain';
import type { ServerLog } from './log';
import { resolveLocal, resolveRemote } from './resolve';
import { StdioTransport } from './stdio';
import { Tap } from './tap';
import { LONGEST_TIMER_MS } from './timer';

/** `probe` asks for 2026-07-28 and falls back; `patient` waits for the answer however long it takes. */
export type Greeting = 'probe' | 'patient' | 'legacy';

export interface Dialling {
  env: () => Promise<NodeJS.ProcessEnv>;
  fetch: typeof globalThis.fetch;
  /** For servers that needed a second launch, so that they need it only once. */
  greetings: Remembered<Greeting>;
  sampleNotes: NoteShelf;
}

export interface Attempt {
  entry: ServerEntry;
  log: ServerLog;
  signal: AbortSignal;
  onProgress: (line: string) => void;
  /** Sets handlers before anything is sent, since a server may ask at once. */
  prepare: (client: Client) => void;
}

export interface Line {
  client: Client;
  transport: Transport;
  transportName: string;
}

const PROBE_MS = 3_000;
const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie/i;

async function greet(
  transport: Transport,
  greeting: Greeting,
  { entry, log, signal, prepare }: Attempt,
): Promise<Client> {
  const client = new Client(
    { name: 'trefoil', title: 'Trefoil', version },
    {
      // Declared roots replace some servers' own folders, so they are declared only when the person shared any.
      capabilities: {
        elicitation: { form: {}, url: {} },
        sampling: {},
        ...(entry.roots.length > 0 && { roots: {} }),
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
    await client.connect(new Tap(transport, log), { signal, timeout: LONGEST_TIMER_MS });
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
  const key = fingerprint(attempt.entry.launch);
  const launch = async (greeting: Greeting, isSecond: boolean): Promise<Line> => {
    const transport = open();
    try {
      const client = await greet(transport, greeting, attempt);
      if (isSecond) greetings.set(key, greeting);
      return { client, transport, transportName: 'stdio' };
    } catch (error) {
      const next = isSecond ? undefined : secondGreeting(error, greeting);
      if (next) return launch(next, true);
      throw explainStartError(error, transport);
    }
  };
  return launch(greetings.get(key) ?? 'probe', false);
}

async function dialRemote(
  url: URL,
  headers: Record<string, string>,
  sseOnly: boolean,
  attempt: Attempt,
  { fetch }: Dialling,
): Promise<Line> {
  const options = { fetch, requestInit: { headers } };
  const viaSse = async (): Promise<Line> => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- servers still use it
    const transport = new SSEClientTransport(url, options);
    return { client: await greet(transport, 'legacy', attempt), transport, transportName: 'SSE' };
  };
  if (sseOnly) return viaSse();
  try {
    const transport = new StreamableHTTPClientTransport(url, options);
    return {
      client: await greet(transport, 'patient', attempt),
      transport,
      transportName: 'Streamable HTTP',
    };
  } catch (error) {
    if (!(error instanceof SdkHttpError) || ![400, 404, 405].includes(error.status)) throw error;
    return viaSse().catch(() => Promise.reject(error));
  }
}

/** Reaches a server and agrees on a protocol version. */
export async function dial(attempt: Attempt, dialling: Dialling): Promise<Line> {
  const { entry, log, onProgress } = attempt;
  const hideSecrets = (values: Record<string, string>): void =>
    log.hide(
      Object.entries(values).flatMap(([name, value]) =>
        SECRET_NAME.test(name) ? [value, value.replace(/^\w+ /, '')] : [],
      ),
    );
  switch (entry.launch.kind) {
    case 'invalid':
      throw new ServerFailure(entry.launch.problem);
    case 'sample': {
      const { createNotebook } = await import('../sample/notebook');
      const [transport, serverEnd] = InMemoryTransport.createLinkedPair();
      await createNotebook(dialling.sampleNotes).connect(serverEnd);
      return { client: await greet(transport, 'patient', attempt), transport, transportName: 'in memory' };
    }
    case 'local': {
      const launch = resolveLocal(entry.launch, await dialling.env());
      hideSecrets(launch.env);
      return dialLocal(() => new StdioTransport(launch, log, onProgress), attempt, dialling);
    }
    case 'remote': {
      const { url, headers, sseOnly } = resolveRemote(entry.launch, await dialling.env());
      hideSecrets(headers);
      return dialRemote(new URL(url), headers, sseOnly, attempt, dialling).catch((error: unknown) =>
        Promise.reject(explainStartError(error)),
      );
    }
  }
}
