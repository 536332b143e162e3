// Money and shell variables touch words and stand beside spaces too, so a formula that does must leave no doubt.

const TOUCHING = /(?<!\$)\$(?![\s$]|\{\w)((?:\\.|[^$\\\n`]){1,1000})(?<!\s)\$(?![${])/y;
const PADDED = /(?<![\w$])\$( (?:\\.|[^$\\\n`]){1,1000})(?<= )\$(?![\w$({])/y;

const GROUP = /\{[^{}]*\}/g;
/** One letter after a backslash is more likely an escape, such as `\n`. */
const COMMAND = /\\(?:[a-z]{2}|[%,])/i;
/** `_2`, `^{-3}` and `10^3`. Not `a_b`, which is a variable's name. */
const SCRIPTS = /^(?:(?:\p{L}|[\d.]+)(?=\^|_#)|#)?(?:[_^](?:[\p{L}#*+-]|\d+)){1,2}$/u;
/** Starts and ends as an expression does, which the text between two prices seldom does. */
const WHOLE = /^-?[\p{L}\d([|].*[\p{L}\d)\]|#!']$|\^[+*-]$/u;
const RELATION = /[\^_=<>+]|\p{L}\(/u;
/** A word beside another, or beside a number or a command's option. */
const WORDS = /\p{L}{2}\s+-{0,2}\p{L}|[\p{L}\d]\s+\p{L}{2}|\p{L}\s+\d/u;

/** With `#` for each command and group, since the words in those are not prose. */
const outline = (tex: string): string =>
  tex
    .replace(GROUP, '#')
    .replace(GROUP, '#')
    .replace(/\\(?:[a-z]+|.)/gi, '#')
    .trim();

function mayTouch(tex: string, next: string): boolean {
  if (COMMAND.test(tex)) return !/\p{L}{3}/u.test(outline(tex));
  return SCRIPTS.test(outline(tex)) || (/^[<>]$/.test(tex) && /\d/.test(next));
}

function mayBePadded(tex: string): boolean {
  const rest = outline(tex);
  if (/\p{L}{4}|\p{L}{3}\s+[\p{L}\d#]/u.test(rest)) return false;
  return (
    COMMAND.test(tex) ||
    (/[\p{L}^]/u.test(rest) && RELATION.test(rest) && WHOLE.test(rest) && !WORDS.test(rest))
  );
}

/** The formula at `position` that touches a word, as in `CO$_2$`, or has spaces inside its signs, as in `$ x^2 $`. */
export function looseFormulaAt(text: string, position: number): { tex: string; source: string } | undefined {
  const notation = text[position + 1] === ' ' ? PADDED : TOUCHING;
  notation.lastIndex = position;
  const [source, tex] = notation.exec(text) ?? [];
  if (source === undefined || tex === undefined) return undefined;
  const isMaths =
    notation === PADDED ? mayBePadded(tex) : mayTouch(tex, text.charAt(position + source.length));
  return isMaths ? { tex, source } : undefined;
}
