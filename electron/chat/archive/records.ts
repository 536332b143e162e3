// An import is a stream of records, whatever it is read from, and an archive is those records with a line for each.
// Their order is: a project's files and then the project; notes; a chat, its blobs and entries, and then its end.
import { z } from 'zod';
import { LIMITS } from '#shared/base/limits';
import { FEATURES } from '#shared/chat/features';
import { stringifyJson } from '#shared/json/exact-json';
import type { Call } from '#shared/chat/calls';
import type { Chip } from '#shared/content/content';
import { projectSetup } from '#shared/schemas/projects';
import { EFFORTS, PERMISSION_MODES } from '#shared/settings/settings';
import { sha256 } from '../../base/hash';
import type { EntryBody } from '../../store/entries/entry';
import { TABLE_FORMATS } from '../../store/files';

export const ARCHIVE = {
  format: 'trefoil-archive',
  version: 2,
  manifest: 'trefoil.json',
  records: 'records.jsonl',
};

/** A UUID that is the same whenever the names are, so that a second import finds what the first one made. */
export function derivedId(...names: string[]): string {
  return sha256(stringifyJson(names)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

const text = z.string();
const loose = z.looseObject;
const blocks = z.array(loose({ type: text }));
const parts = z.array(loose({ kind: text }));
const source = loose({ kind: text });
const attachment = loose({ id: text, name: text, source, parts, blocks });
const tools = z.array(loose({ name: text }));
const instructions = z.array(loose({ server: text, text }));

/** What each kind of entry needs in order to be shown and sent. */
const BODIES: Partial<Record<string, z.ZodType>> = {
  user: loose({ text, attachments: z.array(attachment) }),
  assistant: loose({ model: text, blocks }),
  results: loose({ results: z.array(loose({ toolUseId: text, blocks })) }),
  prompt: loose({ name: text, server: text, messages: z.array(loose({ parts, blocks })) }),
  notice: loose({ text, remedies: z.array(text) }),
  file: loose({ version: text, name: text, blob: text }),
  summary: loose({ text }),
  setup: loose({ system: text, tools, instructions }),
  instructions: loose({ instructions }),
  'tool-change': loose({ added: tools, removed: z.array(text) }),
};

/** Checks the outline of a stored value, and keeps all of it. */
const shaped = <Value>(outline: z.ZodType): z.ZodType<Value> =>
  z.custom<Value>((value) => outline.safeParse(value).success);

const body = shaped<EntryBody>(
  loose({ kind: text }).refine((value) => BODIES[value.kind]?.safeParse(value).success ?? true),
);
const call = shaped<Call>(
  loose({
    id: text,
    tool: text,
    state: text,
    arguments: loose({}),
    outcome: loose({ parts, blocks }).optional(),
  }),
);
const chip = shaped<Chip>(
  loose({ id: text, name: text, state: text, source, attachment: attachment.optional() }),
);
const count = z.number();

/** The choices that travel with a chat. Any other, such as an allowance, is dropped both ways. */
export const travellingOptions = z
  .object({
    project: text,
    provider: text,
    model: text,
    effort: z.enum([...EFFORTS, 'default']),
    mode: z.enum(PERMISSION_MODES),
    features: z.partialRecord(z.enum(FEATURES), z.boolean()),
    skillsOff: z.array(text),
    switchedOff: z.array(z.object({ server: text, tool: text.optional() })),
    uses: z.array(
      z.object({
        provider: text,
        model: text,
        claude: text.optional(),
        requests: count,
        input: count,
        output: count,
        cacheRead: count.default(0),
        cacheWrite: count.default(0),
        searches: count.optional(),
      }),
    ),
  })
  .partial();

export const archiveRecord = z.discriminatedUnion('type', [
  /** A pinned file with a relative path is one of the project's own. */
  z.object({ type: z.literal('project'), id: text.min(1).max(200), setup: projectSetup.partial() }),
  z.object({
    type: z.literal('note'),
    id: text.regex(/^\w{1,40}$/),
    text: text.min(1).max(LIMITS.noteChars),
    at: z.int(),
    project: text.nullable(),
    chatId: z.uuid().nullable(),
  }),
  z.object({
    type: z.literal('chat'),
    id: z.uuid().lowercase(),
    title: text,
    updatedAt: z.int(),
    pinned: z.boolean(),
    /** Null for a chat that holds nothing but a draft. */
    leaf: z.int().nullable(),
    options: travellingOptions,
  }),
  /** Its ids, and those inside it, hold only within the stream. */
  z.object({
    type: z.literal('entry'),
    id: z.int(),
    parent: z.int().nullable(),
    at: z.int(),
    body,
    calls: z.array(call),
  }),
  z.object({
    type: z.literal('end'),
    draft: text,
    chips: z.array(chip),
    links: z.array(z.object({ uri: text, server: text })),
    /** The first version has none. Its chats are converted as the database's were. */
    tables: z
      .array(
        z.object({
          name: text.regex(/^\w+$/),
          blob: text,
          format: z.enum(TABLE_FORMATS),
          outline: text.optional(),
        }),
      )
      .optional(),
  }),
]);

export type ArchiveRecord = z.infer<typeof archiveRecord>;
export type RecordOf<Type> = Extract<ImportRecord, { type: Type }>;

export type ImportRecord =
  | ArchiveRecord
  | { type: 'blob'; bytes: Uint8Array }
  | { type: 'project-file'; project: string; path: string; bytes: Uint8Array }
  | { type: 'skipped'; name: string; reason: string };

export const skipped = (name: string, reason: string): ImportRecord => ({ type: 'skipped', name, reason });
