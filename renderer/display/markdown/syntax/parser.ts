import MarkdownIt, { type Env, type StateBlock, type StateInline, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { emphasisAt } from './emphasis';
import {
  bareAddress,
  footnoteMark,
  lineBreak,
  pathSeparator,
  subscript,
  rowEnd,
  smallTag,
  strayBracket,
} from './inline-rules';
import { addBlock, indentAt, lineAt } from './lines';
import { displayMaths, inlineMaths } from './maths';
import { table } from './tables';

export type References = NonNullable<Env['references']>;

/** Two levels for each list, one for each quote. The parser would drop what is nested beyond its own limit. */
const DEEPEST = 30;

function tooDeep(state: StateBlock, start: number): boolean {
  return (
    state.level > DEEPEST &&
    addBlock(state, start, start + 1, { kind: 'verbatim', text: lineAt(state, start) })
  );
}

/** A footnote stays where it was written, so that nothing moves while a reply streams. */
function footnote(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const [, label, first = ''] = /^\[\^([^\]\s]{1,50})\]:\s*(.*)/s.exec(lineAt(state, start)) ?? [];
  if (label === undefined || silent) return label !== undefined;
  const lines = [first];
  for (let line = start + 1; line < end && !state.isEmpty(line) && indentAt(state, line) > 1; line++)
    lines.push(lineAt(state, line));
  return addBlock(state, start, start + lines.length, { kind: 'footnote', label, text: lines.join('\n') });
}

/** CommonMark takes a lone = or - as an underline, and makes a heading of every line above it. */
function underlinedHeading(state: StateBlock, start: number, end: number): boolean {
  const underline = start + 1 < end && indentAt(state, start + 1) >= 0 ? lineAt(state, start + 1) : '';
  if (!/^(={3,}|-{3,})$/.test(underline)) return false;
  const level = underline.startsWith('=') ? 1 : 2;
  return addBlock(state, start, start + 2, { kind: 'heading', level, text: lineAt(state, start) });
}

/** `>50%` is an amount, and as a quote it would lose its sign. */
function greaterThan(state: StateBlock, start: number): boolean {
  const text = lineAt(state, start);
  return (
    /^>(?:=|[$€£]?\d(?!\d*[.)] ))/.test(text) &&
    addBlock(state, start, start + 1, { kind: 'paragraph', text })
  );
}

/** A block of Markdown often holds code in fences as long as its own. CommonMark would end it at the first of them. */
function fencedMarkdown(state: StateBlock, start: number, end: number): boolean {
  const [, fence, info = ''] = /^(`{3,})((?:markdown|md)\b[^`]*)$/.exec(lineAt(state, start)) ?? [];
  if (!fence) return false;
  let line = start + 1;
  let depth = 1;
  for (; line < end && (state.isEmpty(line) || indentAt(state, line) >= 0); line++) {
    const [, marks = '', language] = /^(`{3,})([^`]*)$/.exec(lineAt(state, line)) ?? [];
    if (marks.length >= fence.length) depth += language ? 1 : -1;
    if (depth === 0) break;
  }
  const isClosed = depth === 0;
  const text = state.getLines(start + 1, line, state.sCount[start] ?? 0, false);
  return addBlock(state, start, isClosed ? line + 1 : line, { kind: 'code', info, text, isClosed });
}

const parser = new MarkdownIt({ html: false, maxNesting: DEEPEST + 4 }).use(cjkFriendly);
// Addresses are checked when they are shown, and are shown as they were written.
Object.assign(parser, { validateLink: () => true, normalizeLinkText: (address: string) => address });

const { block, inline } = parser;
inline.State = class extends inline.State {
  override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline['scanDelims']> {
    return emphasisAt(this, start, super.scanDelims(start, canSplitWord));
  }
};
block.ruler.before('table', 'too-deep', tooDeep);
block.ruler.at('table', table, { alt: ['paragraph', 'reference'] });
block.ruler.after('heading', 'maths', displayMaths, { alt: ['paragraph', 'reference'] });
block.ruler.before('reference', 'footnote', footnote, { alt: ['paragraph', 'reference'] });
block.ruler.before('fence', 'fenced-markdown', fencedMarkdown);
block.ruler.before('blockquote', 'greater-than', greaterThan);
block.ruler.at('lheading', underlinedHeading);
inline.ruler.at('linkify', bareAddress);
for (const [name, rule] of Object.entries({
  inlineMaths,
  pathSeparator,
  subscript,
  rowEnd,
  lineBreak,
  smallTag,
  footnoteMark,
  strayBracket,
}))
  inline.ruler.before('escape', name, rule);

/** The text inside blocks is left unparsed, so that only what has changed need be parsed again. */
export function blockTokens(text: string): { tokens: Token[]; references: References } {
  const tokens: Token[] = [];
  const references: References = {};
  block.parse(text, parser, { references }, tokens);
  return { tokens, references };
}

export function inlineTokens(text: string, references?: References): Token[] {
  return parser.parseInline(text, { references })[0]?.children ?? [];
}
