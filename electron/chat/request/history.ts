import { SKILL_WAS_PICKED } from '#shared/chat/skills';
import type { Summary } from '#shared/chat/chat';
import type { Attachment, Block, Carrier, MediaBlock } from '#shared/content/content';
import { sameJson } from '#shared/json/json';
import { blockTokens } from '../../content/tokens';
import {
  type ApiTool,
  type Entry,
  type EntryBody,
  type Path,
  type ServerInstructions,
  type Setup,
  type Situation,
  skillsOn,
  type ToolChange,
} from '../../store/entries/entry';

type OfKind<Kind extends EntryBody['kind']> = Extract<Entry, { kind: Kind }>;

export function lastOf<Kind extends EntryBody['kind']>(
  path: Path,
  ...kinds: Kind[]
): OfKind<Kind> | undefined {
  return path.findLast((entry): entry is OfKind<Kind> => (kinds as string[]).includes(entry.kind));
}

/** The last entry that is a message to or from Claude. */
export function lastMessage(
  path: Path,
): OfKind<'user' | 'prompt' | 'assistant' | 'results' | 'summary'> | undefined {
  return lastOf(path, 'user', 'prompt', 'assistant', 'results', 'summary');
}

export const isMedia = (block: Block): block is MediaBlock => block.type === 'image' || block.type === 'pdf';

export function mediaIn(carriers: Carrier[]): Block[] {
  return carriers.flatMap(({ blocks }) => blocks.filter(isMedia));
}

export function awaitsReply(path: Path): boolean {
  const last = lastMessage(path);
  return last?.kind === 'prompt'
    ? last.messages.at(-1)?.role === 'user'
    : last !== undefined && (last.kind !== 'assistant' || last.stopReason === 'pause_turn');
}

/** The attachments that the chat's project pins. They stay when the message that brought them is left out. */
export function pinnedOn(path: Path): Attachment[] {
  const ids = lastOf(path, 'setup')?.pinned ?? [];
  return ids.length === 0 ? [] : attachmentsOn(path).filter(({ id }) => ids.includes(id));
}

export const attachmentsOn = (path: Path): Attachment[] =>
  path.flatMap((entry) => (entry.kind === 'user' ? entry.attachments : []));

const isFromPerson = ({ kind }: Entry): boolean => kind === 'user' || kind === 'prompt';

/** What stands for a declined turn: nothing, unless its calls may have changed something. */
function remnantOf(turn: Entry[]): Entry[] {
  const blocks = turn.flatMap((entry) => (entry.kind === 'assistant' ? entry.blocks : []));
  const tools = blocks.flatMap((block) => (block.type === 'tool_use' ? block.name : []));
  const text = `[A turn that was declined is left out here. Its calls may have taken effect: ${tools.join(', ')}.]`;
  return turn[0] && tools.length > 0 ? [{ id: turn[0].id, kind: 'user', text, attachments: [] }] : [];
}

/** A model goes on declining while the turn that it declined is in the chat, so that turn goes once the person moves on. */
function withoutDeclined(path: Path): Path {
  const replaced = new Map<Entry, Entry[]>();
  let turn: Entry[] = [];
  let state: 'asked' | 'answered' | 'declined' = 'asked';
  for (const entry of path) {
    if (isFromPerson(entry)) {
      if (state === 'declined')
        for (const one of turn) replaced.set(one, one === turn[0] ? remnantOf(turn) : []);
      if (state !== 'asked') turn = [];
      state = 'asked';
    } else if (entry.kind === 'assistant') state = 'answered';
    else if (entry.kind === 'notice' && entry.isDeclined) state = 'declined';
    else if (entry.kind !== 'results' && !(entry.kind === 'refusal' && entry.what === 'media')) continue;
    if (entry.kind !== 'notice') turn.push(entry);
  }
  return replaced.size === 0 ? path : path.flatMap((entry) => replaced.get(entry) ?? entry);
}

/** The work that the skill was picked for may be done, so the order to follow it must not be given again. */
const asLoadedEarlier = (blocks: Block[]): Block[] => [
  ...blocks.filter((block) => block.type !== 'text' || block.text !== SKILL_WAS_PICKED),
  {
    type: 'text',
    text: '[That skill was loaded earlier. It is no new request: the summary says what has been done.]',
  },
];

function keptSkills(path: Path, { id, keptSkills: keys = [] }: Entry<Summary>): Entry[] {
  const before = keys.length > 0 ? skillsOn(path.filter((entry) => entry.id < id)) : [];
  return before
    .filter(({ skill }) => keys.includes(skill.key))
    .map(({ skill, blocks }) => ({
      id: 0,
      kind: 'prompt',
      server: '',
      name: skill.name,
      arguments: {},
      messages: [{ role: 'user', parts: [], blocks: asLoadedEarlier(blocks), skill }],
      tokens: blockTokens(blocks),
    }));
}

/** What Claude still sees: pinned files, loaded skills, the latest summary, the messages that it spared, and everything after it. */
export function sinceSummary(path: Path): Path {
  const summary = lastOf(path, 'summary');
  const isKept = (entry: Entry): boolean =>
    !summary || entry.id > summary.id || (entry.id >= (summary.keepFrom ?? Infinity) && isFromPerson(entry));
  const visible = [
    ...(summary ? [...keptSkills(path, summary), summary] : []),
    ...withoutDeclined(path).filter(isKept),
  ];
  const inSight = attachmentsOn(visible);
  const attachments = pinnedOn(path).filter((pin) => !inSight.includes(pin));
  return attachments.length > 0 ? [{ id: 0, kind: 'user', text: '', attachments }, ...visible] : visible;
}

export function toolChangeBetween(
  before: Map<string, ApiTool>,
  after: Map<string, ApiTool>,
): ToolChange | undefined {
  const added = [...after.values()].filter((tool) => !sameJson(before.get(tool.name), tool));
  const removed = [...before.keys()].filter((name) => !after.has(name));
  return added.length + removed.length > 0 ? { kind: 'tool-change', added, removed } : undefined;
}

export function applyToolChange(tools: Map<string, ApiTool>, { added, removed }: ToolChange): void {
  for (const name of removed) tools.delete(name);
  for (const tool of added) tools.set(tool.name, tool);
}

export function byName(tools: ApiTool[]): Map<string, ApiTool> {
  return new Map(tools.map((tool) => [tool.name, tool]));
}

export interface Standing {
  setup: Entry<Setup>;
  tools: Map<string, ApiTool>;
  instructions: ServerInstructions[];
  situation?: Situation;
  hasToolChanges: boolean;
}

/** The tools and instructions that Claude has been given so far. */
export function standingOf(path: Path): Standing | undefined {
  const visible = sinceSummary(path);
  const setup = lastOf(visible, 'setup');
  if (!setup) return undefined;
  const standing = {
    setup,
    tools: byName(setup.tools),
    instructions: [...setup.instructions],
    situation: setup.situation,
    hasToolChanges: false,
  };
  for (const entry of visible) {
    if (entry.id < setup.id) continue;
    if (entry.kind === 'instructions') {
      standing.instructions.push(...entry.instructions);
      standing.situation = entry.situation ?? standing.situation;
    }
    if (entry.kind !== 'tool-change') continue;
    applyToolChange(standing.tools, entry);
    standing.hasToolChanges = true;
  }
  return standing;
}
