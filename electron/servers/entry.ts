import { z } from 'zod';
import { messageOf, Problem } from '#shared/failure';
import { asObject, asString, isObject, type JsonObject } from '#shared/json';

export interface LocalLaunch {
  kind: 'local';
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

export interface RemoteLaunch {
  kind: 'remote';
  url: string;
  headers: Record<string, string>;
  /** Otherwise Streamable HTTP is tried first. */
  sseOnly: boolean;
}

/** How a server is reached, as written: its variables are not filled in yet. */
export type Launch = LocalLaunch | RemoteLaunch | { kind: 'sample' } | { kind: 'invalid'; problem: string };

export interface ServerEntry {
  name: string;
  /** The key of mcp.json that it stands under. */
  section: string;
  launch: Launch;
  disabled: boolean;
  timeoutMs?: number;
  roots: string[];
}

const SECTIONS = ['mcpServers', 'servers'];
const SHORTEST_TIMEOUT_MS = 1_000;

const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be text in quotes').transform(String);
const variables = z
  .record(z.string(), scalar.nullable(), 'must be an object of names and values')
  .nullish()
  .transform((record) =>
    Object.fromEntries(
      Object.entries(record ?? {}).flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
    ),
  );
const text = z.string('must be text in quotes').trim().nullish();

const entrySchema = z.object({
  type: text,
  command: text,
  args: z.array(scalar, 'must be a list, such as ["-y", "package"]').nullish(),
  env: variables,
  cwd: text,
  url: text,
  headers: variables,
  disabled: z.boolean('must be true or false').nullish(),
  timeout: z.coerce.number('must be a number of milliseconds').nullish(),
  roots: z.array(z.string(), 'must be a list of folders').nullish(),
});
type RawEntry = z.infer<typeof entrySchema>;

function toLaunch({ type, command, args, env, cwd, url, headers }: RawEntry): Launch {
  const kind = type?.toLowerCase().replace(/[^a-z]/g, '') || (command ? 'stdio' : 'http');
  if (kind === 'sample') return { kind: 'sample' };
  if (!type && command && url)
    throw new Problem('It has both a "command" and a "url". Keep one, or add a "type".');
  if (kind === 'stdio') {
    if (!command) throw new Problem('It needs a "command".');
    return { kind: 'local', command, args: args ?? [], env, cwd: cwd || undefined };
  }
  if (!['http', 'streamablehttp', 'sse'].includes(kind)) {
    throw new Problem(`Its "type" is "${type ?? ''}", and Trefoil supports "stdio", "http" and "sse".`);
  }
  if (!url) throw new Problem(type ? 'It needs a "url".' : 'It needs a "command" or a "url".');
  return { kind: 'remote', url, headers, sseOnly: kind === 'sse' };
}

/** A bad entry becomes a server that says what is wrong with it, so that it affects no other. */
export function interpretEntry(name: string, raw: unknown, section = 'mcpServers'): ServerEntry {
  try {
    if (!isObject(raw)) throw new Problem('It must be an object, between { and }.');
    const { data, error } = entrySchema.safeParse(raw);
    if (error)
      throw new Problem(error.issues.map(({ path, message }) => `"${path.join('.')}" ${message}.`).join(' '));
    const timeoutMs = data.timeout && data.timeout >= SHORTEST_TIMEOUT_MS ? data.timeout : undefined;
    return {
      name,
      section,
      launch: toLaunch(data),
      disabled: data.disabled ?? false,
      timeoutMs,
      roots: data.roots ?? [],
    };
  } catch (error) {
    const launch: Launch = {
      kind: 'invalid',
      problem: `Its entry in mcp.json is not valid. ${messageOf(error)}`,
    };
    return { name, section, launch, disabled: asObject(raw).disabled === true, roots: [] };
  }
}

export function interpretConfig(json: JsonObject): ServerEntry[] {
  const entries = SECTIONS.flatMap((section) => {
    const servers = json[section] ?? {};
    if (!isObject(servers)) throw new Problem(`"${section}" must be an object of names and entries.`);
    return Object.entries(servers).map(([name, raw]) => interpretEntry(name, raw, section));
  });
  const repeated = entries.find(
    ({ name }, index) => entries.findIndex((other) => other.name === name) < index,
  );
  if (repeated) throw new Problem(`"${repeated.name}" is under both "mcpServers" and "servers". Keep one.`);
  const stray = Object.keys(json).find((key) =>
    asString(asObject(json[key]).command ?? asObject(json[key]).url),
  );
  if (stray !== undefined)
    throw new Problem(`"${stray}" looks like a server, but it is outside "mcpServers".`);
  return entries;
}
