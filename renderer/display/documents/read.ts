import { splitRecords } from '#shared/tables/dialect';
import { directionOf } from '#shared/text/direction';
import { languageOf } from '../code/info';
import type { Block, BlockOf } from '../markdown/syntax/blocks';
import { GrowingDocument } from '../markdown/syntax/growing';
import type { References } from '../markdown/syntax/parser';
import { withStrayListsNested } from '../markdown/syntax/stray-lists';
import { type Alignment, cellsOf } from '../markdown/syntax/tables';
import { type Direction, type Item, type Part, type Span, textOf } from './model';
import { readSpans } from './read-spans';

const TASK = /^\[([ xX])\] +/;
const AMOUNT = /^[-−+(]?\p{Sc}?\s?[-−]?\d[\d.,\s]*(?:%|\p{Sc}|[kKmM]|bn)?\)?$/u;
const SLICE_MS = 12;

/** Gives what stands for a code block that describes a drawing, or nothing for any other. */
export type Draw = (language: string, code: string) => Promise<Part[] | undefined>;

/** A column of amounts lines up on the right, unless it was told otherwise. */
function tableOf(header: Span[][], rows: Span[][][], given: Alignment[], dir: Direction): Part {
  const alignments = header.map((_, column): Alignment => {
    const cells = rows.map((row) => textOf(row[column] ?? []).trim()).filter(Boolean);
    const isAmounts = cells.length > 0 && cells.every((cell) => AMOUNT.test(cell));
    return given[column] ?? (isAmounts ? 'right' : undefined);
  });
  return { kind: 'table', header, rows, alignments, dir };
}

function delimited(text: string, language: string): Part | undefined {
  const { records, brokenLine } = splitRecords(text, language === 'tsv' ? '\t' : undefined);
  const filled = records.filter((record) => record.length > 1 || record[0]);
  const length = filled.reduce((most, record) => Math.max(most, record.length), 0);
  const [header, ...rows] = filled.map((record) =>
    Array.from({ length }, (_, at): Span[] => [{ kind: 'text', text: record[at] ?? '', marks: [] }]),
  );
  if (!header || rows.length === 0 || brokenLine !== undefined) return undefined;
  return tableOf(header, rows, [], directionOf(text));
}

class Reader {
  #restedAt = performance.now();

  constructor(
    private readonly references: References,
    private readonly draw?: Draw,
  ) {}

  async parts(blocks: Block[]): Promise<Part[]> {
    const parts: Part[] = [];
    for (const block of withStrayListsNested(blocks)) {
      await this.#rest();
      parts.push(...(await this.#partsOf(block)));
    }
    return parts;
  }

  /** Lets the window respond while a long document is read. */
  async #rest(): Promise<void> {
    if (performance.now() - this.#restedAt < SLICE_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    this.#restedAt = performance.now();
  }

  #line(text: string, references = this.references): { spans: Span[]; dir: Direction } {
    const dir = directionOf(text);
    return { spans: readSpans(text, references, dir), dir };
  }

  async #partsOf(block: Block): Promise<Part[]> {
    switch (block.kind) {
      case 'paragraph':
        return [{ kind: 'paragraph', ...this.#line(block.text) }];
      case 'heading':
        return [{ kind: 'heading', level: block.level, ...this.#line(block.text) }];
      case 'verbatim':
        return [{ kind: 'code', text: block.text }];
      case 'footnote': {
        const { spans, dir } = this.#line(block.text);
        const label: Span = { kind: 'text', text: `[${block.label}] `, marks: [] };
        return [{ kind: 'aside', spans: [label, ...spans], dir }];
      }
      case 'definition':
        return [{ kind: 'aside', ...this.#line(block.text, {}) }];
      case 'maths': {
        const formula: Span = { kind: 'maths', tex: block.tex, source: block.text, isDisplay: true };
        return [{ kind: 'paragraph', spans: [formula], dir: 'ltr' }];
      }
      case 'code':
        return this.#code(block);
      case 'table':
        return [await this.#table(block)];
      case 'rule':
        return [{ kind: 'rule' }];
      case 'quote':
        return [
          { kind: 'quote', children: await this.parts(block.children), dir: directionOf(block.source) },
        ];
      case 'list':
        return [await this.#list(block)];
      case 'item':
        return this.parts(block.children);
    }
  }

  async #code({ info, text, isClosed }: BlockOf<'code'>): Promise<Part[]> {
    const language = languageOf(info);
    const source: Part = { kind: 'code', text };
    if (!isClosed) return [source];
    if (/^[ct]sv$/.test(language)) return [delimited(text, language) ?? source];
    return (await this.draw?.(language, text)) ?? [source];
  }

  async #table({ header, rows, alignments, source }: BlockOf<'table'>): Promise<Part> {
    const dir = directionOf(source);
    const cellsIn = (row: string): Span[][] =>
      cellsOf(row, alignments.length).map((cell) => readSpans(cell, this.references, dir));
    const body: Span[][][] = [];
    for (const row of rows) {
      await this.#rest();
      body.push(cellsIn(row));
    }
    return tableOf(cellsIn(header), body, alignments, dir);
  }

  /** Items keep the numbers that they were given, unless they all have the same. */
  async #list({ children, isOrdered, source }: BlockOf<'list'>): Promise<Part> {
    const blocks = children.filter((child) => child.kind === 'item');
    const repeated = blocks[0]?.number === blocks[1]?.number ? blocks[0]?.number : undefined;
    const items: Item[] = [];
    for (const [index, { number, children: inside }] of blocks.entries()) {
      const [first, ...others] = inside;
      const [box = '', tick] = (first?.kind === 'paragraph' ? TASK.exec(first.text) : null) ?? [];
      items.push({
        number: number !== undefined && number === repeated ? number + index : number,
        isDone: box ? tick !== ' ' : undefined,
        children: await this.parts(
          first?.kind === 'paragraph'
            ? [{ ...first, text: first.text.slice(box.length) }, ...others]
            : inside,
        ),
      });
    }
    return { kind: 'list', isOrdered, items, dir: directionOf(source) };
  }
}

/** Reads Markdown as the screen does. Without `draw`, drawings stay as their source. */
export function readDocument(markdown: string, draw?: Draw): Promise<Part[]> {
  const { blocks, references } = new GrowingDocument().parse(markdown);
  return new Reader(references, draw).parts(blocks);
}
