import { Problem } from '#shared/base/failure';

export interface ShellCommand {
  words: string[];
  /** The operator that joins it to what follows on its line, such as `&&`, `|` or `>`. */
  joinedBy?: string;
}

const PIECE = new RegExp(
  [
    /(?<gap>[\\^`][ \t]*\n|[ \t]+|(?<!\S)#.*|(?<=^|\n)[ \t]*(?:[$>%❯]|PS[^>\n]{0,80}>) )/,
    /(?<end>\n|&&|\|\|?|[;&](?!\S)|(?<!\S)(?:\d?>|<<|<(?= )))/,
    /'(?<literal>[^']*)'/,
    /"(?<quoted>(?:\$\([^()\n]*\)|\\[^]|[^"\\])*)"/,
    /\\(?<escaped>[ "'$&?=;])/,
    /`(?<substituted>[^`\n]+)`/,
    /(?<plain>\$\([^()\n]*\)|<\w[^<>\n]{0,80}>|\$(?:env:)?\w+|%\w+%|[^'"])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gy',
);

/** `$NAME`, `$env:NAME` and `%NAME%` become references, which are filled in when the server starts. */
const withReferences = (text: string): string =>
  text.replace(
    /\\(["$`\\\n])|\$(?:env:)?([A-Za-z_]\w*)|%([A-Z_]{3}\w*)%/g,
    (_whole, escaped?: string, posix?: string, windows?: string) =>
      escaped === '\n' ? '' : (escaped ?? `\${${posix ?? windows ?? ''}}`),
  );

/**
 * Reads lines as a shell would, and runs nothing. Libraries drop what matters here: which `$` were quoted, a
 * `<place holder>` as one word, and the backslashes of a Windows path.
 */
export function readShell(text: string): ShellCommand[] {
  if (/[“”‘’]/.test(text.replace(/(?<!\S)#.*/g, '')))
    throw new Problem('That line has curly quotes. Retype them as straight ones.');
  const commands: ShellCommand[] = [];
  let words: string[] = [];
  let word: string | undefined;
  let read = 0;
  const script = `${text.replace(/^[ \t]+/gm, '')}\n\n`;
  for (const { 0: piece, groups = {} } of script.matchAll(PIECE)) {
    const { gap, end, literal, quoted, escaped, substituted, plain } = groups;
    read += piece.length;
    if ((gap ?? end) === undefined) {
      const kept = literal ?? escaped ?? (substituted && `$(${substituted})`);
      word = (word ?? '') + (kept ?? withReferences(quoted ?? plain ?? ''));
      continue;
    }
    if (word !== undefined) words.push(word);
    word = undefined;
    if (end === undefined || words.length === 0) continue;
    commands.push({ words, joinedBy: end === '\n' ? undefined : end });
    words = [];
  }
  if (read < script.length) throw new Problem('The command has a quote that is not closed.');
  return commands;
}
