import {
  Document,
  Footer,
  ImageRun,
  type ILevelsOptions,
  type IParagraphOptions,
  Packer,
  PageNumber,
  Paragraph,
  type Table,
  TextRun,
} from 'docx';
import { boxOf, type Job, type Part, type PartOf, type Picture, type Written } from '../model';
import { withTablesFitted } from '../wide-tables';
import { forXml, plainRuns, Runs } from './runs';
import { LINE, STYLES } from './styles';
import { wordTable } from './table';

// Word's lengths are in twentieths of a point.
const PAPERS = { A4: { width: 11_906, height: 16_838 }, Letter: { width: 12_240, height: 15_840 } };
const MARGIN = 1_247;
const STEP = 480;
const PIXEL = 15;
const TALLEST_PICTURE = 12_000;
const LEVELS = 9;
/** Pictures are drawn with twice the pixels that they take up. */
const PNG_SCALE = 2;

interface Place {
  /** How many lists and quotes it is in. */
  depth: number;
  style?: 'Quote' | 'ListParagraph';
}

const indentOf = (depth: number): number => Math.min(depth, LEVELS) * STEP;

function imageOf({ bytes, description }: Picture, room: number): ImageRun {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  const scale = Math.min(1 / PNG_SCALE, room / PIXEL / width, TALLEST_PICTURE / PIXEL / height);
  return new ImageRun({
    type: 'png',
    data: bytes,
    transformation: { width: width * scale, height: height * scale },
    altText: { name: 'Picture', description: forXml(description) },
  });
}

class Body {
  readonly runs = new Runs();
  readonly children: (Paragraph | Table)[] = [];
  readonly numberings: { reference: string; levels: ILevelsOptions[] }[] = [];

  constructor(private readonly width: number) {}

  add(parts: Part[], place: Place): void {
    for (const part of parts) this.#add(part, place);
  }

  #add(part: Part, place: Place): void {
    const left = indentOf(place.depth);
    const push = (options: IParagraphOptions): void =>
      void this.children.push(new Paragraph({ ...(left > 0 && { indent: { left } }), ...options }));
    switch (part.kind) {
      case 'paragraph':
      case 'aside':
      case 'heading': {
        const own = part.kind === 'aside' ? 'Aside' : place.style;
        const bar = { [part.dir === 'rtl' ? 'right' : 'left']: { ...LINE, size: 18, space: 8 } };
        return push({
          style: part.kind === 'heading' ? `Heading${part.level}` : own,
          ...(place.style === 'Quote' && { border: bar }),
          bidirectional: part.dir === 'rtl',
          children: this.runs.of(part.spans, part.dir),
        });
      }
      case 'code':
        return push({ style: 'Code', children: plainRuns(part.text) });
      case 'picture':
        return push({ alignment: 'center', children: [imageOf(part.picture, this.width - left)] });
      case 'table':
        this.children.push(wordTable(part, this.runs, this.width - left, left));
        // Word joins tables that touch, and leaves no room under one.
        return push({ spacing: { after: 0, line: 200, lineRule: 'exact' } });
      case 'rule':
        return push({ border: { bottom: LINE }, spacing: { line: 120, lineRule: 'exact' } });
      case 'quote':
        return this.add(part.children, { depth: place.depth + 1, style: 'Quote' });
      case 'list':
        return this.#list(part, place.depth);
    }
  }

  #list({ items, dir }: PartOf<'list'>, depth: number): void {
    const level = Math.min(depth, LEVELS - 1);
    let reference = '';
    for (const [index, item] of items.entries()) {
      const { number, children } = item;
      // Word counts by itself, so a number that does not follow the one before starts a new count.
      if (!reference || (number !== undefined && items[index - 1]?.number !== number - 1))
        reference = this.#numbering(number);
      const [first, ...others] = children;
      const line = first?.kind === 'paragraph' ? first : undefined;
      const box = boxOf(item);
      this.children.push(
        new Paragraph({
          style: 'ListParagraph',
          ...(box && number === undefined
            ? { indent: { left: indentOf(level + 1), hanging: 300 } }
            : { numbering: { reference, level } }),
          ...(depth === 0 &&
            index === items.length - 1 &&
            others.length === 0 && { spacing: { after: 160 } }),
          bidirectional: dir === 'rtl',
          children: [...plainRuns(box), ...this.runs.of(line?.spans ?? [], dir)],
        }),
      );
      this.add(line ? others : children, { depth: depth + 1, style: 'ListParagraph' });
    }
  }

  /** All bullets share one. */
  #numbering(start?: number): string {
    const reference = start === undefined ? 'bullets' : `numbers-${this.numberings.length}`;
    if (this.numberings.some((known) => known.reference === reference)) return reference;
    const levels = Array.from({ length: LEVELS }, (_, level): ILevelsOptions => ({
      level,
      ...(start === undefined
        ? { format: 'bullet', text: level % 2 === 0 ? '•' : '◦' }
        : { format: 'decimal', text: `%${level + 1}.`, start }),
      style: {
        paragraph: { indent: { left: indentOf(level + 1), hanging: start === undefined ? 300 : 400 } },
      },
    }));
    this.numberings.push({ reference, levels });
    return reference;
  }
}

export async function writeWord({ title, paper, parts }: Job): Promise<Written> {
  const size = PAPERS[paper];
  const body = new Body(size.width - 2 * MARGIN);
  body.add(withTablesFitted(parts), { depth: 0 });
  const pageNumber = new Paragraph({
    style: 'Aside',
    alignment: 'center',
    children: [PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES].map(
      (part) => new TextRun({ children: [part] }),
    ),
  });
  const margin = { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN, footer: 560 };
  const document = new Document({
    title: forXml(title),
    creator: '',
    lastModifiedBy: '',
    styles: STYLES,
    numbering: { config: body.numberings },
    sections: [
      {
        properties: { page: { size, margin } },
        footers: { default: new Footer({ children: [pageNumber] }) },
        children: body.children,
      },
    ],
  });
  const content = new Uint8Array(await Packer.toArrayBuffer(document));
  return { content, untypeset: body.runs.untypeset };
}
