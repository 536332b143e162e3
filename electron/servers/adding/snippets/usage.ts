import { isSecretName } from '../../config/variables';
import { LAUNCHER } from './program';

/** Adds a field for an argument, and gives the reference to it. */
type AskFor = (label: string, sample: string, how: { required: boolean; multiple: boolean }) => string;

const LONGEST_GROUP = 12;
const ELLIPSIS = /\.{3}|…/g;
/** These stand for no one value, so there is nothing to ask for. */
const OPTIONS =
  /^\[(--?[a-z][^]*|<?((other|more|extra|additional|server)[-_ ])?(options?|opts|flags|args|arguments)>?)\]$/i;
/** A word or a path in brackets, but not a JSON list, an IPv6 address or a class such as `[a-z]`. */
const OPTIONAL = /^\[<?(?!(true|false|null)\])([a-z]{2}[\w -]*|~?\/[\w/.-]+)>?( \[[\w <>[\]-]+\])?\]$/i;
/** `[API_KEY]` and `[your key]` are blanks that must be filled, like any other placeholder. */
const BLANK = /^\[([A-Z_ -]+|[Yy]our.*)\]$/;
const SWITCH = /^--?(y|yes|i|it|rm|stdio|read-?only|verbose|debug|headless|no-.*)$/;

/** Puts together what a shell splits, such as `[--port` and `<number>]`. */
function groupAt(args: unknown[], start: number): string[] {
  const group: string[] = [];
  let depth = 0;
  for (let at = start; at < start + LONGEST_GROUP; at++) {
    const word = args[at];
    if (typeof word !== 'string' || (at === start && !word.startsWith('['))) break;
    group.push(word);
    depth += word.split('[').length - word.split(']').length;
    if (depth <= 0) return group;
  }
  return [];
}

/** What stands in for a piece of notation: a field, or null for nothing. Undefined if it is an ordinary argument. */
function replacementOf(sample: string, before: string, ask: AskFor): string | null | undefined {
  const bare = sample.replace(ELLIPSIS, '').replace(/ (?=\])/g, '');
  const multiple = bare !== sample;
  if (OPTIONS.test(bare)) return null;
  if (multiple && /^<\w[^<>]*>$/.test(bare)) return ask(bare, sample, { required: true, multiple });
  const label = /^(\[\])?$/.test(bare) && multiple ? '' : OPTIONAL.exec(bare)?.[2];
  if (label === undefined || (BLANK.test(bare) && !multiple)) return undefined;
  const isAfterFlag = /^--?[\w-]+$/.test(before);
  if (isAfterFlag && !SWITCH.test(before)) {
    // A flag's value may really be in brackets, as in `--prefix [bot]`.
    const isBlank = multiple || isSecretName(before) || before.endsWith(`-${label}`);
    return isBlank ? ask(before, sample, { required: true, multiple: false }) : undefined;
  }
  // An empty field takes the flag before it away too, and that could be `--read-only`.
  return label && !isAfterFlag ? ask(label, sample, { required: false, multiple }) : null;
}

/** Arguments without a usage line's notation, such as `[options]` and `...`, and the pieces that were left out. */
export function withoutUsage(
  command: string,
  written: unknown[],
  ask: AskFor,
): { args: unknown[]; omitted: string[] } {
  const args: unknown[] = [];
  const omitted: string[] = [];
  for (let at = 0; at < written.length; at++) {
    const word = written[at];
    const group = groupAt(written, at);
    const sample = group.length > 0 ? group.join(' ') : word;
    const before = args.at(-1);
    const replacement =
      typeof sample === 'string'
        ? replacementOf(sample, typeof before === 'string' ? before : '', ask)
        : undefined;
    if (replacement === null) omitted.push(String(sample));
    else args.push(replacement ?? word);
    if (replacement !== undefined) at += Math.max(0, group.length - 1);
  }
  // In `npx -y ...`, what is missing is the server itself.
  if (omitted.length > 0 && LAUNCHER.test(command) && args.every((word) => String(word).startsWith('-')))
    return {
      args: [...args, ask('Arguments', omitted.join(' '), { required: true, multiple: true })],
      omitted: [],
    };
  return { args, omitted };
}
