import type { Archive } from '../office/archive';
import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, find, parse, textOf } from '../office/xml';
import {
  aside,
  type Block,
  comment,
  distinct,
  joined,
  MERGED_ABOVE,
  MERGED_LEFT,
  Notes,
  paragraph,
  repeats,
  table,
  TRACKED,
} from '../prose/blocks';
import { officeFormula } from '../prose/formulas';
import { linked, type Span, withoutBold, written } from '../prose/spans';
import { asShown } from '../prose/symbols';
import { Graphics } from '../slides/graphics';
import { alternative } from '../slides/text';
import { fieldEnding, Fields } from './fields';
import { Numbering } from './numbering';
import { fontOf, headingLevel, isOn, lookOf, type Properties, Styles, valueOf } from './styles';

/** Properties, and marks that show nothing. */
const SILENT =
  /Pr(Ex)?$|Range(Start|End)$|^(bookmark|perm)(Start|End)$|^(tblGrid|proofErr|lastRenderedPageBreak|softHyphen|footnoteRef|endnoteRef|annotationRef|separator|continuationSeparator|fldData)$/;
const WRAPPERS = /^(sdt|sdtContent|customXml|smartTag|dir|bdo|rubyBase|rt)$/;
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '\u2011'],
]);

/** What the parts of one document share. */
interface Document {
  archive: Archive;
  findings: Findings;
  styles: Styles;
  numbering: Numbering;
  notes: Notes;
  /** The text of each body that is embedded from another file, by its path. */
  bodies: Map<string, string>;
  /** Footnotes, endnotes and comments that nothing has referred to yet, by kind and id. */
  pending: Map<string, () => string>;
}

/** Reads one part: the body, a header, or the footnotes. */
class PartReader {
  readonly #targets: Map<string | undefined, string>;
  readonly #fields: Fields;
  readonly #graphics: Graphics;
  readonly #findings: Findings;

  constructor(
    private readonly document: Document,
    path: string,
  ) {
    this.#findings = document.findings;
    this.#targets = document.archive.targets(path);
    this.#fields = new Fields(document.findings);
    this.#graphics = new Graphics(document.archive, this.#targets, document.findings, (box) =>
      this.#blocks(box),
    );
  }

  read(parent: Element | undefined): Block[] {
    return [...this.#blocks(parent), ...paragraph(this.#fields.rest())];
  }

  /** The children that show, with tracked changes accepted and mere wrappers taken off. */
  #content(parent: Element | undefined): Element[] {
    return childrenOf(parent).flatMap((element) => {
      const { name } = element;
      if (/^(ins|del|moveTo|moveFrom)$/.test(name) || child(element, 'trPr', 'del')) {
        this.#findings.remarks.add(TRACKED);
        return name === 'ins' || name === 'moveTo' ? this.#content(element) : [];
      }
      if (name === 'AlternateContent') return this.#content(alternative(element));
      if (isOn(child(element, 'sdtPr', 'showingPlcHdr')))
        this.#findings.remarks.add('Some form fields are not filled in, and are sent with their prompts.');
      if (WRAPPERS.test(name)) return this.#content(element);
      return SILENT.test(name) ? [] : [element];
    });
  }

  #blocks(parent: Element | undefined): Block[] {
    return this.#content(parent).flatMap((element) => {
      if (element.name === 'p') return this.#paragraph(element);
      if (element.name === 'tbl') return this.#table(element);
      if (element.name !== 'altChunk') return paragraph(written(this.#inline(element, []), this.#findings));
      const body = this.document.bodies.get(this.#target(element) ?? '');
      return paragraph(body ?? this.#findings.omit('body'));
    });
  }

  #target(element: Element): string | undefined {
    return this.#targets.get(attribute(element, ':id'));
  }

  #paragraph(element: Element): Block[] {
    const { styles, numbering } = this.document;
    const own = child(element, 'pPr');
    const chain = styles.ofParagraph(own);
    const properties = [own, ...chain.map((style) => child(style, 'pPr'))];
    const inherited = [...chain.map((style) => child(style, 'rPr')), styles.runDefaults];
    // The number belongs to the paragraph's mark, and goes when that is deleted or hidden.
    const isGone = child(own, 'rPr', 'del') ?? child(own, 'rPr', 'moveFrom');
    const layout = isGone || isOn(child(own, 'rPr', 'vanish')) ? {} : numbering.next(properties, chain);
    const heading = headingLevel(properties, chain);
    const spans = this.#inlines(element, inherited);
    return paragraph(written(heading ? withoutBold(spans) : spans, this.#findings), { ...layout, heading });
  }

  #table(element: Element): Block[] {
    const rows = this.#content(element).map((row) => {
      const skipped = Array<string>(repeats(valueOf(row, 'trPr', 'gridBefore'), 0)).fill('');
      if (row.name !== 'tr') this.#findings.doNotKnow(row.name);
      return [...skipped, ...this.#content(row).flatMap((cell) => this.#cell(cell))];
    });
    return table(rows);
  }

  #cell(cell: Element): string[] {
    if (cell.name !== 'tc') this.#findings.doNotKnow(cell.name);
    const continues = (name: string): boolean => {
      const merge = child(cell, 'tcPr', name);
      return merge !== undefined && valueOf(merge) !== 'restart';
    };
    const merged = continues('vMerge') ? MERGED_ABOVE : continues('hMerge') ? MERGED_LEFT : '';
    const text = [merged, joined(this.#blocks(cell), '\n')].filter(Boolean).join(' ');
    const length = repeats(valueOf(cell, 'tcPr', 'gridSpan')) || 1;
    return Array.from({ length }, (_, at) => (at === 0 ? text : merged || MERGED_LEFT));
  }

  #inlines(parent: Element | undefined, properties: Properties): Span[] {
    return this.#content(parent).flatMap((element) => this.#inline(element, properties));
  }

  #inline(element: Element, properties: Properties): Span[] {
    const findings = this.#findings;
    const { name } = element;
    const text = (words: string): Span[] => [{ ...lookOf(properties), text: this.#fields.shown(words) }];
    const apart = (words: string): Span[] => [{ text: words, isHidden: lookOf(properties).isHidden }];
    const character = CHARACTERS.get(name);
    if (character) return text(character);
    switch (name) {
      case 'r': {
        const own = child(element, 'rPr');
        const chain = this.document.styles.chain(valueOf(own, 'rStyle'));
        return this.#inlines(element, [own, ...chain.map((style) => child(style, 'rPr')), ...properties]);
      }
      case 't':
        return text(asShown(textOf(element), fontOf(properties), findings));
      case 'sym': {
        const symbol = String.fromCharCode(parseInt(attribute(element, ':char') ?? '', 16) || 0xf000);
        return text(asShown(symbol, attribute(element, ':font'), findings));
      }
      case 'symEx':
        return text(String.fromCodePoint(parseInt(attribute(element, ':char') ?? '', 16) || 0xfffd));
      case 'hyperlink':
        return linked(this.#inlines(element, properties), this.#target(element));
      case 'fldChar':
        return [{ ...lookOf(properties), text: this.#fields.mark(element) }];
      case 'instrText':
        this.#fields.code(element.children.filter((one) => typeof one === 'string').join(''));
        return [];
      case 'fldSimple': {
        const result = this.#inlines(element, properties);
        const field = { code: attribute(element, ':instr') ?? '', hasResult: result.length > 0 };
        return [...result, ...text(fieldEnding(field, findings))];
      }
      case 'pgNum':
        return text('[Field: PAGE]');
      case 'ruby': {
        const part = (which: string): Span[] => this.#inlines(child(element, which), properties);
        return [...part('rubyBase'), { text: '(' }, ...part('rt'), { text: ')' }];
      }
      case 'footnoteReference':
      case 'endnoteReference':
      case 'commentReference':
        return [
          { text: take(this.document, `${name.replace('Reference', '')} ${attribute(element, ':id')}`) },
        ];
      case 'oMath':
      case 'oMathPara':
        return apart(`$${officeFormula(element, findings)}$`);
      case 'drawing':
      case 'pict':
        return apart(this.#graphics.inWord(element));
      case 'object':
        return apart(findings.omit('object', attribute(find(element, 'OLEObject')[0], 'ProgID')));
      case 'contentPart':
        return apart(findings.omit('drawing'));
      case 'subDoc':
        return apart(findings.omit('body', this.#target(element)));
      default:
        findings.doNotKnow(name);
        return element.children.flatMap((node) =>
          typeof node === 'string' ? text(node) : this.#inlines({ ...element, children: [node] }, properties),
        );
    }
  }
}

function take({ pending }: Document, key: string): string {
  const read = pending.get(key);
  pending.delete(key);
  return read?.() ?? '';
}

export function readWord(archive: Archive, findings: Findings, bodies: Map<string, string>): string {
  const path = archive.mainPath;
  const optional = (type: string): Element => parse(archive.part(archive.related(path, type)[0]));
  const styles = new Styles(optional('styles'));
  const numbering = new Numbering(optional('numbering'), styles, findings);
  const notes = new Notes();
  const document: Document = { archive, findings, styles, numbering, notes, bodies, pending: new Map() };
  for (const kind of ['footnote', 'endnote', 'comment'])
    for (const part of archive.related(path, `${kind}s`)) {
      const reader = new PartReader(document, part);
      for (const one of childrenOf(archive.root(part), kind))
        document.pending.set(`${kind} ${attribute(one, ':id')}`, () =>
          kind === 'comment'
            ? ` ${comment(reader.read(one), attribute(one, ':author'))}`
            : notes.add(reader.read(one)),
        );
    }
  const body = new PartReader(document, path).read(child(archive.root(path), 'body'));
  const margins = ['header', 'footer'].flatMap((place) =>
    archive
      .related(path, place)
      .map((part) => aside(`Page ${place}`, new PartReader(document, part).read(archive.root(part)))),
  );
  // A reply to a comment need not have a mark of its own.
  const replies = [...document.pending.keys()].filter((key) => key.startsWith('comment'));
  const comments = replies.flatMap((key) => paragraph(take(document, key).trim()));
  return joined([...distinct(margins), ...body, ...comments, ...notes.blocks]);
}
