import type { StateBlock, StateInline } from 'markdown-it';
import { addBlock, indentAt, lineAt } from './lines';
import { looseFormulaAt } from './loose-maths';

/** How far a closing mark is looked for. */
export const LONGEST_FORMULA = 4_000;

const TEX_SIGN = /\\[a-z]|[\^_=]/i;
/** A word with no operator on either side of it, or a script that is never used for variables. */
const PROSE =
  /(?:^|[^\s+\-*/<>(,|])\s+\p{L}{2,}\s+(?:$|[^\s+\-*/<>)|])|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Cyrillic}]/u;

/** A number, and then a word that is not a function's name, or a sentence's punctuation before another number. */
const AMOUNT_AND_WORDS = /^\d.*(?:\p{Ll}{3}(?![\p{L}(])|[;.!?] \d)/u;

/** Dollar signs are also money, ratings and shell variables, so what stands between them must look like maths. */
function looksLikeMaths(text: string): boolean {
  if (AMOUNT_AND_WORDS.test(text.slice(0, 200)) && !/\\[a-z]|[\^_]/i.test(text)) return false;
  return (
    TEX_SIGN.test(text) ||
    (/[\p{L}\d]/u.test(text) && !PROSE.test(text.slice(0, 200)) && !/^\s*[,.;)]/.test(text))
  );
}

// Unless it is plainly maths, a single $ must hug its formula, so that "$5 or $10" and "$HOME/$USER" stay as they are.
const SINGLE = /(?<![\w$])\$(?![\s$])((?:\\.|[^$\\\n`]){1,1000})(?<![\s/–-])\$(?=th\b|[^\w$({]|$)/y;
const DOUBLE = /(?<!\$)\$\$((?:\\[^]|[^$\\`]){1,4000})\$\$(?!\$)/y;
const ROUND = /\\\(((?:\\[^()]|[^\\`]){1,1000})\\\)/y;
const SQUARE = /\\\[((?:\\[^[\]]|[^\\`]){1,4000})\\\]/y;
const REFERENCE = /(\\eqref\{[\w:.-]{1,100}\})/y;

/** An amount and more, with no sign of TeX. */
const PRICE = /^\$\d[\d.,]*[^\d.,$\\^_=][^\\^_=]*$/;
const BEGIN = /\\begin\{[a-zA-Z]{1,30}\*?\}/y;
const ENVIRONMENT_MARK = /\\(begin|end)\{[a-z]{1,30}\*?\}|`/gi;
/** Giving up here keeps a run of `\begin` marks from being searched once for each of them. */
const DEEPEST_ENVIRONMENT = 4;
/** KaTeX refuses these within a line. */
const DISPLAYED = /^\\begin\{(?:align|alignat|equation|gather|multline|eqnarray|split|CD)\*?\}/;

interface Formula {
  tex: string;
  source: string;
  isDisplayed?: boolean;
}

/** From a `\begin` to its `\end`, unless the sentence only names the two. */
function environmentAt(text: string, position: number): Formula | undefined {
  const near = text.slice(position, position + LONGEST_FORMULA);
  let depth = 0;
  for (const { 0: mark, 1: kind, index } of near.matchAll(ENVIRONMENT_MARK)) {
    depth += kind === 'begin' ? 1 : -1;
    if (!kind || depth > DEEPEST_ENVIRONMENT) return undefined;
    if (depth > 0) continue;
    const tex = near.slice(0, index + mark.length);
    return /[\\&^_=]/.test(near.slice(1, index))
      ? { tex, source: tex, isDisplayed: DISPLAYED.test(tex) || tex.includes('\n') }
      : undefined;
  }
  return undefined;
}

function markedFormulaAt(text: string, position: number): Formula | undefined {
  for (const notation of [SINGLE, DOUBLE, ROUND, SQUARE, REFERENCE]) {
    notation.lastIndex = position;
    const [source, tex] = notation.exec(text) ?? [];
    if (source === undefined || tex === undefined) continue;
    // In running text, \[1\] is far more often a pair of escaped brackets.
    const isMaths =
      notation === ROUND ||
      (notation === SQUARE ? TEX_SIGN.test(tex) && !tex.includes('](') : looksLikeMaths(tex));
    return isMaths ? { tex, source } : undefined;
  }
  return undefined;
}

/** The formula that starts at `position`, if one does. */
export function formulaAt(text: string, position: number): Formula | undefined {
  if (text[position] === '\\') {
    BEGIN.lastIndex = position;
    return BEGIN.test(text) ? environmentAt(text, position) : markedFormulaAt(text, position);
  }
  if (text[position] !== '$') return undefined;
  const formula = markedFormulaAt(text, position);
  if (!formula) return looseFormulaAt(text, position);
  // In $5/m$^2$, the second sign opens a formula and closes none.
  const isPrice = PRICE.test(formula.source) && looseFormulaAt(text, position + formula.source.length - 1);
  return isPrice ? undefined : formula;
}

export function inlineMaths(state: StateInline, silent: boolean): boolean {
  const formula = formulaAt(state.src, state.pos);
  if (!formula || state.pos + formula.source.length > state.posMax) return false;
  const { tex, source, isDisplayed = false } = formula;
  if (!silent)
    Object.assign(state.push('maths', '', 0), { content: tex, markup: source, block: isDisplayed });
  state.pos += source.length;
  return true;
}

interface Opening {
  /** Words before the mark, on its line. */
  lead: string;
  /** Empty for `\begin`, which is part of the formula. */
  mark: string;
  opener: string;
  closer: string;
}

function openingIn(line: string): Opening | undefined {
  const [atStart, environment] = /^(?:\$\$(?!\$)|\\\[|\\begin\{([a-z]+\*?)\})/i.exec(line) ?? [];
  if (environment)
    return { lead: '', mark: '', opener: `\\begin{${environment}}`, closer: `\\end{${environment}}` };
  const isOpenAtEnd =
    line.endsWith(' \\[') || (line.endsWith(' $$') && line.indexOf('$$') === line.length - 2);
  const mark = atStart ?? (isOpenAtEnd ? line.slice(-2) : undefined);
  return mark === undefined
    ? undefined
    : { lead: atStart ? '' : line.slice(0, -2), mark, opener: mark, closer: mark === '$$' ? mark : '\\]' };
}

/** The lines from the opening mark to the first that holds `closer`, if that is near enough. */
function linesUntil(
  state: StateBlock,
  start: number,
  end: number,
  { lead, mark, opener, closer }: Opening,
): string[] | undefined {
  const lines: string[] = [];
  for (let line = start, length = 0; line < end && length < LONGEST_FORMULA; line++) {
    const text = lineAt(state, line).slice(line === start ? lead.length + mark.length : 0);
    if (/^(```|~~~)/.test(text) || (line > start && opener !== closer && text.startsWith(opener)))
      return undefined;
    lines.push(text);
    if (text.includes(closer)) return lines;
    length += (state.eMarks[line] ?? 0) - (state.bMarks[line] ?? 0) + 1;
  }
  return undefined;
}

/** A displayed formula. Its lines are never Markdown, though they may look like bullets or an underline. */
export function displayMaths(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const first = lineAt(state, start);
  const opening = indentAt(state, start) < 4 || silent ? openingIn(first) : undefined;
  if (!opening) return false;
  const { lead, mark, closer } = opening;
  const lines = linesUntil(state, start, end, opening);
  if (!lines) {
    // It may still be on its way.
    if (first !== mark && mark !== '') return false;
    let after = start + 1;
    while (!silent && after < end && !state.isEmpty(after)) after++;
    return (
      silent ||
      addBlock(state, start, after, {
        kind: 'verbatim',
        text: state.getLines(start, after, state.blkIndent, false),
      })
    );
  }
  const body = lines.join('\n');
  const closesAt = body.indexOf(closer);
  const tex = body.slice(0, mark === '' ? closesAt + closer.length : closesAt);
  const trail = body.slice(closesAt + closer.length).trim();
  const standsAlone = first === mark && lines.at(-1) === closer && /\S/.test(tex);
  if (!standsAlone && !(mark === '\\[' || lead ? TEX_SIGN.test(tex) : looksLikeMaths(tex))) return false;
  const stop = /^[.,;:]$/.test(trail) ? trail : '';
  // Words on both sides of a formula on one line make it part of a sentence.
  if (lines.length === 1 && trail !== stop) return false;
  if (silent) return true;
  const after = start + lines.length;
  if (lead) addBlock(state, start, after, { kind: 'paragraph', text: lead.trim() });
  addBlock(state, start, after, {
    kind: 'maths',
    tex: tex.trim() + stop,
    text: mark + body.slice(0, closesAt + closer.length) + stop,
  });
  if (trail !== stop) addBlock(state, start, after, { kind: 'paragraph', text: trail });
  return true;
}
