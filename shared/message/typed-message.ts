import type { SkillSummary } from '../chat/skills';
import type { AttachmentSource } from '../content/content';
import type { PromptSummary } from '../servers/servers';
import { type Command, parseCommand, splitWords } from './commands';
import { type Mention, type MentionScope, parseMentions } from './mentions';

export interface TypedScope extends MentionScope {
  prompts: PromptSummary[];
  skills?: SkillSummary[];
  /** The draft's attachments. Picking a file leaves its name in the text. */
  attached: { source: AttachmentSource }[];
}

export interface TypedMessage {
  /** Its `rest` is without the mentions. */
  command: Command;
  mentions: Mention[];
  /** Where the words begin, after any attachments that the text starts by naming. */
  start: number;
}

/** A mention that comes later than this among a prompt's arguments counts as one even in quotes. */
const MOST_WORDS = 200;

/** Each way to name the attached files, from the whole path to the last part. */
function fileNames({ attached }: TypedScope): string[] {
  return attached.flatMap(({ source }) => {
    const parts = source.kind === 'file' ? source.path.split(/[\\/]/).filter(Boolean) : [];
    return parts.map((_, index) => parts.slice(index).join('/'));
  });
}

function startOfWords(text: string, mentions: Mention[], names: string[]): number {
  const ends = new Map(mentions.map(({ start, end }) => [start, end]));
  const gap = /[\s,]*/y;
  let start = text.length - text.trimStart().length;
  for (;;) {
    const name = names.find((one) => text.startsWith(`${one} `, start));
    const end = ends.get(start) ?? (name && start + name.length);
    if (!end) return start;
    gap.lastIndex = end;
    start = end + (gap.exec(text)?.[0].length ?? 0);
  }
}

/** What a message asks for, and what it attaches. Among a prompt's arguments, a mention in quotes is just text. */
export function readTyped(text: string, scope: TypedScope): TypedMessage {
  const all = parseMentions(text, scope);
  const start = startOfWords(text, all, fileNames(scope));
  const words = text.slice(start);
  const command = parseCommand(words, scope.prompts, scope.servers, scope.skills);
  if (command.kind === 'text') return { command, mentions: all, start };
  if (command.kind === 'built-in') return { command, mentions: all.filter(({ end }) => end <= start), start };

  const quoted = splitWords(words, MOST_WORDS).filter((word) => word.quoted);
  const mentions = all.filter(
    (mention) =>
      !quoted.some((word) => start + word.start < mention.start && mention.start < start + word.end),
  );
  const among = mentions.filter((mention) => mention.start > start);
  const pieces = [start, ...among.map(({ end }) => end)].map((from, index) => {
    const piece = text.slice(from, among[index]?.start);
    return index === 0 ? piece : piece.replace(/^[,;.]?( |$)/, '');
  });
  return {
    command: parseCommand(pieces.join(''), scope.prompts, scope.servers, scope.skills),
    mentions,
    start,
  };
}
