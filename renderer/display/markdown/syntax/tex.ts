// Where the LaTeX that Claude writes and the LaTeX that KaTeX reads part ways.

const LABEL = /\\label\{([^{}]*)\}/g;

/** In order. `\tag` and `\text` hold words, in which these signs mean only themselves. */
const REWRITES: [RegExp, (whole: string, part: string) => string][] = [
  // A bare % would hide the rest of its line.
  [/(?<!\\)%/g, () => '\\%'],
  [/\\mbox\b/g, () => '\\text'],
  [/\\eqref\{([^{}]*)\}/g, (_, name) => `\\text{(${name})}`],
  [/\\ref\{([^{}]*)\}/g, (_, name) => `\\text{${name}}`],
  [/\\(?:text[a-z]{0,2}|tag)\{[^{}$]*\}/g, (words) => words.replace(/(?<!\\)[_#&]/g, '\\$&')],
  [/\\begin\{multline(\*?)\}/g, (_, star) => `\\begin{equation${star}}\\begin{gathered}`],
  [/\\end\{multline(\*?)\}/g, (_, star) => `\\end{gathered}\\end{equation${star}}`],
  [
    /\\begin\{eqnarray[^]*\\end\{eqnarray/g,
    (rows) => rows.replaceAll('eqnarray', 'align').replace(/&(\s*(?:[=<>]|\\[a-z]+)?\s*)&/g, '&$1 '),
  ],
];

/** KaTeX has no cross-references, so a label shows in the place of its line's number, and a reference shows the label. */
export function forKatex(written: string): string {
  const labelled = written.replace(LABEL, written.includes('\\tag') ? '' : '\\tag{$1}');
  return REWRITES.reduce((tex, [pattern, rewrite]) => tex.replace(pattern, rewrite), labelled);
}
