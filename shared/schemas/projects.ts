import { z } from 'zod';
import { LIMITS } from '../base/limits';
import { PERMISSION_MODES } from '../settings/settings';

const pin = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('resource'), server: z.string(), uri: z.string() }),
  /** An `imported` one came with the project, and is kept in the data folder. */
  z.object({ kind: z.literal('file'), path: z.string(), imported: z.boolean().optional() }),
]);

/** What a project's chats start from. Where a choice is null, they follow the settings. */
export const projectSetup = z.object({
  name: z.string(),
  instructions: z.string(),
  /** Null for every server. A list leaves out those that are added later, too. */
  servers: z.array(z.string()).nullable(),
  toolsOff: z.array(z.object({ server: z.string(), tool: z.string() })),
  /** What `@` offers, in place of the folders in the settings. */
  folders: z.array(z.string()),
  /** Those of its folders that Claude may search. */
  searched: z.array(z.string()).optional(),
  pinned: z.array(pin).max(LIMITS.attachmentsPerMessage),
  /** Its pinned files are searched, and not attached. */
  searchesPins: z.boolean().optional(),
  /** Copies of the CLAUDE.md and AGENTS.md files that the person has taken as instructions. */
  adopted: z
    .array(z.object({ path: z.string(), text: z.string().max(LIMITS.projectInstructionChars) }))
    .optional(),
  /** The keys of the skills that it leaves out. */
  skillsOff: z.array(z.string()).optional(),
  /** The folders of skills inside its folders that the person has agreed to use. */
  skillFolders: z.array(z.string()).optional(),
  /** The paths of the files of instructions that the person does not want. */
  declined: z.array(z.string()).optional(),
  model: z.object({ provider: z.string(), id: z.string() }).nullable(),
  mode: z.enum(PERMISSION_MODES).nullable(),
  /** What an import names on this computer or its servers. None of it is used until the person agrees. */
  proposed: z.object({ pinned: z.array(pin), folders: z.array(z.string()) }).optional(),
});
