import { truncate } from '#shared/text/format';

const TAIL_LINES = 8;
const ERROR_LINES = 16;
const LINE_CHARS = 1_000;

const PYTHON_FRAME = /^[\s|]*File ".*", line \d+/;
const FRAME = /^\s+(at |\.\.\. \d+ )/;
/** The frames of an error's `cause` are indented further than its own. */
const OUTER_FRAME = /^( {1,4}|\t)(at |\.\.\. \d+ )/;
const CARET = /^\s*\^+$/;
const NAMED_ERROR = /(Error|Exception)( \[\w+\])?(:|$)/;
const TRAILER = /^Node\.js v\d|^\(Use `node --trace|^\s*\+-+$/;

const indentOf = (line: string): number => line.search(/[^\s|]/);

/** Python prints the error after its frames, and indents it less. */
function pythonError(lines: string[]): number {
  const frame = lines.findLastIndex((line) => PYTHON_FRAME.test(line));
  if (frame < 0) return -1;
  const indent = indentOf(lines[frame] ?? '');
  return lines.findIndex((line, index) => index > frame && indentOf(line) < indent);
}

/** Node prints the error before its frames and, if nothing caught it, under a caret that marks the source. */
function nodeError(lines: string[]): number {
  const lastFrame = lines.findLastIndex((line) => OUTER_FRAME.test(line));
  const caret = lines.findLastIndex((line) => CARET.test(line));
  if (caret >= 0 && lines.at(-1)?.startsWith('Node.js v')) return caret + 1;
  const end = lines.findLastIndex((line, index) => index < lastFrame && !FRAME.test(line));
  const start = lines.findLastIndex((line, index) => index < end && FRAME.test(line));
  const named = lines.findLastIndex((line, index) => index > start && index <= end && NAMED_ERROR.test(line));
  return named < 0 ? end : named;
}

/** The frames of a syntax error are all Node's own. Its file and line are printed above the source and the caret. */
function placeOfSyntaxError(lines: string[], start: number): string[] {
  const isMarked = lines[start]?.startsWith('SyntaxError') && CARET.test(lines[start - 1] ?? '');
  return isMarked ? lines.slice(Math.max(0, start - 3), start) : [];
}

/** What to show of a dead server's output: its last error from that error's own line on, or else just the end. */
export function lastWords(lines: string[]): string {
  const start = Math.max(pythonError(lines), nodeError(lines));
  const tail = lines.slice(-TAIL_LINES);
  const fromError = lines
    .slice(start)
    .filter(
      (line, index, all) => !TRAILER.test(line) && !(FRAME.test(line) && FRAME.test(all[index - 1] ?? '')),
    );
  // The end is kept too, since a server may have outlived that error and died of something else.
  const shortened =
    fromError.length > ERROR_LINES + TAIL_LINES
      ? [...fromError.slice(0, ERROR_LINES), '…', ...fromError.slice(-TAIL_LINES)]
      : fromError;
  return (start < 0 ? tail : [...placeOfSyntaxError(lines, start), ...shortened])
    .map((line) => truncate(line, LINE_CHARS))
    .join('\n');
}
