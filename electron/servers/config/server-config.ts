import { z } from 'zod';
import { messageOf, Problem } from '#shared/base/failure';
import { asObject, isObject, type JsonObject } from '#shared/json/json';
import type { Sandbox } from '#shared/servers/sandbox';
import { sandboxSchema } from '#shared/schemas/sandbox';

export interface LocalLaunch {
  kind: 'local';
  command: string;
  args: string[];
  env: Record<string, string>;
  envFile?: string;
  cwd?: string;
  /** The folder of the bundle that it was installed from. */
  bundle?: string;
  sandbox?: Sandbox;
}

export interface OAuthSettings {
  clientId?: string;
  clientSecret?: string;
  clientMetadataUrl?: string;
  authServerMetadataUrl?: string;
  callbackPort?: number;
  scopes?: string;
}

export interface RemoteLaunch {
  kind: 'remote';
  url: string;
  headers: Record<string, string>;
  /** Connects with SSE at once. When false, Streamable HTTP is tried first. */
  sseOnly: boolean;
  oauth: OAuthSettings;
}

/** How a server is reached, as written: its variables are not filled in yet. */
export type Launch = LocalLaunch | RemoteLaunch | { kind: 'sample' } | { kind: 'invalid'; problem: string };

export interface ServerConfig {
  name: string;
  /** The keys that lead to this config in mcp.json. */
  path: string[];
  launch: Launch;
  disabled: boolean;
  timeoutMs?: number;
  roots: string[];
  /** The limits of a sandbox that is switched off. They have no effect. */
  savedSandbox?: Sandbox;
  alwaysLoad?: boolean;
  /** It restarts when its source files change. */
  watch?: boolean;
  /** Overrides version negotiation. */
  protocol?: 'legacy' | 'modern';
  /** Messages for the person about parts of this config that have no effect. */
  notes: string[];
}

const SHORTEST_TIMEOUT_MS = 1_000;

/** Other clients' names for the same thing, with case and punctuation taken out. */
const SYNONYMS: Record<string, string> = {
  serverurl: 'url',
  httpurl: 'url',
  transport: 'type',
  transporttype: 'type',
  arguments: 'args',
  environment: 'env',
  auth: 'oauth',
  scope: 'scopes',
};

export const plainKey = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');

/** An object whose keys may be written in any case, or as another client names them. */
function lenient<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = new Map([
    ...Object.keys(shape).map((key) => [plainKey(key), key] as const),
    ...Object.entries(SYNONYMS),
  ]);
  const respell = (value: unknown): unknown =>
    isObject(value)
      ? Object.fromEntries(
          Object.entries(value).flatMap(([key, item]) =>
            item === null || /^\W|^_/.test(key) ? [] : [[known.get(plainKey(key)) ?? key, item]],
          ),
        )
      : value;
  return z.preprocess(respell, z.object(shape, 'must be an object, between { and }'));
}

const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be text in quotes').transform(String);
const variables = z
  .record(z.string(), scalar.nullable(), 'must be an object of names and values')
  .default({})
  .transform((record) =>
    Object.fromEntries(
      Object.entries(record).flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
    ),
  );
const text = z.string('must be text in quotes').trim().optional();
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false').optional();

const serverSchema = lenient({
  type: text,
  command: text,
  args: z.array(scalar, 'must be a list, such as ["-y", "package"]').default([]),
  env: variables,
  envFile: text,
  cwd: text,
  bundle: text,
  sandbox: z.preprocess(
    (value) => (value === true ? {} : value === false ? undefined : value),
    sandboxSchema.optional(),
  ),
  savedSandbox: sandboxSchema.optional().catch(undefined),
  url: text,
  headers: variables,
  headersHelper: z.unknown().optional(),
  oauth: lenient({
    clientId: text,
    clientSecret: text,
    clientMetadataUrl: text,
    authServerMetadataUrl: text,
    callbackPort: z.coerce.number('must be a port number').int().min(1).max(65_535).optional(),
    scopes: z
      .union([z.string(), z.array(z.string()).transform((all) => all.join(' '))], 'must be text in quotes')
      .optional(),
  }).default({}),
  disabled: flag,
  enabled: flag,
  alwaysLoad: flag,
  watch: flag.catch(undefined),
  protocol: z.enum(['auto', 'legacy', 'modern'], 'must be "auto", "legacy" or "modern"').optional(),
  timeout: z.coerce.number('must be a number of milliseconds').optional(),
  roots: z.array(z.string(), 'must be a list of folders').default([]),
});
type RawServer = z.infer<typeof serverSchema>;

function toLaunch({
  type,
  command,
  args,
  env,
  envFile,
  cwd,
  url,
  headers,
  oauth,
  bundle,
  sandbox,
}: RawServer): Launch {
  const kind = plainKey(type ?? '') || (command ? 'stdio' : 'http');
  if (kind === 'sample') return { kind: 'sample' };
  if (!type && command && url)
    throw new Problem('It has both a "command" and a "url". Keep one, or add a "type".');
  if (kind === 'stdio' || kind === 'local') {
    if (!command) throw new Problem('It needs a "command".');
    return {
      kind: 'local',
      command,
      args,
      env,
      envFile: envFile || undefined,
      cwd: cwd || undefined,
      ...(bundle && { bundle }),
      ...(sandbox && { sandbox }),
    };
  }
  if (!['http', 'https', 'streamable', 'streamablehttp', 'httpstream', 'remote', 'sse'].includes(kind)) {
    throw new Problem(`Its "type" is "${type ?? ''}", and Trefoil supports "stdio", "http" and "sse".`);
  }
  if (!url) throw new Problem(type ? 'It needs a "url".' : 'It needs a "command" or a "url".');
  return { kind: 'remote', url, headers, sseOnly: kind === 'sse', oauth };
}

function readServer(raw: unknown): Omit<ServerConfig, 'name' | 'path'> {
  const { data, error } = serverSchema.safeParse(raw);
  if (error)
    throw new Problem(
      error.issues
        .map(({ path, message }) => `${path.length > 0 ? `"${path.join('.')}"` : 'It'} ${message}.`)
        .join(' '),
    );
  const { timeout, roots, savedSandbox, alwaysLoad, watch, protocol } = data;
  const tooShort = timeout !== undefined && timeout < SHORTEST_TIMEOUT_MS;
  const launch = toLaunch(data);
  const notes = [
    data.sandbox !== undefined &&
      launch.kind !== 'local' &&
      'Its "sandbox" has no effect. Only a server that is started by a command can have one.',
    tooShort &&
      `Its "timeout" of ${timeout} is ignored. It counts milliseconds, and must be at least ${SHORTEST_TIMEOUT_MS}.`,
    data.headersHelper !== undefined &&
      'Its "headersHelper" is never run. Put what it would print in "headers".',
  ];
  return {
    launch,
    disabled: data.disabled === true || data.enabled === false,
    timeoutMs: tooShort ? undefined : timeout,
    roots,
    savedSandbox,
    alwaysLoad,
    watch,
    protocol: protocol === 'auto' ? undefined : protocol,
    notes: notes.filter((note) => note !== false),
  };
}

/** A bad config becomes a server that says what is wrong with it, so that it affects no other. */
export function interpretServer(name: string, raw: unknown, section = ['mcpServers']): ServerConfig {
  const place = { name, path: [...section, name] };
  try {
    return { ...place, ...readServer(raw) };
  } catch (error) {
    const launch: Launch = { kind: 'invalid', problem: `Its entry is not valid. ${messageOf(error)}` };
    return { ...place, launch, disabled: asObject(raw).disabled === true, roots: [], notes: [] };
  }
}

export function looksLikeServer(value: unknown): value is JsonObject {
  return Object.entries(asObject(value)).some(
    ([key, item]) => /^(command|(server|http)?url)$/.test(plainKey(key)) && !isObject(item),
  );
}
