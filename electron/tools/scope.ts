import type { Project } from '#shared/chat/projects';
import type { Feature } from '#shared/chat/features';
import type { PermissionMode } from '#shared/settings/settings';

/** The part of a chat's scope that bears on its tools. */
export interface ToolScope {
  mode: PermissionMode;
  project?: Project;
  model: { provider: string };
  takesTools: boolean;
  /** A rule forbids reading this server's resources. */
  deniesReads: (server: string) => boolean;
  isSkillOn: (key: string) => boolean;
  uses: (feature: Feature) => boolean;
  /** Above this many tokens of definitions, tools are loaded on demand. */
  definitionTokens: number;
  /** The most that the model gets of one result. */
  outputTokens: number;
  /** The most that a tool may raise that to, in characters. */
  outputCharsCeiling: number;
  /** False for what the chat's project leaves out. With no `tool`, asks about the whole server. */
  sees: (server: string, tool?: string) => boolean;
  /** It is seen, and the chat has not switched it off. */
  isOn: (server: string, tool?: string) => boolean;
}

export type ScopeOf = (chatId: string) => ToolScope;
