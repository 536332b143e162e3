import { DomUtils, parseDocument } from 'htmlparser2';
import type { Findings } from '../office/findings';
import { type Element, find, textOf } from '../office/xml';
import { type Block, joined, MERGED_ABOVE, MERGED_LEFT, paragraph, repeats, table } from './blocks';
import { cssOf, lookIn, numeralIn, spreadsChildren, standsApart } from './css';
import { mathMl } from './formulas';
import { numeral } from './numerals';
import { linked, type Look, type Span, withoutBold, written } from './spans';
import { sheetStyles } from './style-sheets';
import { asShown, checkbox } from './symbols';

type Node = Element | string;
type Style = Look & { font?: string; depth: number };

const SILENT = /^(head|title|style|script|template|meta|link|colgroup|rp|xml)$/;
const BLOCKS =
  /^(html|body|p|div|section|article|aside|header|footer|nav|main|figure|figcaption|address|center|dl|dt|dd|li|hr|form|fieldset|legend|details|summary|caption|table|thead|tbody|tfoot|tr|td|th)$/;
const LOOKS = new Map<string, Look>([
  ['b', { isBold: true }],
  ['strong', { isBold: true }],
  ['s', { isStruck: true }],
  ['strike', { isStruck: true }],
  ['del', { isStruck: true }],
  ['sup', { shift: 'sup' }],
  ['sub', { shift: 'sub' }],
]);

/** What the style sheets say of an element is put in front of its own `style`. */
function parseHtml(html: string, findings: Findings, { isXml, styleSheet }: HtmlOptions): Element {
  const page = parseDocument(html, { recognizeSelfClosing: isXml, recognizeCDATA: isXml });
  const linked = DomUtils.getElementsByTagName('link', page).flatMap(
    ({ attribs }) => styleSheet?.(attribs.href ?? '') ?? [],
  );
  const styles = sheetStyles(page, linked, findings);
  const nodesOf = (nodes: typeof page.children): Node[] =>
    nodes.flatMap((node): Node | Node[] => {
      if ('attribs' in node) {
        const { css = '', before = [], after = [] } = styles.get(node) ?? {};
        const attributes = { ...node.attribs, style: css + (node.attribs.style ?? '') };
        return {
          name: node.name.slice(node.name.indexOf(':') + 1),
          attributes,
          children: [before, nodesOf(node.children), after].flat(),
        };
      }
      return DomUtils.textContent(node) || [];
    });
  return { name: 'html', attributes: {}, children: nodesOf(page.children) };
}

function styled(element: Element, outer: Style): Style {
  const { name, attributes } = element;
  return {
    ...outer,
    ...LOOKS.get(name),
    ...('hidden' in attributes && { isHidden: true }),
    ...(attributes.face && { font: attributes.face }),
    ...lookIn(cssOf(element), name === 'span'),
  };
}

export interface HtmlOptions {
  isXml?: boolean;
  /** What stands for a picture that is sent by other means. */
  picture?: (address: string) => string | undefined;
  /** The text of a style sheet that the page links to. */
  styleSheet?: (address: string) => string | undefined;
}

/** An element that HTML does not define shows its children, here as in a browser. */
class HtmlReader {
  constructor(
    private readonly findings: Findings,
    private readonly options: HtmlOptions,
  ) {}

  blocks(nodes: Node[], style: Style): Block[] {
    return this.#paragraphs(nodes.flatMap((node) => this.#node(node, style)));
  }

  #paragraphs(flow: (Span | Block[])[]): Block[] {
    const groups: Block[][] = [];
    let line: Span[] = [];
    for (const next of [...flow, []]) {
      if (!Array.isArray(next)) {
        line.push(next);
        continue;
      }
      const text = written(line, this.findings)
        .replace(/ +/g, ' ')
        .replace(/ ?\n ?/g, '\n');
      groups.push(paragraph(text.trim()), next);
      line = [];
    }
    return groups.flat();
  }

  #node(node: Node, outer: Style): (Span | Block[])[] {
    const { findings } = this;
    if (typeof node === 'string')
      return [{ ...outer, text: asShown(node.replace(/[ \t\r\n]+/g, ' '), outer.font, findings) }];
    const { name, attributes, children } = node;
    if (SILENT.test(name)) return [];
    const style = styled(node, outer);
    const shown = this.#replaced(node);
    if (shown !== undefined) return [{ ...style, text: shown }];
    if (name === 'pre')
      return [
        paragraph(`\`\`\`\n${written([{ ...style, text: textOf(node).trimEnd() }], findings)}\n\`\`\``),
      ];
    if (name === 'ol' || name === 'ul') return [this.#list(node, style)];
    // A table that holds another only lays out the page.
    if (name === 'table' && attributes.role !== 'presentation' && find(node, 'table').length === 0)
      return [this.#table(node, style)];
    const css = cssOf(node);
    const gap = spreadsChildren(css) ? [{ text: ' ' }] : [];
    const flow = children.flatMap((one) => [...this.#node(one, style), ...gap]);
    const spans = flow.filter((one): one is Span => !Array.isArray(one));
    const isInline = spans.length === flow.length;
    if (/^h[1-6]$/.test(name)) {
      const text = joined(this.#paragraphs(isInline ? withoutBold(spans) : flow), ' ');
      return [paragraph(text, { heading: Number(name[1]) })];
    }
    if (name === 'blockquote') return [paragraph(joined(this.#paragraphs(flow)).replace(/^(?=.)/gm, '> '))];
    if (name === 'a' && URL.canParse(attributes.href ?? ''))
      return isInline ? linked(spans, attributes.href) : [...flow, { text: `(${attributes.href})` }];
    return BLOCKS.test(name) || standsApart(css) ? [this.#paragraphs(flow)] : flow;
  }

  /** What stands for an element that shows something other than its text. */
  #replaced(element: Element): string | undefined {
    const { findings } = this;
    const { name, attributes } = element;
    switch (name) {
      case 'br':
        return '\n';
      case 'rt':
        return `(${textOf(element)})`;
      case 'img':
        return this.options.picture?.(attributes.src ?? '') ?? findings.omit('picture', attributes.alt);
      case 'svg':
      case 'canvas':
        return findings.omit('picture', find(element, 'title', 'text').map(textOf).join(' '));
      case 'video':
      case 'audio':
        return findings.omit('media');
      case 'object':
      case 'embed':
      case 'iframe':
        return findings.omit('object');
      case 'math':
        return `$${mathMl(element, findings)}$`;
      case 'input':
        if (/^(checkbox|radio)$/i.test(attributes.type ?? '')) return checkbox('checked' in attributes);
        return attributes.type === 'hidden' ? '' : (attributes.value ?? '');
      case 'select': {
        const options = find(element, 'option');
        const chosen = options.filter((option) => 'selected' in option.attributes);
        return (chosen.length > 0 ? chosen : options.slice(0, 1)).map(textOf).join(', ');
      }
      default:
        return undefined;
    }
  }

  #list(list: Element, style: Style): Block[] {
    const { name, attributes, children } = list;
    const step = 'reversed' in attributes ? -1 : 1;
    const isItem = (node: Node): node is Element => typeof node !== 'string' && node.name === 'li';
    let next = Number(attributes.start ?? (step < 0 ? children.filter(isItem).length : 1));
    const inner = { ...style, depth: style.depth + 1 };
    return children.flatMap((node) => {
      const blocks = this.blocks([node], inner);
      if (!isItem(node)) return blocks;
      const number = Number(node.attributes.value ?? next);
      next = number + step;
      const label =
        name === 'ol' ? `${numeral(number, numeralIn(cssOf(list)) ?? attributes.type ?? '1')}.` : '-';
      const own = blocks[0]?.isItem ? undefined : blocks.shift();
      return [...paragraph(own?.text ?? '', { label, depth: style.depth }), ...blocks];
    });
  }

  #table(element: Element, style: Style): Block[] {
    const stray: Node[] = [];
    const within = (parent: Element, wanted: RegExp, outer: Style): [Element, Style][] =>
      parent.children.flatMap((node): [Element, Style][] => {
        if (typeof node !== 'string' && wanted.test(node.name)) return [[node, styled(node, outer)]];
        if (typeof node !== 'string' && find(node, 'tr', 'td').length > 0)
          return within(node, wanted, styled(node, outer));
        stray.push(node);
        return [];
      });
    const rows = within(element, /^tr$/, style);
    const grid = rows.map((): string[] => []);
    for (const [at, [row, rowStyle]] of rows.entries()) {
      let column = 0;
      for (const [{ attributes, children }, cellStyle] of within(row, /^t[dh]$/, rowStyle)) {
        while (grid[at]?.[column] !== undefined) column++;
        const text = joined(this.blocks(children, cellStyle), '\n');
        for (const [down, cells] of grid.slice(at, at + repeats(attributes.rowspan)).entries())
          for (let across = 0; across < repeats(attributes.colspan); across++)
            cells[column + across] = down > 0 ? MERGED_ABOVE : across > 0 ? MERGED_LEFT : text;
      }
    }
    const filled = grid.map((cells) => Array.from(cells, (cell: string | undefined) => cell ?? ''));
    return [...this.blocks(stray, style), ...table(filled)];
  }
}

export function readHtml(html: string, findings: Findings, options: HtmlOptions = {}): string {
  const root = parseHtml(html, findings, options);
  return joined(new HtmlReader(findings, options).blocks([root], { depth: 0 }));
}
