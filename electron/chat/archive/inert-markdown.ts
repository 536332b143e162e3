import MarkdownIt, { type Token } from 'markdown-it';
import { isOpenable } from '#shared/network/urls';

// Unlike the window, this reads as other viewers do: with HTML, and with links to anywhere.
const viewer = Object.assign(new MarkdownIt({ html: true }).disable('strip_references'), {
  validateLink: () => true,
});

const escapeAll = (text: string): string => text.replace(/[\\<[`~]/g, '\\$&');

/** Leaves code spans and links to the web alone. */
const escapeGently = (text: string): string =>
  text.replace(/\\.|`[^`\n]*`|(<|(?<=!)\[|(?<=\])\((?!https?:|mailto:)|(?<=\]):)/g, (found, sign?: string) =>
    sign ? `\\${sign}` : found,
  );

function activeLines(markdown: string): Set<number> {
  const references: Record<string, { href: string; title: string }> = {};
  const isActive = (token: Token): boolean =>
    /^html_|^image$/.test(token.type) ||
    (token.type === 'link_open' && !isOpenable(String(token.attrGet('href')))) ||
    (token.type === 'reference_definition' &&
      !isOpenable(references[String(token.meta?.label)]?.href ?? '')) ||
    (token.children ?? []).some(isActive);
  const lines = new Set<number>();
  let [start, end] = [0, 0];
  for (const token of viewer.parse(markdown, { references })) {
    // A table's cell has no lines of its own, and takes its row's.
    [start, end] = token.map ?? [start, end];
    if (isActive(token)) for (let line = start; line < end; line++) lines.add(line);
  }
  return lines;
}

/** Markdown whose HTML, images and odd links are escaped, so that no viewer of an export runs or fetches anything. */
export function inertMarkdown(markdown: string): string {
  const written = markdown.split(/\r\n?|\n/);
  let lines = written;
  for (const escape of [escapeGently, escapeAll]) {
    const active = activeLines(lines.join('\n'));
    lines = lines.map((line, index) => (active.has(index) ? escape(written[index] ?? '') : line));
  }
  // Escaping one block can change how the next is read.
  const inert = activeLines(lines.join('\n')).size > 0 ? escapeAll(markdown) : lines.join('\n');
  // A fence left open would turn the next fenced text inside out.
  const last = viewer.parse(`${inert}\n\nend`, {}).at(-1);
  return last?.type === 'fence' ? `${inert}\n${last.markup}` : inert;
}
