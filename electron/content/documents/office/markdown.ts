import type { Block, CellSlot, Document, Inline, List, Table } from '@firecrawl/anydoc-wasm';
import { numeral } from '../prose/numerals';
import { tableCell } from '../prose/blocks';
import type { Findings } from './findings';

export { tableCell };

const EMBEDDED = /^Embedded object:?/;

function markerOf({ marker, start }: List, index: number): string {
  if (marker === 'bullet') return '-';
  const symbol = marker.endsWith('Roman') ? 'i' : 'a';
  if (marker === 'decimal') return `${start + index}.`;
  return `${numeral(start + index, marker.startsWith('upper') ? symbol.toUpperCase() : symbol)}.`;
}

/** Writes what the library read of an RTF or binary file. Its own Markdown drops pictures and merges without a word. */
export class MarkdownWriter {
  readonly #noteNumbers: Map<string | undefined, number>;

  constructor(
    private readonly document: Document,
    private readonly findings: Findings,
    private readonly isPresentation: boolean,
  ) {
    this.#noteNumbers = new Map(document.notes.map(({ id }, index) => [id, index + 1]));
  }

  write(): string {
    const notes = this.document.notes.map(
      ({ blocks }, index) => `[^${index + 1}]: ${this.#blocks(blocks).trim()}`,
    );
    return [this.#blocks(this.document.blocks, '\n\n'), ...notes].join('\n\n');
  }

  #blocks(blocks: Block[] = [], separator = '\n'): string {
    return blocks
      .map((block) => this.#block(block).trimEnd())
      .filter(Boolean)
      .join(separator);
  }

  #block({ kind, level = 1, content, list, table, blocks, text = '' }: Block): string {
    switch (kind) {
      case 'heading':
      case 'paragraph': {
        const words = this.#inlines(content, kind === 'paragraph');
        return kind === 'heading' ? `${'#'.repeat(level)} ${words}` : words;
      }
      case 'list':
        return list ? this.#list(list) : '';
      case 'table':
        return table ? this.#table(table) : '';
      case 'blockQuote':
        return `${this.isPresentation ? 'Speaker notes:\n' : ''}${this.#blocks(blocks).replace(/^/gm, '> ')}`;
      case 'codeBlock':
        return `\`\`\`\n${text}\n\`\`\``;
      case 'math':
        return `$$${text}$$`;
      case 'rule':
        return '---';
    }
  }

  #list(list: List): string {
    const lines = list.items.map(({ markerLabel, blocks }, index) => {
      const marker = `${markerLabel ?? markerOf(list, index)} `;
      return marker + this.#blocks(blocks).replaceAll('\n', `\n${' '.repeat(marker.length)}`);
    });
    return lines.join('\n');
  }

  #table({ grid }: Table): string {
    const textIn = ({ cell, originRow }: CellSlot, row: number): string => {
      if (cell) return tableCell(this.#blocks(cell.blocks));
      return originRow === row ? '(merged with left)' : '(merged with above)';
    };
    const lines = grid.map((slots, row) => `| ${slots.map((slot) => textIn(slot, row)).join(' | ')} |`);
    return lines.toSpliced(1, 0, `|${' --- |'.repeat(grid[0]?.length ?? 0)}`).join('\n');
  }

  #inlines(inlines: Inline[] = [], showsBold = true): string {
    const texts = inlines.map((inline) => this.#inline(inline, showsBold));
    // Word splits a phrase into runs at will.
    return texts.reduce(
      (all, next) =>
        all.endsWith('**') && next.startsWith('**') ? all.slice(0, -2) + next.slice(2) : all + next,
      '',
    );
  }

  #inline(
    { kind, text = '', style, content, target, alt = '', noteId, checked }: Inline,
    showsBold: boolean,
  ): string {
    switch (kind) {
      case 'text': {
        if (!text.trim()) return text;
        const mark = style?.strike ? '~~' : style?.bold && showsBold ? '**' : '';
        return mark ? text.replace(text.trim(), (words) => mark + words + mark) : text;
      }
      case 'link': {
        const words = this.#inlines(content, showsBold);
        return !target || target.kind === 'anchor' || target.value === words
          ? words
          : `[${words}](${target.value})`;
      }
      case 'image':
        return this.findings.omit(EMBEDDED.test(alt) ? 'object' : 'picture', alt.replace(EMBEDDED, ''));
      case 'noteRef':
        return `[^${this.#noteNumbers.get(noteId) ?? '?'}]`;
      case 'math':
        return `$${text}$`;
      case 'checkbox':
        return checked ? '[x] ' : '[ ] ';
      case 'lineBreak':
        return '\n';
      case 'anchor':
        return '';
    }
  }
}
