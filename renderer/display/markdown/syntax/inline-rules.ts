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

/** Code and arithmetic outside backticks, whose signs would be taken for Markdown, and vanish. */
const LITERAL = [
  // 2*3*4 and x**2
  /(?<=[a-z\d)])\*(?=[a-z\d(])|(?<=[a-z\d)])\*\*(?=\d)/,
  // *.js and src/**/*.ts
  /(?<=^|[\s(/])\*{1,2}(?=[./][a-z*])/,
  // COUNT(*), *args and **kwargs
  /(?<=\()\*(?=\))|(?<=^|[\s(])(?:\*args|\*\*kwargs)\b(?!\*)/,
  // __init__.py and __len__
  /(?<!\w)__[a-z][a-z_]{0,30}__(?=[.(]\w|\()/,
  /__(?:init|main|name|all|file|dict|str|repr|future|pycache|proto|len|eq|hash|iter|next|call|enter|exit|slots)__/,
  // ${A}_${B}
  /(?<=\})_(?=\$)/,
  // $_GET and $_.Name
  /(?<=(?:^|[\s("])\$)_/,
  // C:\Users\me\.ssh and \\server\share
  /(?<=\b[A-Za-z]:|[A-Z]%)(?:\\[\w.$-]+)+|(?<=^|\s)\\\\[\w.-]+(?:\\[\w.$-]+)+/,
  // ¯\_(ツ)_/¯
  /(?<=¯)\\_\([^)]{1,3}\)_/,
  // handlers[0](event)
  /(?<=[A-Za-z\d])\[(?=\w{1,30}\]\([\w, ]{0,60}\))/,
];

export const literalSigns = ruleFor(
  '*_\\[',
  new RegExp(LITERAL.map(({ source }) => source).join('|'), 'y'),
  (state, [signs]) => (state.pending += signs),
);

/** In an environment that has no `\end` yet, `\\` ends a row, and is not an escaped backslash. */
export const rowEnd = ruleFor(
  '\\',
  /\\\\/y,
  (state, [signs]) => (state.pending += signs),
  ({ src, pos }) => src.slice(Math.max(0, pos - 200), pos).includes('begin{'),
);

/** Brackets nested more than two deep start no link. The parser would search on from each, which is slow. */
export const strayBracket = ruleFor(
  '![',
  /!?\[(?!(?:[^[\]\\]|\\[^]|\[(?:[^[\]\\]|\\[^]){0,1000}\]){0,1000}\])/y,
  (state, [signs]) => (state.pending += signs),
);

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
