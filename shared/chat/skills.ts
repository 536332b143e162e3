import type { JsonObject } from '../json/json';

export const SKILL_TOOL = 'trefoil_skill';
export const SKILL_FILE = 'SKILL.md';
/** Follows the text of a skill that the person has picked. */
export const SKILL_WAS_PICKED = 'The user has picked this skill. Follow it now.';
/** How a script names a skill's file: this, the skill's name, a slash and the file's path. */
export const SKILL_PREFIX = 'skill:';

export interface SkillSummary {
  /** It stays the same for as long as the skill is where it is. */
  key: string;
  /** What the person and Claude call it by. Nothing else has this name. */
  name: string;
  /** What it calls itself. */
  ownName: string;
  description: string;
  kind: 'built-in' | 'own' | 'folder' | 'server';
  /** In words: its server's name, its folder, or whose it is. */
  origin: string;
  argumentHint?: string;
  isForModel: boolean;
  isForPerson: boolean;
  /** Why it cannot be used. */
  problem?: string;
  /** What is odd about it, though it can be used. */
  remark?: string;
}

/** What has been typed in a skill's editor, over the text `base`. */
export interface SkillDraft {
  text: string;
  base: string;
}

export interface SkillFile {
  path: string;
  size: number;
}

/** What a server says of one of its skills. Its files are verified against this, and an approval is bound to it. */
export interface SkillEntry {
  uri: string;
  frontmatter: JsonObject;
  files: (SkillFile & { uri: string; digest: string })[];
}

/** Marks the result or the message that holds a skill's text. */
export interface LoadedSkill {
  key: string;
  name: string;
  held?: { server: string; entry: SkillEntry };
}

export interface SkillContents {
  /** The file that was asked for, unless it is not text. */
  text?: string;
  files: SkillFile[];
  /** Its parts that will not run. */
  limits: string[];
}

/** Skills that are about to be added, as they are shown for review. */
export interface SkillProposal {
  id: string;
  skills: (SkillContents & Pick<SkillSummary, 'name' | 'problem'> & { replaces: boolean })[];
}

export interface SkillShelf {
  /** `isOff` is by the switch that was asked about: the project's, or else the general one. */
  skills: (SkillSummary & { isOff: boolean })[];
  /** Other programs' folders of skills that exist here. None is read unless it `isUsed`. */
  folders: { path: string; isUsed: boolean }[];
}
