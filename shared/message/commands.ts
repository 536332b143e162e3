import type { Run } from '../chat/chat';
import { stringifyJson } from '../json/exact-json';
import { truncate } from '../text/format';
import type { PromptArgument, PromptSummary } from '../servers/servers';

export const BUILT_IN_COMMANDS = {
  new: 'New chat',
  model: 'Choose a model',
  mode: 'Choose a permission mode',
  servers: 'Manage servers',
  context: 'Show what the context costs',
  compact: 'Summarise this chat to free up room',
  export: 'Export this chat',
  settings: 'Open settings',
  help: 'Shortcuts and help',
} as const;

export type BuiltInCommand = keyof typeof BUILT_IN_COMMANDS;

export type Command =
  | { kind: 'text' }
  | { kind: 'built-in'; name: BuiltInCommand; rest: string }
  | { kind: 'prompt'; prompt: PromptSummary; rest: string }
  | { kind: 'ambiguous'; name: string; candidates: PromptSummary[] }
  | { kind: 'unknown'; name: string };

const underscored = (name: string): string => name.replace(/\s/g, '_');

export function promptCommand({ server, name }: { server: string; name: string }): string {
  return `/mcp__${underscored(server)}__${underscored(name)}`;
}

export function shortPromptCommand({ server, name }: { server: string; name: string }): string {
  return `/${underscored(server)}:${underscored(name)}`;
}

function isBuiltIn(name: string): name is BuiltInCommand {
  return Object.hasOwn(BUILT_IN_COMMANDS, name);
}

/** What a message that may start with `/` asks for. A path such as `/etc/hosts` is just text. */
export function parseCommand(message: string, prompts: PromptSummary[], servers: string[] = []): Command {
  const text = message.trimStart();
  const word = /^\/\S+/.exec(text)?.[0];
  if (!word) return { kind: 'text' };
  const name = word.slice(1);
  const rest = text.slice(word.length).trimStart();
  if (isBuiltIn(name)) return { kind: 'built-in', name, rest };

  const qualified = prompts.filter(
    (prompt) => promptCommand(prompt) === word || shortPromptCommand(prompt) === word,
  );
  const candidates =
    qualified.length > 0 ? qualified : prompts.filter((prompt) => underscored(prompt.name) === name);
  const [prompt] = candidates;
  if (candidates.length > 1) return { kind: 'ambiguous', name: word, candidates };
  if (prompt) return { kind: 'prompt', prompt, rest };
  const meantAPrompt =
    name.startsWith('mcp__') || servers.some((server) => name.startsWith(`${underscored(server)}:`));
  return meantAPrompt ? { kind: 'unknown', name: word } : { kind: 'text' };
}

interface Word {
  value: string;
  start: number;
  end: number;
  quoted: boolean;
}

// A quote groups words only at the edges of a word, so that "don't" is one word. A backslash escapes nothing
// but a double quote inside others, so that Windows paths survive.
const CLOSING_QUOTES: Record<string, string> = {
  '"': '"”',
  '“': '"”“',
  '”': '"”',
  '„': '“”',
  '«': '»',
  "'": "'’",
  '‘': "'’",
};
/** What may follow a closing quote: the end of the word, or a comma and the next quote. */
const AFTER_QUOTE = String.raw`(?: ?[,;]|\.)?(?=\s|$)|[,;](?=["“„«'‘])`;

/** The quoted word at `start`. Quotes that open and close inside it are part of it. */
function quotedAt(text: string, start: number): Word | undefined {
  const opening = text.charAt(start);
  const closing = CLOSING_QUOTES[opening];
  if (!closing) return undefined;
  const marks = new RegExp(String.raw`([${closing}](?:${AFTER_QUOTE}))|(?<=\s\\?)${opening}`, 'g');
  marks.lastIndex = start + 1;
  let first: RegExpExecArray | undefined;
  let depth = 1;
  let mark: RegExpExecArray | null;
  while ((mark = marks.exec(text))) {
    if (mark[1]) first ??= mark;
    depth += mark[1] ? -1 : 1;
    if (depth === 0) break;
  }
  const last = mark ?? first;
  if (!last) return undefined;
  const inside = text.slice(start + 1, last.index);
  const value = closing.includes('"') ? inside.replaceAll('\\"', '"') : inside;
  return { value, start, end: last.index + last[0].length, quoted: true };
}

export function splitWords(text: string, most: number): Word[] {
  const words: Word[] = [];
  const plain = /\S+/g;
  for (let match = plain.exec(text); match && words.length < most; match = plain.exec(text)) {
    const start = match.index;
    const word = quotedAt(text, start) ?? { value: match[0], start, end: plain.lastIndex, quoted: false };
    plain.lastIndex = word.end;
    words.push(word);
  }
  return words;
}

/** Gives each argument a word, and the last one whatever is left, as it was typed. */
export function parseArguments(text: string, expected: PromptArgument[]): Record<string, string> {
  const words = splitWords(text, expected.length + 1);
  const pairs = expected.flatMap(({ name }, index): [string, string][] => {
    const word = words[index];
    if (!word) return [];
    const takesTheRest = index === expected.length - 1 && words.length > expected.length;
    if (takesTheRest) return [[name, text.slice(word.start).trimEnd()]];
    const isInAList = !word.quoted && index < words.length - 1;
    return [[name, isInAList ? word.value.replace(/(?<=[^,]),$/, '') : word.value]];
  });
  return Object.fromEntries(pairs.filter(([, value]) => value !== ''));
}

/** Puts a value in front of `rest`, in quotes that it can be read back from. */
function quoteBefore(rest: string, value: string): string {
  if (/^[\p{L}\p{N}_-]+$/u.test(value)) return ` ${value}${rest}`;
  const styles = [` "${value}"${rest}`, ` '${value}'${rest}`];
  return styles.find((text) => quotedAt(text, 1)?.value === value) ?? ` «${value}»${rest}`;
}

/** The command that runs a prompt with these values. */
export function commandLine(prompt: PromptSummary, values: Record<string, string>): string {
  const given = prompt.arguments.map(({ name }) => (Object.hasOwn(values, name) && values[name]) || '');
  return (
    shortPromptCommand(prompt) + given.slice(0, given.findLastIndex(Boolean) + 1).reduceRight(quoteBefore, '')
  );
}

/** A run, in one line. */
export function describeRun({ server, name, arguments: values }: Run): string {
  const given = Object.entries(values).map(([key, value]) => `${key}: ${stringifyJson(value)}`);
  return truncate([`${name} (${server})`, ...given].join(', '), 200);
}

export function missingArguments(
  expected: PromptArgument[],
  given: Record<string, string>,
): PromptArgument[] {
  return expected.filter(
    ({ name, required }) => required && !(Object.hasOwn(given, name) && given[name]?.trim()),
  );
}

/** The position of the argument that typing at the end of `text` goes into. */
export function argumentAtEnd(text: string, expected: PromptArgument[]): number {
  const words = splitWords(text, expected.length + 1);
  const unclosed = words.findIndex(({ value, quoted }) => !quoted && /^["“„«]/.test(value));
  const typing = unclosed >= 0 ? unclosed : words.length - (/\S$/.test(text) ? 1 : 0);
  return Math.min(typing, expected.length - 1);
}
