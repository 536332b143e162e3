import { Problem } from '#shared/base/failure';

export const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;

function pairs(items: string[], shape: RegExp, example: string): Record<string, string> | undefined {
  const entries = items.map((item) => {
    const [, name, value = ''] = shape.exec(item) ?? [];
    if (!name) throw new Problem(`One of the options should look like ${example}.`);
    return [name, value] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const headersOf = (items: string[]): Record<string, string> | undefined =>
  pairs(items, /^([\w-]+)\s*[:=]\s*([^]*)$/, '"Name: value"');

/** The entry for a command's words. Those before the program, such as `env A=1`, are its environment. */
export function launchOf(
  words: string[],
  assignments: string[] = [],
): { command: string; args: string[]; env?: Record<string, string> } {
  const start = words.findIndex((word, index) => !ASSIGNMENT.test(word) && !(index === 0 && word === 'env'));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command) throw new Problem('The command that starts the server is missing.');
  const leading = words.slice(0, start).filter((word) => word !== 'env');
  return { command, args, env: pairs([...assignments, ...leading], ASSIGNMENT, 'NAME=value') };
}
