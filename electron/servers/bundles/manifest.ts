import { homedir } from 'node:os';
import { join, posix, sep } from 'node:path';
import { z } from 'zod';
import { messageOf, Problem } from '#shared/base/failure';
import { parseJsonObject } from '#shared/json/jsonc';
import { LIMITS } from '#shared/base/limits';
import type { SetupField, SetupValues } from '#shared/servers/setup';
import { decodeText } from '../../base/text';

const SYSTEMS: Partial<Record<string, string>> = { darwin: 'macOS', win32: 'Windows', linux: 'Linux' };
const KINDS = {
  string: 'text',
  number: 'number',
  boolean: 'boolean',
  directory: 'folder',
  file: 'file',
} as const;

const text = z.string().optional();
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const settingValue = z.union([z.array(scalar), scalar.transform((one) => [one])]);
const command = z.object({
  command: text,
  args: z.array(scalar).optional(),
  env: z.record(z.string(), scalar).optional(),
});

/** Only what Trefoil uses, which every version of the format shares. The official schemas refuse keys newer than they are. */
const schema = z.object({
  name: z.string().trim().min(1).max(200),
  display_name: text,
  version: z.string().max(200),
  description: text,
  author: z.object({ name: z.string() }),
  server: z.object({
    type: z.enum(['node', 'python', 'binary', 'uv']),
    entry_point: z.string(),
    mcp_config: command.extend({ platform_overrides: z.record(z.string(), command).optional() }).optional(),
  }),
  tools: z.array(z.object({ name: z.string(), description: text })).default([]),
  compatibility: z
    .object({
      platforms: z.array(z.string()).optional(),
      runtimes: z.object({ node: text, python: text }).optional(),
    })
    .default({}),
  user_config: z
    .record(
      z.string().regex(/^[^}:]+$/),
      z.object({
        type: z.enum(['string', 'number', 'boolean', 'directory', 'file']),
        title: text,
        description: text,
        required: z.boolean().default(false),
        multiple: z.boolean().optional(),
        sensitive: z.boolean().optional(),
        default: settingValue.nullish(),
        min: z.number().optional(),
        max: z.number().optional(),
      }),
    )
    .refine((all) => Object.keys(all).length <= LIMITS.formFields, `More than ${LIMITS.formFields} settings`)
    .default({}),
});
export type Manifest = z.infer<typeof schema>;

export interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export function readManifest(bytes: Buffer): Manifest {
  let manifest: Manifest;
  try {
    manifest = schema.parse(parseJsonObject(decodeText(bytes)));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new Problem(
      `Its manifest.json is not valid. ${issue ? `"${issue.path.join('.')}": ${issue.message}.` : messageOf(error)}`,
    );
  }
  const { platforms = [] } = manifest.compatibility;
  const named = (platform: string): string => SYSTEMS[platform] ?? platform;
  if (platforms.length > 0 && !platforms.includes(process.platform))
    throw new Problem(
      `It is made for ${new Intl.ListFormat('en').format(platforms.map(named))}, and this is ${named(process.platform)}.`,
    );
  return manifest;
}

/** Fills in the format's own variables. A setting becomes an `${input:…}`, for the review to fill. */
function expand(template: string, folder: string): string {
  const home = homedir();
  const known = new Map([
    ['__dirname', folder],
    ['HOME', home],
    ['DESKTOP', join(home, 'Desktop')],
    ['DOCUMENTS', join(home, 'Documents')],
    ['DOWNLOADS', join(home, 'Downloads')],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  return template.replace(
    /\$\{(user_config\.)?([^${}]+)\}/g,
    (whole, setting: string | undefined, name: string) =>
      setting ? `\${input:${name}}` : (known.get(name) ?? whole),
  );
}

/** What starts the bundle on this system, once it is in `folder`. `has` says whether it holds a file. */
export function commandOf({ server }: Manifest, folder: string, has: (path: string) => boolean): Command {
  const entry = `\${__dirname}/${server.entry_point}`;
  const usual = {
    node: { command: 'node', args: [entry] },
    python: { command: 'python', args: [entry] },
    uv: { command: 'uv', args: ['run', '--directory', '${__dirname}', server.entry_point] },
    binary: { command: entry, args: [] },
  }[server.type];
  const general = server.mcp_config;
  const own = general?.platform_overrides?.[process.platform];
  const written = own?.command || general?.command;
  const program = written || usual.command;
  const args = own?.args ?? general?.args ?? (written ? [] : usual.args);

  const inside = (path: string): string =>
    posix.normalize(path.replace(/\$\{(\/|pathSeparator)\}|\\/g, '/').replace(/^\$\{__dirname\}\//, ''));
  const file = [inside(program) + (process.platform === 'win32' ? '.exe' : ''), inside(program)].find(has);
  if (!file && program.startsWith('${__dirname}'))
    throw new Problem(`Its program, “${inside(program)}”, is not in it. It may be made for another system.`);
  if (file?.endsWith('.exe') && process.platform !== 'win32')
    throw new Problem('Its program is made for Windows.');
  const isOwn = file !== undefined && (server.type === 'binary' || file !== program || program.includes('/'));
  const env = Object.entries({ ...general?.env, ...own?.env });
  return {
    command: isOwn ? join(folder, file) : expand(program, folder),
    args: args.map((arg) => expand(arg, folder)),
    env: Object.fromEntries(env.map(([name, value]) => [name, expand(value, folder)])),
  };
}

/** The form for `user_config`, starting from what was chosen `before`. No earlier secret is put in it. */
export function fieldsOf(
  { user_config: settings }: Manifest,
  folder: string,
  before: SetupValues,
): SetupField[] {
  return Object.entries(settings).map(
    ([id, { type, title, description, required, multiple, sensitive, default: preset }]) => ({
      id,
      label: title || id,
      description,
      kind: sensitive ? 'secret' : KINDS[type],
      required,
      multiple: multiple && !sensitive,
      default:
        !sensitive && Object.hasOwn(before, id)
          ? before[id]
          : (preset?.map((value) => expand(value, folder)) ?? (type === 'boolean' ? ['false'] : [])),
    }),
  );
}

export function checkRanges({ user_config: settings }: Manifest, values: SetupValues): void {
  for (const [id, { type, title = id, min = -Infinity, max = Infinity }] of Object.entries(settings))
    for (const value of type === 'number' ? (values[id] ?? []).map(Number) : []) {
      if (value < min) throw new Problem(`“${title}” must be at least ${min}.`);
      if (value > max) throw new Problem(`“${title}” must be at most ${max}.`);
    }
}
