/** Each extension, with the languages that are not named after it. Any other language is its own extension. */
const EXTENSIONS = [
  'txt text plain plaintext none output console terminal shell-session ascii pseudocode pseudo',
  'js javascript node nodejs',
  'ts typescript',
  'py python python2 python3 pycon',
  'sh bash shell shellscript',
  'ps1 powershell pwsh',
  'bat batch dos',
  'rs rust',
  'go golang',
  'kt kotlin',
  'cpp c++',
  'cs csharp c#',
  'fs fsharp f#',
  'm objc objective-c objectivec matlab octave',
  'rb ruby',
  'pl perl prolog',
  'hs haskell',
  'ml ocaml',
  'ex elixir',
  'erl erlang',
  'clj clojure',
  'scm scheme',
  'rkt racket',
  'el elisp emacs-lisp',
  'jl julia',
  'cr crystal',
  'f90 fortran',
  'cob cobol',
  'pas pascal delphi',
  'asm assembly nasm x86asm',
  'v verilog',
  'sv systemverilog',
  'cu cuda',
  'sol solidity',
  'gd gdscript',
  'coffee coffeescript',
  'vb vbnet',
  'bas vba basic',
  'sql postgres postgresql pgsql plpgsql mysql sqlite tsql plsql',
  'tf terraform',
  'proto protobuf',
  'conf nginx apache',
  'j2 jinja jinja2',
  'hbs handlebars',
  'md markdown',
  'adoc asciidoc',
  'tex latex math',
  'bib bibtex',
  'typ typst',
  'dot graphviz',
  'puml plantuml',
  'feature gherkin',
  'env dotenv',
  'mmd mermaid',
  'vl.json vega-lite vegalite',
].map((row) => row.split(' '));

/** Files that are known by their whole name. */
const WHOLE_NAMES = new Map([
  ['dockerfile', 'Dockerfile'],
  ['docker', 'Dockerfile'],
  ['makefile', 'Makefile'],
  ['make', 'Makefile'],
  ['cmake', 'CMakeLists.txt'],
]);

/** A file that the info string names: `js title="a.js"`, `js:src/a.js`, `js a.js` or `a.js`. */
function namedFile(info: string): string | undefined {
  const [, double, single, bare] =
    /\b(?:title|file|filename|name)=(?:"([^"]*)"|'([^']*)'|(\S+))/i.exec(info) ?? [];
  return [double ?? single ?? bare ?? '', ...info.split(/[\s:[\]]/)].find((word) =>
    /^[^="{]*\.[a-z]\w*$/i.test(word),
  );
}

/** The first word, or its extension if it is a file's name. */
export function languageOf(info: string): string {
  const word = /[^\s:,{}]+/.exec(info)?.[0] ?? '';
  return word.slice(word.lastIndexOf('.') + 1).toLowerCase();
}

export function fileNameOf(info: string, baseName = 'code'): string {
  const language = languageOf(info);
  const extension =
    EXTENSIONS.find((names) => names.includes(language))?.[0] ??
    (/^[a-z\d]{1,12}$/.test(language) ? language : 'txt');
  return namedFile(info) ?? WHOLE_NAMES.get(language) ?? `${baseName}.${extension}`;
}
