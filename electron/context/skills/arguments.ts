import { asStrings, type JsonObject } from '#shared/json/json';
import { splitWords } from '#shared/message/commands';

const MOST_WORDS = 100;
/** $1 is a placeholder, and $1.50 is not. */
const NUMBERED = /\$\d+(?![.,]?\d)/g;
const PLACEHOLDER = /\$\{CLAUDE_SKILL_DIR\}|(\\?)\$(?:ARGUMENTS\[(\d+)\]|(\d+(?![.,]?\d)|[A-Za-z_]\w*))/g;

/** For text that was not written as a skill, where $1 is a price. */
export const withoutPlaceholders = (text: string): string => text.replace(NUMBERED, '\\$&');

/**
 * Fills in a skill's placeholders as Claude Code does. One with nothing to fill it, such as a price of $5, stays.
 * There is no `input` when Claude loads the skill, and so each says where to look instead.
 */
export function withArguments(
  body: string,
  fields: JsonObject,
  input: string | undefined,
  root: string,
): string {
  const words = splitWords(input ?? '', MOST_WORDS).map(({ value }) => value);
  const names = asStrings([fields.arguments].flat()).flatMap((listed) => listed.split(/[\s,]+/));
  const used = new Set<string>();
  const valueOf = (name: string, index?: string): string | undefined => {
    if (name === 'ARGUMENTS')
      return index === undefined ? (input ?? '[what the user asked for]') : words[Number(index)];
    if (/^\d+$/.test(name)) return words[Number(name)];
    if (!names.includes(name)) return undefined;
    return input === undefined ? `[the ${name} that the user meant]` : (words[names.indexOf(name)] ?? '');
  };
  const filled = body.replace(
    PLACEHOLDER,
    (whole, escape?: string, index?: string, name: string = 'ARGUMENTS') => {
      if (escape === undefined) return root;
      if (escape) return /^(\d+|ARGUMENTS)$/.test(name) || names.includes(name) ? whole.slice(1) : whole;
      const value = valueOf(name, index);
      if (value !== undefined) used.add(whole);
      return value ?? whole;
    },
  );
  if (!input) return filled;
  if (used.size === 0) return `${filled}\n\nARGUMENTS: ${input}`;
  // A skill that does not say that it takes arguments may have meant a price.
  const doubtful = (fields.arguments ?? fields['argument-hint']) ? null : [...used].join(' ').match(NUMBERED);
  return doubtful
    ? `${filled}\n\nARGUMENTS: ${input}\n(Words of these took the place of ${doubtful.join(' and ')} above.)`
    : filled;
}
