import { z } from 'zod';
import { Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { EFFORTS, ON_DEMAND, PERMISSION_MODES, THEMES } from '#shared/settings/settings';
import { isWebAddress } from '#shared/network/urls';
import { providerConfig } from './provider-schema';
import { keyword, optional } from './values';

const list = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : (value ?? [])),
  z.array(z.string('must be text in quotes').trim(), 'must be a list, between [ and ]'),
);

const mode = z.preprocess(
  (value) => {
    const name = typeof value === 'string' ? value.trim().toLowerCase() : (value ?? 'default');
    // Claude Code's "manual" and "plan" both ask before a tool runs.
    if (name === 'manual' || name === 'plan') return 'default';
    return PERMISSION_MODES.find((known) => known.toLowerCase() === name) ?? name;
  },
  z.enum(PERMISSION_MODES, `must be one of ${PERMISSION_MODES.join(', ')}`),
);

const positive = z.coerce.number('must be a number').positive('must be above zero');

const hook = z.object({
  type: z.string().default('command'),
  command: z.string('must be text in quotes').optional(),
  args: z.array(z.string()).optional(),
  timeout: optional(positive.optional()),
  onFailure: z.string().optional(),
});

const hookGroups = optional(
  z.array(
    z.object({ matcher: optional(z.string().optional()), hooks: z.array(hook, 'must be a list of hooks') }),
    'must be a list, between [ and ]',
  ),
  [],
);

const permissions = z.object(
  { defaultMode: mode, allow: list, ask: list, deny: list, trustedServers: list },
  'must be an object, between { and }',
);

const settingsSchema = z.object({
  provider: optional(z.string('must be text in quotes').trim().optional()),
  providers: optional(z.record(z.string(), providerConfig, 'must be an object of names and providers'), {}),
  model: optional(z.string('must be text in quotes').trim().optional()),
  effort: optional(keyword([...EFFORTS, 'default']), 'default'),
  instructions: optional(
    z
      .string('must be text in quotes')
      .trim()
      .max(LIMITS.customInstructionChars, `must be at most ${LIMITS.customInstructionChars} characters`),
    '',
  ),
  builtInTools: optional(keyword(ON_DEMAND), 'auto'),
  toolsOnDemand: optional(keyword(ON_DEMAND), 'auto'),
  webSearch: optional(z.boolean('must be true or false'), false),
  spellCheck: optional(z.boolean('must be true or false'), true),
  writeTitles: optional(z.boolean('must be true or false'), true),
  // Claude Code has this key too, with themes of its own, which must not make the file unreadable.
  theme: keyword(THEMES).catch('system'),
  folders: list,
  skillFolders: list,
  skillsOff: list,
  registries: list
    .pipe(z.array(z.string().refine(isWebAddress, 'must be an address that starts with https:// or http://')))
    .transform((addresses) => [...new Set(addresses)]),
  maxMcpOutputTokens: optional(positive.optional()),
  permissions: optional(permissions, {}),
  hooks: optional(z.looseObject({ Elicitation: hookGroups, ElicitationResult: hookGroups }), {}),
  disableAllHooks: optional(z.boolean('must be true or false'), false),
});

export type SettingsValues = z.output<typeof settingsSchema>;
export type Hook = z.output<typeof hook>;
export const HOOK_EVENTS = ['Elicitation', 'ElicitationResult'] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** A near miss such as "Deny" would otherwise pass as an unknown key, and its rules would be ignored. */
function refuseNearMisses(json: JsonObject, known: string[], misplaced: string[] = []): void {
  for (const key of Object.keys(json)) {
    const plain = key.replace(/[\s_-]/g, '').toLowerCase();
    const meant = known.find((name) => [plain, `${plain}s`].includes(name.toLowerCase()));
    if (meant && meant !== key) throw new Problem(`"${key}" is not a setting. Did you mean "${meant}"?`);
    if (misplaced.includes(key)) throw new Problem(`"${key}" belongs inside "permissions".`);
  }
}

export function interpretSettings(json: JsonObject): SettingsValues {
  const permissionKeys = Object.keys(permissions.shape);
  refuseNearMisses(json, Object.keys(settingsSchema.shape), permissionKeys);
  refuseNearMisses(asObject(json.permissions), permissionKeys);
  const { data, error } = settingsSchema.safeParse(json);
  if (data) return data;
  throw new Problem(error.issues.map(({ path, message }) => `"${path.join('.')}" ${message}.`).join(' '));
}
