import mathsStyles from 'katex/dist/katex.min.css?url';
import { escapeHtml, toHtml } from './html';
import { typesetAs } from './maths';
import type { Job, Written } from './model';
import styles from './page.css?raw';
import { withTablesFitted } from './wide-tables';

/** The page from which main prints a PDF. */
export function writePage({ title, parts }: Job): Written {
  const untypeset: string[] = [];
  const body = toHtml(withTablesFitted(parts), (formula) => {
    try {
      return typesetAs('html', formula);
    } catch {
      untypeset.push(formula.source);
      return escapeHtml(formula.source);
    }
  });
  const head = `<meta charset="utf-8"><title>${escapeHtml(title)}</title><link rel="stylesheet" href="${mathsStyles}"><style>${styles}</style>`;
  return { content: `<!doctype html><html><head>${head}</head><body>${body}</body></html>`, untypeset };
}
