import type { SkillFile, SkillSummary } from '#shared/chat/skills';
import { asString, type JsonObject } from '#shared/json/json';
import { count, truncate } from '#shared/text/format';
import type { SkillText } from './front-matter';

/** A skill, wherever it is kept. Nothing but its summary is read before it is needed. */
export interface Skill extends SkillSummary {
  /** Sets it apart when its own name is taken. */
  prefix: string;
  /** Its folder or its address, without SKILL.md. */
  root: string;
  server?: { name: string; uri: string };
  open: () => SkillSource;
}

export interface SkillSource {
  files(): Promise<SkillFile[]>;
  read(path: string, signal?: AbortSignal): Promise<Buffer>;
  text(signal?: AbortSignal): Promise<SkillText>;
}

const DESCRIPTION_CHARS = 1_536;
const PROGRAM = /\.(py|ipynb|sh|bash|zsh|ps1|bat|cmd|rb|pl|php|r|go|rs|ts|exe)$/i;

const textOf = (value: unknown): string =>
  (typeof value === 'number' ? String(value) : (asString(value) ?? ''))
    .replace(/\s+/g, ' ')
    .trim()
    .toWellFormed();

function flagOf(value: unknown): boolean | undefined {
  const word = typeof value === 'boolean' ? String(value) : textOf(value).toLowerCase();
  return /^(true|yes|on|1)$/.test(word) || (/^(false|no|off|0)$/.test(word) ? false : undefined);
}

/** So that it can follow a slash. A colon would let it pass for a server's. */
export const asName = (words: string): string =>
  words
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-')
    .replace(/^[.-]+|[.-]+$/g, '')
    .slice(0, 64);

/** As in Claude Code, the folder stands in for a missing name, and the first paragraph for a description. */
export function described(
  { fields, body }: SkillText,
  folder: string,
): Pick<SkillSummary, 'ownName' | 'description' | 'argumentHint' | 'isForModel' | 'isForPerson'> {
  const paragraphs = body.slice(0, 10 * DESCRIPTION_CHARS).split(/\n\s*\n/);
  const opening = paragraphs.map((one) => one.replace(/^#.*/gm, '').trim()).find(Boolean) ?? paragraphs[0];
  const description = [textOf(fields.description) || textOf(opening), textOf(fields.when_to_use)];
  return {
    ownName: asName(textOf(fields.name)) || asName(folder) || 'skill',
    description: truncate(description.join(' ').trim(), DESCRIPTION_CHARS),
    argumentHint: textOf(fields['argument-hint']) || undefined,
    isForModel: flagOf(fields['disable-model-invocation']) !== true,
    isForPerson: flagOf(fields['user-invocable']) !== false,
  };
}

/** What a skill has that Trefoil does not run, in words for both the person and Claude. */
export function limitsOf(fields: JsonObject, files: SkillFile[], body = ''): string[] {
  const [program, ...others] = files.filter(({ path }) => PROGRAM.test(path));
  const rest = others.length > 0 ? ` and ${count(others.length, 'other program')}` : '';
  return [
    program && `Trefoil runs only JavaScript, so ${program.path}${rest} will not run.`,
    /(^|\s)!`[^`\n]+`|^```!/m.test(body) && 'Its !`command` lines are not run.',
    fields.hooks !== undefined && 'Its hooks are not run.',
    fields['allowed-tools'] !== undefined && 'Its allowed-tools grants nothing.',
    fields.context === 'fork' && 'It runs in this chat, and not in one of its own.',
  ].filter((limit) => typeof limit === 'string');
}
