import type { Block, Carrier, MediaBlock } from '#shared/content/content';
import { sameJson } from '#shared/json/json';
import type {
  ApiTool,
  Entry,
  EntryBody,
  Path,
  ServerInstructions,
  Setup,
  Situation,
  ToolChange,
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

/** What Claude still sees: the latest summary, the messages that it spared, and everything after it. */
export function sinceSummary(path: Path): Path {
  const summary = lastOf(path, 'summary');
  if (!summary) return path;
  const isKept = ({ id, kind }: Entry): boolean =>
    id > summary.id || (id >= (summary.keepFrom ?? Infinity) && (kind === 'user' || kind === 'prompt'));
  return [summary, ...path.filter(isKept)];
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
  custom: string;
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
    custom: setup.custom ?? '',
    situation: setup.situation,
    hasToolChanges: false,
  };
  for (const entry of visible) {
    if (entry.id < setup.id) continue;
    if (entry.kind === 'instructions') {
      standing.instructions.push(...entry.instructions);
      standing.custom = entry.custom ?? standing.custom;
      standing.situation = entry.situation ?? standing.situation;
    }
    if (entry.kind !== 'tool-change') continue;
    applyToolChange(standing.tools, entry);
    standing.hasToolChanges = true;
  }
  return standing;
}
