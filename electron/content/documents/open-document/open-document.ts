import { posix } from 'node:path';
import type { Archive } from '../office/archive';
import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, find, isTrue, parse, textOf } from '../office/xml';
import {
  aside,
  type Block,
  comment,
  distinct,
  joined,
  type Layout,
  MERGED_ABOVE,
  MERGED_LEFT,
  Notes,
  paragraph,
  repeats,
  slideHeading,
  speakerNotes,
  table,
  TRACKED,
} from '../prose/blocks';
import { mathMl } from '../prose/formulas';
import { linked, type Span, withoutBold, written } from '../prose/spans';
import { asShown } from '../prose/symbols';
import { CHARTS } from '../slides/chart';
import { control, controlsIn, fieldmark } from './forms';
import { type Counts, Lists } from './lists';
import { Styles, type TextStyle } from './styles';

/** Declarations, geometry, and marks that show nothing. */
const SILENT =
  /-(decls?|source|mark|mark-start|mark-end)$|^(bookmark|change)(-start|-end)?$|^table-(column|columns|column-group|header-columns)$|^(forms|settings|soft-page-break|annotation-end|fieldmark-end|fieldmark-separator|number|title|desc|enhanced-geometry|glue-point|contour-polygon|contour-path|event-listeners|page-thumbnail|par|seq|animations|theme|calculation-settings)$/;
const GROUPS =
  /^(section|index-body|index-title|table-of-content|bibliography|\w+-index|g|text-box|a|region-\w+)$/;
const SHAPES =
  /^(custom-shape|rect|ellipse|circle|line|polyline|polygon|regular-polygon|path|connector|caption|measure)$/;
const INLINE_GROUPS = /^(span|meta|meta-field|content-control|ruby|ruby-base)$/;

interface Place {
  style: TextStyle;
  /** For a slide's title. */
  heading?: number;
  list?: { counts: Counts; style: Element | undefined; depth: number };
}

/** Reads `content.xml`, or the headers and masters in `styles.xml`. */
class PartReader {
  readonly #lists: Lists;
  readonly #controls: Map<string | undefined, Element>;
  #slides = 0;

  constructor(
    private readonly archive: Archive,
    private readonly findings: Findings,
    private readonly styles: Styles,
    private readonly notes: Notes,
    private readonly root: Element,
  ) {
    this.#lists = new Lists(styles, findings);
    this.#controls = controlsIn(root);
  }

  blocks(parent: Element | undefined, place: Place = { style: {} }): Block[] {
    return childrenOf(parent).flatMap(
      (element) => this.#block(element, place) ?? this.#unknown(element, place),
    );
  }

  #unknown(element: Element, { style }: Place): Block[] {
    if (find(element, 'p', 'h').length === 0)
      return paragraph(written(this.#inline(element, style), this.findings));
    this.findings.doNotKnow(element.name);
    return this.blocks(element, { style });
  }

  #block(element: Element, place: Place): Block[] | undefined {
    const { name } = element;
    const style = {
      ...place.style,
      isHidden: place.style.isHidden || attribute(element, ':display') === 'none',
    };
    switch (name) {
      case 'p':
      case 'h':
        return this.#paragraph(element, place);
      case 'list':
        return this.#list(element, place);
      case 'numbered-paragraph':
        return childrenOf(element).flatMap((one) =>
          one.name === 'number'
            ? []
            : this.#paragraph(one, place, { label: find(element, 'number').map(textOf)[0] ?? '-' }),
        );
      case 'table':
        return table(this.#rows(element, style));
      case 'page':
        return this.#slide(element);
      case 'notes':
        return speakerNotes(this.blocks(element));
      case 'frame':
        return this.#frame(element, style);
      case 'control':
        return paragraph(control(this.#controls.get(attribute(element, ':control')), this.findings));
      case 'annotation': {
        const children = childrenOf(element).filter((one) => /^(p|h|list)$/.test(one.name));
        return paragraph(
          comment(this.blocks({ ...element, children }), find(element, 'creator').map(textOf)[0]),
        );
      }
      case 'tracked-changes':
        if (child(element, 'changed-region')) this.findings.remarks.add(TRACKED);
        return [];
      default:
        if (GROUPS.test(name) || SHAPES.test(name))
          return this.blocks(element, { style, heading: place.heading });
        return SILENT.test(name) ? [] : undefined;
    }
  }

  #paragraph(element: Element, place: Place, item?: Layout): Block[] {
    const name = attribute(element, ':style-name');
    const level = element.name === 'h' ? repeats(attribute(element, ':outline-level')) || 1 : undefined;
    const label = level && !place.list ? this.#outlineLabel(element, level) : undefined;
    const styled = this.styles.inherited('paragraph', name, (one) =>
      attribute(one, ':default-outline-level'),
    );
    const heading = level ?? place.heading ?? (Number(styled) || undefined);
    const style = this.styles.text('paragraph', name, place.style);
    const isHidden = childrenOf(element, 'hidden-paragraph').some((one) =>
      isTrue(attribute(one, ':is-hidden')),
    );
    const spans = this.#inlines(element, isHidden ? { ...style, isHidden } : style);
    return paragraph(written(heading ? withoutBold(spans) : spans, this.findings), {
      label,
      ...item,
      heading,
    });
  }

  #outlineLabel(heading: Element, level: number): string | undefined {
    const { outline } = this.styles;
    const list = this.styles.inherited('paragraph', attribute(heading, ':style-name'), (one) =>
      attribute(one, ':list-style-name'),
    );
    if (!outline || list === '' || isTrue(attribute(heading, ':is-list-header'))) return undefined;
    const label = this.#lists.next(
      this.#lists.outline,
      outline,
      level - 1,
      attribute(heading, ':start-value'),
    );
    return label === '-' ? undefined : label;
  }

  #list(element: Element, place: Place): Block[] {
    const { styles } = this;
    const outer = place.list;
    const named = styles.named('list-style', attribute(element, ':style-name')) ?? outer?.style;
    const depth = outer ? outer.depth + 1 : 0;
    const counts = outer?.counts ?? this.#lists.open(element);
    return childrenOf(element).flatMap((item) => {
      const inner = { ...place, list: { counts, style: named, depth } };
      const first = childrenOf(item).find(({ name }) => !SILENT.test(name));
      if (item.name !== 'list-item' || !first || !/^[ph]$/.test(first.name)) return this.blocks(item, inner);
      const own = styles.inherited('paragraph', attribute(first, ':style-name'), (one) =>
        attribute(one, ':list-style-name'),
      );
      const style =
        styles.named('list-style', attribute(item, ':style-override')) ??
        named ??
        styles.named('list-style', own);
      // A slide neither shows nor counts an empty item.
      const isSkipped = this.#slides > 0 && first.children.length === 0;
      const label = isSkipped
        ? undefined
        : this.#lists.next(counts, style, depth, attribute(item, ':start-value'));
      const rest = { ...item, children: item.children.filter((one) => one !== first) };
      return [...this.#paragraph(first, inner, { label, depth }), ...this.blocks(rest, inner)];
    });
  }

  #rows(parent: Element, style: TextStyle): string[][] {
    return childrenOf(parent).flatMap((row) => {
      if (/^table-(rows|header-rows|row-group)$/.test(row.name)) return this.#rows(row, style);
      if (SILENT.test(row.name)) return [];
      if (row.name !== 'table-row') this.findings.doNotKnow(row.name);
      let spanned = 0;
      const cells = childrenOf(row).flatMap((cell) => {
        const text = joined(this.blocks(cell, { style }), '\n') || (attribute(cell, ':value') ?? '');
        const isCovered = cell.name === 'covered-table-cell';
        if (!isCovered) spanned = repeats(attribute(cell, ':number-columns-spanned')) - 1;
        return Array.from({ length: this.#copies(cell, ':number-columns-repeated') }, () =>
          isCovered ? `${spanned-- > 0 ? MERGED_LEFT : MERGED_ABOVE} ${text}`.trim() : text,
        );
      });
      return Array<string[]>(this.#copies(row, ':number-rows-repeated')).fill(cells);
    });
  }

  #copies(element: Element, name: string): number {
    const stated = attribute(element, name);
    if (Number(stated) > repeats(stated))
      this.findings.lose('A table repeats a cell or a row more often than is sent.');
    return repeats(stated);
  }

  #slide(page: Element): Block[] {
    const visibility = this.styles.inherited('drawing-page', attribute(page, ':style-name'), (style) =>
      attribute(child(style, 'drawing-page-properties'), ':visibility'),
    );
    const footers = ['header', 'footer', 'date-time'].flatMap((kind) => {
      const name = attribute(page, `:use-${kind}-name`);
      const declared = childrenOf(child(this.root, 'body', 'presentation'), `${kind}-decl`);
      return name ? declared.filter((one) => attribute(one, ':name') === name).map(textOf) : [];
    });
    return [
      slideHeading(++this.#slides, visibility === 'hidden'),
      ...distinct(footers).map((one) => ({ text: aside('Slide margin', [one]) })),
      ...this.blocks(page),
    ];
  }

  /** A frame's first child is its content. Any others are stand-ins for it, such as a picture of a table. */
  #frame(frame: Element, style: TextStyle): Block[] {
    const content = childrenOf(frame).find(({ name }) => !SILENT.test(name));
    if (!content || isTrue(attribute(frame, ':placeholder'))) return [];
    const description = [...childrenOf(frame, 'title'), ...childrenOf(frame, 'desc')].map(textOf).join(' ');
    switch (content.name) {
      case 'image':
        return [
          ...paragraph(this.findings.omit('picture', description)),
          ...find(content, 'p').flatMap((one) => this.#paragraph(one, { style })),
        ];
      case 'plugin':
        return paragraph(this.findings.omit('media', description));
      case 'object':
      case 'object-ole':
        return this.#object(content, description);
      default:
        return this.blocks(
          { ...frame, children: [content] },
          { style, heading: attribute(frame, ':class') === 'title' ? 2 : undefined },
        );
    }
  }

  #object(element: Element, description: string): Block[] {
    const path = posix.join(attribute(element, ':href') ?? '-', 'content.xml');
    const root = child(element, 'math') ?? parse(this.archive.part(path));
    if (root.name === 'math') return paragraph(`$${mathMl(root, this.findings)}$`);
    const chart = child(root, 'body', 'chart', 'chart');
    const cells = child(chart, 'table');
    if (!chart || !cells) return paragraph(this.findings.omit(chart ? 'chart' : 'object', description));
    this.findings.remarks.add(CHARTS);
    const titles = find(chart, 'title', 'subtitle')
      .map((one) => textOf(one).trim())
      .join('; ');
    return [...paragraph(titles ? `[Chart: ${titles}]` : '[Chart]'), ...table(this.#rows(cells, {}))];
  }

  #inlines(parent: Element, style: TextStyle): Span[] {
    return parent.children.flatMap((node) =>
      typeof node === 'string'
        ? [{ ...style, text: asShown(node.replace(/[ \t\r\n]+/g, ' '), style.font, this.findings) }]
        : this.#inline(node, style),
    );
  }

  #inline(element: Element, style: TextStyle): Span[] {
    const { name } = element;
    if (INLINE_GROUPS.test(name))
      return this.#inlines(element, this.styles.text('text', attribute(element, ':style-name'), style));
    switch (name) {
      case 's':
      case 'tab':
      case 'line-break':
        return [{ ...style, text: textOf(element) }];
      case 'a':
        return linked(this.#inlines(element, style), attribute(element, ':href'));
      case 'note':
        return [{ text: this.notes.add(this.blocks(child(element, 'note-body'))) }];
      case 'ruby-text':
        return [{ ...style, text: `(${textOf(element)})` }];
      case 'fieldmark':
      case 'fieldmark-start':
        return [{ ...style, text: fieldmark(element) ?? '' }];
      case 'hidden-text': {
        const isHidden = style.isHidden || isTrue(attribute(element, ':is-hidden'));
        return [{ ...style, isHidden, text: textOf(element) || (attribute(element, ':string-value') ?? '') }];
      }
    }
    // The standard's many fields, such as dates and references, all hold the text that they show.
    const isField = /^(text|presentation):/.test(element.tag ?? '') && childrenOf(element).length === 0;
    if (isField) return this.#inlines(element, style);
    const blocks = this.#block(element, { style });
    if (!blocks) {
      this.findings.doNotKnow(name);
      return this.#inlines(element, style);
    }
    if (name === 'annotation') return [{ text: ` ${joined(blocks)}` }];
    const isBox = SHAPES.test(name) || name === 'g' || child(element, 'text-box');
    const text = isBox ? aside('Text box', blocks) : joined(blocks);
    return [{ text: text.includes('\n') ? `\n${text}\n` : text }];
  }
}

/** A text or a presentation. */
export function readOpenDocument(archive: Archive, findings: Findings): string {
  const content = archive.root('content.xml');
  const shared = parse(archive.part('styles.xml'));
  const notes = new Notes();
  const [body] = childrenOf(child(content, 'body'));
  const blocks = new PartReader(archive, findings, new Styles(shared, content), notes, content).blocks(body);
  const reader = new PartReader(archive, findings, new Styles(shared), notes, shared);
  const used = new Set(childrenOf(body, 'page').map((page) => attribute(page, ':master-page-name')));
  const margins = find(shared, 'master-page').flatMap((master) => {
    if (body?.name !== 'presentation')
      return childrenOf(master).flatMap((one) => {
        const place = /^(header|footer)/.exec(one.name)?.[0];
        return place ? [aside(`Page ${place}`, reader.blocks(one))] : [];
      });
    // A master's placeholders hold only prompts.
    const children = childrenOf(master).filter((one) => one.name !== 'notes' && !attribute(one, ':class'));
    return used.has(attribute(master, ':name'))
      ? [aside('On the slides’ background', reader.blocks({ ...master, children }))]
      : [];
  });
  return joined([...distinct(margins), ...blocks, ...notes.blocks]);
}
