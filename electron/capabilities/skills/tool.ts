import { Problem } from '#shared/base/failure';
import type { Confirmation } from '#shared/chat/calls';
import { SKILL_FILE, SKILL_TOOL, type SkillEntry } from '#shared/chat/skills';
import { asNumber, asString, type JsonObject } from '#shared/json/json';
import { lineOf } from '../../context/skills/listing';
import { stemsOf } from '../../base/stems';
import { decodeText } from '../../base/text';
import { binaryTypeOf } from '../../content/file-kind';
import { quote } from '../../content/quoting';
import { serverSkill, verifiedSource } from '../../context/skills/from-server';
import type { SkillLoader } from '../../context/skills/loader';
import type { Skill, SkillSource } from '../../context/skills/skill';
import type { Skills } from '../../context/skills/skills';
import type { ToolDefinition } from '../../servers/catalog';
import type { Servers } from '../../servers/servers';
import { skillsOn } from '../../store/entries/entry';
import {
  type CallContext,
  type ChatFacts,
  textResult,
  type Tool,
  type ToolResult,
} from '../../tools/capability';
import { PAGED, pageOf, pageTokens } from '../../tools/page';

export interface SkillServices {
  skills: Skills;
  skillLoader: SkillLoader;
  servers: Servers;
}

export const SKILL_DEFINITION: ToolDefinition = {
  name: SKILL_TOOL,
  title: 'Skill',
  inputSchema: {
    type: 'object',
    properties: {
      name: { type: 'string' },
      file: { type: 'string' },
      offset: { type: 'integer', minimum: 0 },
      search: { type: 'string' },
    },
  },
  labels: { readOnly: true, openWorld: false },
  meta: PAGED,
};

const FOUND = 8;

/** Where a skill's files are read from. A server's are held to the entry that the person allowed in this chat. */
export function sourceIn(
  { scope, path }: ChatFacts,
  name: string,
  { skills, servers }: SkillServices,
): { source: SkillSource; server?: string } {
  const usable = skills.usableIn(scope);
  const loaded = skillsOn(path).findLast(({ skill }) => skill.name === name)?.skill;
  const skill = usable.find((one) => (loaded ? one.key === loaded.key : one.name === name && one.isForModel));
  if (
    loaded?.held &&
    scope.isOn(loaded.held.server) &&
    scope.isSkillOn(loaded.key) &&
    !scope.deniesReads(loaded.held.server)
  )
    return {
      source: verifiedSource(servers, loaded.held.server, loaded.held.entry),
      server: loaded.held.server,
    };
  if (!skill || skill.server)
    throw new Problem(`Load the skill ${name} first. It may also be switched off, or gone.`);
  return { source: skill.open() };
}

/** One call of the tool. It holds the entry that the person allowed, from the question until the load. */
export class SkillTool implements Tool {
  readonly consent = 'unless-a-rule-objects';
  #allowed?: { server: string; entry: SkillEntry };

  constructor(
    readonly definition: ToolDefinition,
    private readonly chat: ChatFacts,
    private readonly services: SkillServices,
  ) {}

  confirm(args: JsonObject, signal: AbortSignal): Promise<Confirmation> | undefined {
    const name = asString(args.name);
    const address =
      name && !fileIn(args)
        ? (this.#listed.find((one) => one.name === name)?.server ?? this.#addressIn(name))
        : undefined;
    return address && this.#confirm(address.name, address.uri, signal);
  }

  async run(args: JsonObject, { signal }: CallContext): Promise<ToolResult> {
    const { skills, skillLoader, servers } = this.services;
    const [name, file] = [asString(args.name), fileIn(args)];
    if (!name) return this.#search(asString(args.search) ?? '');
    if (file) return this.#read(name, file, asNumber(args.offset) ?? 0, signal);
    await skills.refresh(this.chat.scope.project);
    const allowed = this.#allowed;
    const key = allowed && serverSkill(servers, allowed.server, allowed.entry).key;
    const skill = this.#listed.find((one) => (key ? one.key === key : one.name === name));
    if (!skill)
      throw new Problem(
        `There is no skill ${name} that you can load. The skills are: ${this.#listed
          .slice(0, 100)
          .map((one) => one.name)
          .join(', ')}.`,
      );
    const {
      text,
      shown,
      skill: loaded,
      limits,
    } = await skillLoader.load(skill, allowed?.entry, undefined, signal);
    return {
      ...textResult(text),
      shown,
      skill: loaded,
      warnings: limits.length > 0 ? [limits.join(' ')] : [],
    };
  }

  get #listed(): Skill[] {
    return this.services.skills.usableIn(this.chat.scope).filter(({ isForModel }) => isForModel);
  }

  /** For a name of the form server:URI. A bare URI will do where only one server has skills. */
  #addressIn(name: string): Skill['server'] {
    const { servers, scope } = this.chat;
    if (!name.endsWith(`/${SKILL_FILE}`)) return undefined;
    const offering = servers.filter((one) => one.session.lists.offersSkills && !scope.deniesReads(one.name));
    const named = offering.find(
      (one) => name.startsWith(`${one.name}:`) && name.slice(one.name.length + 1).includes('://'),
    );
    if (named) return { name: named.name, uri: name.slice(named.name.length + 1) };
    return offering[0] && offering.length === 1 ? { name: offering[0].name, uri: name } : undefined;
  }

  async #confirm(server: string, uri: string, signal: AbortSignal): Promise<Confirmation> {
    const { skillLoader, servers } = this.services;
    const entry = await skillLoader.currentEntry(server, uri, signal);
    const { key } = serverSkill(servers, server, entry);
    if (!this.#listed.some((one) => one.key === key))
      throw new Problem('That skill is switched off, or can only be picked with /.');
    const confirmation = await skillLoader.confirm(this.chat, server, entry, signal);
    if (confirmation.allowed) this.#allowed = { server, entry };
    return confirmation;
  }

  #search(query: string): ToolResult {
    const wanted = new Set(stemsOf(query));
    const found = this.#listed
      .map((skill) => ({
        skill,
        shared: wanted.intersection(new Set(stemsOf(`${skill.name} ${skill.description}`))).size,
      }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared)
      .slice(0, FOUND);
    return textResult(
      found.map(({ skill }) => lineOf(skill)).join('\n') ||
        'No skill matches. Give "name", or other words in "search".',
    );
  }

  async #read(name: string, file: string, offset: number, signal: AbortSignal): Promise<ToolResult> {
    const { source, server } = sourceIn(this.chat, name, this.services);
    // Skills are often written where a name's case does not matter.
    const alike = (await source.files()).filter(({ path }) => path.toLowerCase() === file.toLowerCase());
    const bytes = await source.read(alike[0] && alike.length === 1 ? alike[0].path : file, signal);
    const mimeType = await binaryTypeOf(bytes);
    if (mimeType)
      return {
        content: [
          ...textResult(quote('skill_file', { name, file, server }, 'It follows.')).content,
          { type: 'resource', resource: { mimeType, blob: bytes.toString('base64') } },
        ],
      };
    const { page, place } = pageOf(decodeText(bytes), offset, pageTokens(this.chat.scope.outputTokens));
    return {
      ...textResult(`[Characters ${place}]\n${quote('skill_file', { name, file, server }, page)}`),
      shown: page,
    };
  }
}

/** Asking for SKILL.md by name is a load, with all of its checks. */
function fileIn(args: JsonObject): string | undefined {
  const file = asString(args.file)?.replace(/^\.\//, '');
  return file === SKILL_FILE ? undefined : file;
}
