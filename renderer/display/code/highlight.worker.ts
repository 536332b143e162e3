import { createHighlighterCore, type LanguageInput } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { HighlightJob, Token } from './highlight';

/** Each grammar with the names that a fence may give it. The first is its own. */
const GRAMMARS: [string, LanguageInput][] = [
  ['tsx ts typescript js javascript jsx mjs cjs', () => import('shiki/langs/tsx.mjs')],
  ['python py', () => import('shiki/langs/python.mjs')],
  ['jsonc json json5 jsonl vega-lite vegalite', () => import('shiki/langs/jsonc.mjs')],
  ['shellscript sh bash shell zsh console', () => import('shiki/langs/shellscript.mjs')],
  ['html vue svelte', () => import('shiki/langs/html.mjs')],
  ['css scss', () => import('shiki/langs/css.mjs')],
  ['sql', () => import('shiki/langs/sql.mjs')],
  ['rust rs', () => import('shiki/langs/rust.mjs')],
  ['go golang', () => import('shiki/langs/go.mjs')],
  ['java', () => import('shiki/langs/java.mjs')],
  ['kotlin kt', () => import('shiki/langs/kotlin.mjs')],
  ['swift', () => import('shiki/langs/swift.mjs')],
  ['c h', () => import('shiki/langs/c.mjs')],
  ['cpp c++ cc', () => import('shiki/langs/cpp.mjs')],
  ['csharp cs c#', () => import('shiki/langs/csharp.mjs')],
  ['ruby rb', () => import('shiki/langs/ruby.mjs')],
  ['php', () => import('shiki/langs/php.mjs')],
  ['yaml yml', () => import('shiki/langs/yaml.mjs')],
  ['toml', () => import('shiki/langs/toml.mjs')],
  ['ini env', () => import('shiki/langs/ini.mjs')],
  ['xml svg', () => import('shiki/langs/xml.mjs')],
  ['markdown md', () => import('shiki/langs/markdown.mjs')],
  ['diff patch', () => import('shiki/langs/diff.mjs')],
  ['docker dockerfile', () => import('shiki/langs/docker.mjs')],
  ['powershell ps1 pwsh', () => import('shiki/langs/powershell.mjs')],
  ['lua', () => import('shiki/langs/lua.mjs')],
  ['r', () => import('shiki/langs/r.mjs')],
];

const highlighter = createHighlighterCore({
  themes: [
    import('shiki/themes/github-light-high-contrast.mjs'),
    import('shiki/themes/github-dark-default.mjs'),
  ],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

async function highlight({ code, language }: HighlightJob): Promise<Token[][]> {
  const [names = '', grammar] =
    GRAMMARS.find(([known]) => known.split(' ').includes(language.toLowerCase())) ?? [];
  if (!grammar) return [];
  const shiki = await highlighter;
  const [lang = ''] = names.split(' ');
  if (!shiki.getLoadedLanguages().includes(lang)) await shiki.loadLanguage(grammar);
  const themes = { light: 'github-light-high-contrast', dark: 'github-dark-default' };
  const { tokens } = shiki.codeToTokens(code, {
    lang,
    themes,
    defaultColor: 'light-dark()',
    tokenizeMaxLineLength: 2_000,
    // A grammar's first line also compiles it, and a line that runs out of time is coloured wrongly.
    tokenizeTimeLimit: 5_000,
  });
  return tokens.map((line) =>
    line.map(({ content, htmlStyle }) => ({ text: content, color: htmlStyle?.color })),
  );
}

self.onmessage = async ({ data }: MessageEvent<HighlightJob>): Promise<void> => {
  self.postMessage({ id: data.id, lines: await highlight(data).catch(() => []) });
};
