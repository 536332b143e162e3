/** From the strictest to the loosest. */
export const PERMISSION_MODES = ['dontAsk', 'default', 'acceptEdits', 'auto', 'bypassPermissions'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export const MODE_WORDS: Record<PermissionMode, { label: string; detail: string }> = {
  default: { label: 'Ask before tools', detail: 'Every tool asks, unless a rule allows it.' },
  acceptEdits: {
    label: 'Allow safe tools',
    detail: 'Runs tools that trusted servers label read-only or non-destructive.',
  },
  auto: {
    label: 'Ask if destructive',
    detail: 'Runs tools that any server labels read-only or non-destructive.',
  },
  bypassPermissions: {
    label: 'Allow everything',
    detail: 'Runs tools without asking, destructive ones too.',
  },
  dontAsk: {
    label: 'Deny unless allowed',
    detail: 'Runs what a rule allows, and denies the rest without asking.',
  },
};

export function isLooser(mode: PermissionMode, than: PermissionMode): boolean {
  return PERMISSION_MODES.indexOf(mode) > PERMISSION_MODES.indexOf(than);
}

/** A stricter mode, or one that promises to ask, ends the chat's allowances, which would otherwise bypass it. */
export function endsAllowances(from: PermissionMode, to: PermissionMode): boolean {
  const rank = (mode: PermissionMode): number => PERMISSION_MODES.indexOf(mode);
  return rank(to) <= rank('default') || rank(to) < rank(from);
}

export const RULE_LISTS = ['deny', 'ask', 'allow'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

export const ON_DEMAND = ['auto', 'always', 'never'] as const;
export type OnDemand = (typeof ON_DEMAND)[number];

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export interface RuleInWords {
  /** Usually its server's name. */
  group: string;
  sentence: string;
}

export interface SettingsState {
  instructions: string;
  toolsOnDemand: OnDemand;
  builtInTools: OnDemand;
  spellCheck: boolean;
  writeTitles: boolean;
  theme: Theme;
  folders: string[];
  defaultMode: PermissionMode;
  rules: (RuleInWords & { list: RuleList; rule: string; warning?: string })[];
  trustedServers: { name: string; lapsed: boolean }[];
  outputTokens: { value: number; fromEnvironment: boolean };
  /** What is wrong with settings.json or the environment. */
  problems: string[];
}

/** Where a key is kept. The key itself never leaves main. */
export const KEY_STORAGE = ['keychain', 'memory', 'plain'] as const;
export type KeyStorage = (typeof KEY_STORAGE)[number];
export type WithoutKeyring = Exclude<KeyStorage, 'keychain'>;

/** A damaged database that a repair has set aside. */
export interface DamagedCopy {
  path: string;
  bytes: number;
  at: number;
}
