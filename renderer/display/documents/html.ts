import type { Alignment } from '../markdown/syntax/tables';
import { boxOf, type Item, type MathsSpan, type Part, type PartOf, type Span, textOf } from './model';
import { LONGEST_WORD, needsSmallType } from './wide-tables';

type Typeset = (formula: MathsSpan) => string;

// Plain attributes, since a mail keeps no style sheet and the window's policy refuses inline styles.
const RULED = 'border="1" cellspacing="0" cellpadding="5"';
/** A word this long may be broken, so that it cannot push its table off the page. */
const LONG_WORD = new RegExp(`\\S{${LONGEST_WORD + 1}}`);
/** Such as a date or a phone number, which would break at its hyphens. */
const FIGURE = /^[^ \n]*\d-\d[^ \n]*$/;

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function spanHtml(span: Span, typeset: Typeset): string {
  if (span.kind === 'break') return '<br>';
  if (span.kind === 'maths') return `<span dir="ltr">${typeset(span)}</span>`;
  const marked = span.marks.reduce((inner, mark) => `<${mark}>${inner}</${mark}>`, escapeHtml(span.text));
  const html = span.keepsOrder ? `<span dir="ltr">${marked}</span>` : marked;
  return span.href ? `<a href="${escapeHtml(span.href)}">${html}</a>` : html;
}

const lineHtml = (spans: Span[], typeset: Typeset): string =>
  spans.map((span) => spanHtml(span, typeset)).join('');

function tableHtml(table: PartOf<'table'>, typeset: Typeset): string {
  const { header, rows, alignments, dir } = table;
  const cellHtml = (tag: 'th' | 'td', spans: Span[], alignment: Alignment): string => {
    const align = alignment ?? (dir === 'rtl' ? 'right' : 'left');
    const text = textOf(spans);
    const breaks = LONG_WORD.test(text) ? ' class="breaks"' : FIGURE.test(text) ? ' nowrap' : '';
    const html = lineHtml(spans, typeset).replaceAll('\n', '<br>');
    return `<${tag} align="${align}"${breaks}>${html}</${tag}>`;
  };
  const rowHtml = (tag: 'th' | 'td', cells: Span[][]): string =>
    `<tr>${cells.map((cell, column) => cellHtml(tag, cell, alignments[column])).join('')}</tr>`;
  const body = rows.map((row) => rowHtml('td', row)).join('');
  return `<table dir="${dir}" ${RULED}${needsSmallType(table) ? ' class="wide"' : ''}><thead>${rowHtml('th', header)}</thead><tbody>${body}</tbody></table>`;
}

function itemHtml(item: Item, typeset: Typeset): string {
  const [first, ...others] = item.children;
  const content =
    first?.kind === 'paragraph'
      ? lineHtml(first.spans, typeset) + toHtml(others, typeset)
      : toHtml(item.children, typeset);
  const box = boxOf(item);
  if (item.number !== undefined) return `<li value="${item.number}">${box}${content}</li>`;
  return `<li${box && ' type="none"'}>${box}${content}</li>`;
}

function partHtml(part: Part, typeset: Typeset): string {
  switch (part.kind) {
    case 'paragraph':
      return `<p dir="${part.dir}">${lineHtml(part.spans, typeset)}</p>`;
    case 'aside':
      return `<p dir="${part.dir}"><small>${lineHtml(part.spans, typeset)}</small></p>`;
    case 'heading':
      return `<h${part.level} dir="${part.dir}">${lineHtml(part.spans, typeset)}</h${part.level}>`;
    case 'code':
      return `<pre dir="ltr"><code>${escapeHtml(part.text)}</code></pre>`;
    case 'picture': {
      const { bytes, description } = part.picture;
      const svg = encodeURIComponent(new TextDecoder().decode(bytes));
      return `<figure><img alt="${escapeHtml(description)}" src="data:image/svg+xml,${svg}"></figure>`;
    }
    case 'table':
      return tableHtml(part, typeset);
    case 'rule':
      return '<hr>';
    case 'quote':
      return `<blockquote dir="${part.dir}">${toHtml(part.children, typeset)}</blockquote>`;
    case 'list': {
      const tag = part.isOrdered ? 'ol' : 'ul';
      return `<${tag} dir="${part.dir}">${part.items.map((item) => itemHtml(item, typeset)).join('')}</${tag}>`;
    }
  }
}

/** For the clipboard, and for the page that is printed. All of a document's own text is escaped. */
export function toHtml(parts: Part[], typeset: Typeset): string {
  return parts.map((part) => partHtml(part, typeset)).join('\n');
}
