import { escapeHtml, toHtml } from './html';
import { readDocument } from './read';

/** Copies Markdown as itself and as rich text, so that each place takes what suits it. */
export async function copyRichText(markdown: string): Promise<void> {
  // Mail programs drop MathML, so a formula stays as it was written.
  const html = toHtml(await readDocument(markdown), ({ source }) => escapeHtml(source));
  await navigator.clipboard.write([
    new ClipboardItem({
      'text/plain': new Blob([markdown], { type: 'text/plain' }),
      'text/html': new Blob([html], { type: 'text/html' }),
    }),
  ]);
}
