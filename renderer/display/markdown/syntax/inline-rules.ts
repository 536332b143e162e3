// Where Claude's writing and plain CommonMark part ways, within a line.
import type { StateInline } from 'markdown-it';

function matchAt(pattern: RegExp, { src, pos, posMax }: StateInline): RegExpExecArray | undefined {
  pattern.lastIndex = pos;
  const match = pattern.exec(src);
  return match && pos + match[0].length <= posMax ? match : undefined;
}

type Rule = (state: StateInline, silent: boolean) => boolean;

/** A rule that takes what a sticky `pattern` matches, if `add` agrees. */
function ruleFor(
  starts: string,
  pattern: RegExp,
  add: (state: StateInline, match: RegExpExecArray) => unknown,
  agrees: (state: StateInline, match: RegExpExecArray) => boolean = () => true,
): Rule {
  return (state, silent) => {
    const match = starts.includes(state.src.charAt(state.pos)) && matchAt(pattern, state);
    if (!match || !agrees(state, match)) return false;
    if (!silent) add(state, match);
    state.pos += match[0].length;
    return true;
  };
}

const keep = (state: StateInline, [signs]: RegExpExecArray): string => (state.pending += signs);

const PATH_CHARS = 260;
/** A drive, a variable or a server, then folders. A name with spaces in it must go on to another backslash. */
const IN_ROOTED_PATH = /(?:\b[a-z]:|%\w+%|\\\\[\w.-]+)(?:\\[^\\\n`*"<>|?:]+)*$/i;
/** A backslash before a letter is never an escape, so the others in its word are not either. */
const HAS_SEPARATOR = /[\p{L}\d.]\\[\p{L}\d]/u;

function isInPath({ src, pos }: StateInline): boolean {
  const before = src.slice(Math.max(0, pos - PATH_CHARS), pos);
  const after = /^\S*/.exec(src.slice(pos, pos + PATH_CHARS))?.[0] ?? '';
  const word = before.slice(before.search(/\S*$/));
  if (word === '') return /^\\\\[\w.-]+\\[^\\]/.test(after);
  // Doubled backslashes are escapes on purpose.
  if (after.startsWith('\\\\')) return false;
  return IN_ROOTED_PATH.test(before) || HAS_SEPARATOR.test(word + after) || /^\\(\.\p{L}|_\(ツ)/u.test(after);
}

/** CommonMark drops a backslash before punctuation, as in `C:\me\.ssh`. */
export const pathSeparator = ruleFor('\\', /\\(?=[!-/:-@[-`{-~])/y, keep, isInPath);

/** `handlers[0](event)` is no link. */
export const subscript = ruleFor('[', /(?<=[A-Za-z\d])\[(?=\w{1,30}\]\([\w, ]{0,60}\))/y, keep);

/** In an environment that has no `\end` yet, `\\` ends a row, and is not an escaped backslash. */
export const rowEnd = ruleFor('\\', /\\\\/y, keep, ({ src, pos }) =>
  src.slice(Math.max(0, pos - 200), pos).includes('begin{'),
);

const DEEPEST_BRACKETS = 6;
const LONGEST_LABEL = 2_000;

function closesNearby({ src, pos }: StateInline): boolean {
  let depth = 0;
  for (const [mark] of src.slice(pos, pos + LONGEST_LABEL).matchAll(/\\[^]|[[\]]/g)) {
    if (mark.length === 1) depth += mark === '[' ? 1 : -1;
    if (depth === 0 || depth > DEEPEST_BRACKETS) return depth === 0;
  }
  return false;
}

/** Brackets that nest deeply, or stay open for long, start no link. The parser would search on from each, which is slow. */
export const strayBracket = ruleFor('![', /!?\[/y, keep, (state) => !closesNearby(state));

/** The only HTML that is taken as such. Markdown has no other way to say these things. */
export const lineBreak = ruleFor('<', /<br ?\/?>\n?/iy, (state) => state.push('hardbreak', 'br', 0));

export const smallTag = ruleFor(
  '<',
  /<(sub|sup|kbd|u|mark)>([^<\n]{1,200})<\/\1>/y,
  (state, [, tag = '', text = '']) => {
    state.push('tagged', tag, 0).content = state.md.utils.unescapeAll(text);
  },
);

/** One that is not defined must be a number, since `[^a-z]` is a regular expression. */
export const footnoteMark = ruleFor(
  '[',
  /\[\^([^\]\s]{1,50})\](?!\()/y,
  (state, [, label = '']) => (state.push('tagged', 'sup', 0).content = `[${label}]`),
  ({ env }, [, label = '']) => /^[1-9]\d*$/.test(label) || env.references?.[`^${label}`] !== undefined,
);

/** An address ends at a space or at punctuation that no address holds, full-width marks above all. */
const ADDRESS = /:\/\/[^\s<>"`|\u2018-\u2026\u3000-\u303f\uff00-\uffef،؛؟«»।]{1,2000}/y;

/** Without the punctuation of the sentence round it. A bracket stays if the address opened it. */
export function trimAddress(address: string): string {
  const surplus = (open: string, close: string): number =>
    address.split(close).length - address.split(open).length;
  const unopened: Record<string, number> = { ')': surplus('(', ')'), ']': surplus('[', ']') };
  // Chinese and Japanese put no space after an address, and start no word in the middle of a Latin one.
  let end =
    /^[!-~]*[a-z\d](?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])/iu.exec(address)?.[0].length ??
    address.length;
  for (let last = address.charAt(end - 1); end > 0; last = address.charAt(--end - 1)) {
    if ((unopened[last] ?? 0) > 0) unopened[last] = (unopened[last] ?? 0) - 1;
    else if (!/[.,:;!?'*_~\\]/.test(last)) break;
  }
  return address.slice(0, end);
}

/** Found before emphasis and maths are, so that no sign inside an address is taken for them. */
export function bareAddress(state: StateInline, silent: boolean): boolean {
  if (silent || state.linkLevel > 0 || state.src[state.pos] !== ':') return false;
  const scheme = /https?$/i.exec(state.src.slice(Math.max(0, state.pos - 5), state.pos))?.[0];
  const rest = scheme && state.pending.endsWith(scheme) && trimAddress(matchAt(ADDRESS, state)?.[0] ?? '');
  if (!rest || rest.length <= '://'.length) return false;
  state.pending = state.pending.slice(0, -scheme.length);
  state.push('address', 'a', 0).content = scheme + rest;
  state.pos += rest.length;
  return true;
}
