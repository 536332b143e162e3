import { asStrings, type JsonObject } from '#shared/json/json';
import { splitWords } from '#shared/message/commands';

const MOST_WORDS = 100;

/** Fills in a skill's placeholders as Claude Code does. One with nothing to fill it, such as a price of $5, stays. */
export function withArguments(body: string, fields: JsonObject, input: string, root: string): string {
  const words = splitWords(input, MOST_WORDS).map(({ value }) => value);
  const names = asStrings([fields.arguments].flat()).flatMap((listed) => listed.split(/[\s,]+/));
  const used: string[] = [];
  const valueOf = (name: string, index?: string): string | undefined => {
    if (name === 'ARGUMENTS') return index === undefined ? input : words[Number(index)];
    if (/^\d+$/.test(name)) return words[Number(name)];
    return names.includes(name) ? (words[names.indexOf(name)] ?? '') : undefined;
  };
  const filled = body.replace(
    /\$\{CLAUDE_SKILL_DIR\}|(\\?)\$(?:ARGUMENTS\[(\d+)\]|(\d+(?![.,]?\d)|[A-Za-z_]\w*))/g,
    (whole, escape?: string, index?: string, name: string = 'ARGUMENTS') => {
      if (escape === undefined) return root;
      if (escape) return /^(\d+|ARGUMENTS)$/.test(name) || names.includes(name) ? whole.slice(1) : whole;
      const value = valueOf(name, index);
      if (value !== undefined) used.push(value);
      return value ?? whole;
    },
  );
  return input && used.length === 0 ? `${filled}\n\nARGUMENTS: ${input}` : filled;
}
