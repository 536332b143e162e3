import type { SkillSummary } from '../chat/skills';
import type { Run } from '../chat/chat';
import { stringifyJson } from '../json/exact-json';
import { truncate } from '../text/format';
import type { PromptArgument, PromptSummary } from '../servers/servers';

export const BUILT_IN_COMMANDS = {
  new: 'New chat',
  model: 'Choose a model',
  mode: 'Choose a permission mode',
  servers: 'Manage servers',
  skills: 'Manage skills',
  activity: 'Show activity: what tools have done',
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
  | { kind: 'skill'; skill: SkillSummary; rest: string }
  | { kind: 'ambiguous'; name: string; candidates: string[] }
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
export function parseCommand(
  message: string,
  prompts: PromptSummary[],
  servers: string[] = [],
  skills: SkillSummary[] = [],
): Command {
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
  if (candidates.length > 1)
    return { kind: 'ambiguous', name: word, candidates: candidates.map(shortPromptCommand) };
  if (prompt) return { kind: 'prompt', prompt, rest };
  const skill = skills.find((one) => one.name === name);
  if (skill) return { kind: 'skill', skill, rest };
  const alike = skills.filter(({ ownName }) => ownName === name);
  if (alike.length > 0)
    return { kind: 'ambiguous', name: word, candidates: alike.map((one) => `/${one.name}`) };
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
// but a quote, so that Windows paths survive.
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

/** A backslash before a quote makes it text. There, and at a quoted value's end, two backslashes are one. */
const unescaped = (text: string): string => text.replace(/(?<!\\)(\\*)\1\\?(["'])/g, '$1$2');

const escaped = (text: string): string =>
  text.replace(
    /(?<!\\)(\\*)(["']|$)/g,
    (_all, run: string, quote: string) => `${run}${run}${quote && '\\'}${quote}`,
  );

/** The mark that closes the quote at `start`, and the first that could have. Quotes that open and close inside it are part of it. */
function closingOf(
  text: string,
  start: number,
  unlessAfter: string,
): Record<'balanced' | 'first', RegExpExecArray | undefined> {
  const opening = text.charAt(start);
  const closer = `${unlessAfter}[${CLOSING_QUOTES[opening] ?? ''}](?:${AFTER_QUOTE})`;
  const marks = new RegExp(String.raw`(${closer})|(?<=\s)${opening}`, 'g');
  marks.lastIndex = start + 1;
  let first: RegExpExecArray | undefined;
  let depth = 1;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[1]) first ??= mark;
    depth += mark[1] ? -1 : 1;
    if (depth === 0) return { balanced: mark, first };
  }
  return { balanced: undefined, first };
}

function quotedAt(text: string, start: number): Word | undefined {
  if (!CLOSING_QUOTES[text.charAt(start)]) return undefined;
  const { balanced, first } = closingOf(text, start, String.raw`(?<=(?<!\\)(?:\\\\){0,100})`);
  // With no other end, an escaped quote closes a Windows path that ends in a backslash.
  const loose = closingOf(text, start, '').first;
  const endsPath = loose && text.slice(start, loose.index - 1).includes('\\');
  const last = balanced ?? (endsPath ? loose : first);
  if (!last) return undefined;
  const inside = text.slice(start + 1, last.index);
  const value = !balanced && endsPath ? inside : unescaped(`${inside}"`).slice(0, -1);
  return { value, start, end: last.index + last[0].length, quoted: true };
}

const opensQuote = ({ value, quoted }: Word): boolean => !quoted && /^["“„«'‘](?!.*["”“»'’])/.test(value);

/** Whether an argument begins with a quote that never ends, so that nobody can tell where the argument does. */
export const hasUnclosedQuote = (text: string, expected: PromptArgument[]): boolean =>
  splitWords(text, expected.length).some(
    (word) => opensQuote(word) || (!word.quoted && /^"[^"]*\\"$/.test(word.value)),
  );

/** Words that go to one argument. If they begin with a quoted one, the quotes only grouped them. Otherwise they are prose. */
function joined(text: string): string {
  const words = splitWords(text, Infinity);
  return words[0]?.quoted
    ? words.map(({ value, quoted }) => (quoted ? value : unescaped(value))).join(' ')
    : text.trimEnd();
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

/** Gives each argument a word, and the last one whatever is left. */
export function parseArguments(text: string, expected: PromptArgument[]): Record<string, string> {
  const words = splitWords(text, expected.length + 1);
  const pairs = expected.flatMap(({ name }, index): [string, string][] => {
    const word = words[index];
    if (!word) return [];
    const takesTheRest = index === expected.length - 1 && words.length > expected.length;
    if (takesTheRest) return [[name, joined(text.slice(word.start))]];
    const isInAList = !word.quoted && index < words.length - 1;
    const value = word.quoted ? word.value : unescaped(word.value);
    return [[name, isInAList ? value.replace(/(?<=[^,]),$/, '') : value]];
  });
  return Object.fromEntries(pairs.filter(([, value]) => value !== ''));
}

/** Puts a value in front of `rest`, in quotes that it can be read back from. */
function quoteBefore(rest: string, value: string): string {
  if (/^[\p{L}\p{N}_-]+$/u.test(value)) return ` ${value}${rest}`;
  const plain = [` "${value}"${rest}`, ` '${value}'${rest}`].find(
    (text) => quotedAt(text, 1)?.value === value,
  );
  return plain ?? ` "${escaped(value)}"${rest}`;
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
  const unclosed = words.findIndex(opensQuote);
  const typing = unclosed >= 0 ? unclosed : words.length - (/\S$/.test(text) ? 1 : 0);
  return Math.min(typing, expected.length - 1);
}
