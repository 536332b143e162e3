// Turns KaTeX's MathML into Word's own equations, which stay editable.
import { DomUtils, parseDocument } from 'htmlparser2';
import { escapeHtml } from '../html';
import { typesetAs } from '../maths';
import type { MathsSpan } from '../model';

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const LARGE_OPERATOR = /^[∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂]$/;
/** These are written as words, since they need not come in pairs. */
const BRACKET = /^[()[\]{}|∣]$/;
const RELATION = /^[=<>≤≥≈≠≡⇒,]$/;
/** The signs that only say "applied to" or "times", and have no shape. */
const UNSEEN = /[\u2061-\u2064]/g;
const COMBINING: Record<string, string> = {
  '^': '\u0302',
  '~': '\u0303',
  ˉ: '\u0305',
  '˙': '\u0307',
  '¨': '\u0308',
  ˇ: '\u030c',
};
const VARIANTS: Record<string, string> = {
  normal: '<m:sty m:val="p"/>',
  bold: '<m:sty m:val="b"/>',
  'bold-italic': '<m:sty m:val="bi"/>',
  'double-struck': '<m:scr m:val="double-struck"/><m:sty m:val="p"/>',
  script: '<m:scr m:val="script"/>',
  fraktur: '<m:scr m:val="fraktur"/>',
};

const tag = (name: string, ...inside: string[]): string => `<m:${name}>${inside.join('')}</m:${name}>`;
const value = (name: string, given: string): string => `<m:${name} m:val="${escapeHtml(given)}"/>`;
const childrenOf = (node: Element): Element[] => node.children.filter((child) => 'attribs' in child);
const signOf = (node?: Element): string => (node ? DomUtils.textContent(node).replace(UNSEEN, '') : '');
const isFence = (node?: Element): boolean => node?.attribs.fence === 'true';

function run(text: string, style = ''): string {
  return tag('r', style && tag('rPr', style), `<m:t xml:space="preserve">${escapeHtml(text)}</m:t>`);
}

/** LibreOffice shows an error mark for a sign that has nothing on one side, as the = of an aligned line has. */
const blankBeside = (node?: Element): string =>
  node?.name === 'mo' && !BRACKET.test(signOf(node)) ? run('\u200b', '<m:nor/>') : '';

function largeOperator(node: Element, operand: string): string {
  const [base, first, second] = childrenOf(node);
  const [below, above] = /^m(sup|over)$/.test(node.name) ? [undefined, first] : [first, second];
  const properties = tag(
    'naryPr',
    value('chr', signOf(base)),
    value('limLoc', /^m(under|over)/.test(node.name) ? 'undOvr' : 'subSup'),
    below ? '' : value('subHide', '1'),
    above ? '' : value('supHide', '1'),
  );
  const limit = (name: string, part?: Element): string => tag(name, part ? convert(part) : '');
  return tag('nary', properties, limit('sub', below), limit('sup', above), tag('e', operand));
}

/** In Word a sum or an integral holds its operand, which here is all up to the next relation. */
function row(all: Element[]): string {
  const nodes = all.filter(({ name, children }) => name !== 'mrow' || children.length > 0);
  const at = nodes.findIndex(
    (node) => /^m(sub|sup|under|over)/.test(node.name) && LARGE_OPERATOR.test(signOf(childrenOf(node)[0])),
  );
  const operator = nodes[at];
  if (!operator) return blankBeside(nodes[0]) + nodes.map(convert).join('') + blankBeside(nodes.at(-1));
  const relation = nodes.findIndex((node, index) => index > at && RELATION.test(signOf(node)));
  const end = relation < 0 ? nodes.length : relation;
  const operand = row(nodes.slice(at + 1, end)) || run('\u200b');
  return row(nodes.slice(0, at)) + largeOperator(operator, operand) + row(nodes.slice(end));
}

function fenced(nodes: Element[]): string {
  const open = isFence(nodes[0]) ? nodes[0] : undefined;
  const close = nodes.length > 1 && isFence(nodes.at(-1)) ? nodes.at(-1) : undefined;
  if (!open && !close) return row(nodes);
  const signs = tag('dPr', value('begChr', signOf(open)), value('endChr', signOf(close)));
  return tag('d', signs, tag('e', row(nodes.slice(open ? 1 : 0, close ? -1 : undefined))));
}

function matrix(node: Element): string {
  const rows = childrenOf(node).map((line) =>
    childrenOf(line).filter((cell) => !cell.attribs.class?.includes('mtr-glue')),
  );
  const length = Math.max(...rows.map((cells) => cells.length));
  const cellsOf = (cells: Element[]): string[] =>
    Array.from({ length }, (_, at) => tag('e', (cells[at] && convert(cells[at])) ?? ''));
  const sides = (node.attribs.columnalign ?? 'center').split(' ');
  const columns = Array.from({ length }, (_, at) =>
    tag('mc', tag('mcPr', value('count', '1'), value('mcJc', sides[at % sides.length] ?? 'center'))),
  );
  return tag('m', tag('mPr', tag('mcs', ...columns)), ...rows.map((cells) => tag('mr', ...cellsOf(cells))));
}

function convert(node: Element): string {
  const { name, attribs } = node;
  const children = childrenOf(node);
  const part = (as: string, at: number): string => tag(as, row(children.slice(at, at + 1)) || run('\u200b'));
  switch (name) {
    case 'mi':
    case 'mn':
    case 'mo':
    case 'mtext': {
      if (children.length > 0) return row(children);
      const text = signOf(node);
      const isWords = name === 'mtext' || BRACKET.test(text) || (name === 'mi' && text.length > 1);
      return text && run(text, isWords ? '<m:nor/>' : VARIANTS[attribs.mathvariant ?? '']);
    }
    case 'mspace':
      return attribs.width?.startsWith('-') ? '' : run(' ', '<m:nor/>');
    case 'mrow':
      return fenced(children);
    case 'mtd':
      if (attribs.class?.includes('eqn-num')) return run('\ue000', '<m:nor/>');
      return row(children) || run('\u200b');
    case 'math':
    case 'semantics':
    case 'mstyle':
    case 'mpadded':
      return row(children);
    case 'annotation':
    case 'mphantom':
      return '';
    case 'mfrac': {
      const isBare = Number.parseFloat(attribs.linethickness ?? '1') === 0;
      return tag('f', isBare ? tag('fPr', value('type', 'noBar')) : '', part('num', 0), part('den', 1));
    }
    case 'msqrt':
      return tag('rad', tag('radPr', value('degHide', '1')), tag('deg'), tag('e', row(children)));
    case 'mroot':
      return tag('rad', part('deg', 1), part('e', 0));
    case 'msub':
      return tag('sSub', part('e', 0), part('sub', 1));
    case 'msup':
      return tag('sSup', part('e', 0), part('sup', 1));
    case 'msubsup':
      return tag('sSubSup', part('e', 0), part('sub', 1), part('sup', 2));
    case 'munder':
      return tag('limLow', part('e', 0), part('lim', 1));
    case 'mover': {
      const sign = signOf(children[1]);
      if (attribs.accent !== 'true') return tag('limUpp', part('e', 0), part('lim', 1));
      if (sign === '‾') return tag('bar', tag('barPr', value('pos', 'top')), part('e', 0));
      return tag('acc', tag('accPr', value('chr', COMBINING[sign] ?? sign)), part('e', 0));
    }
    case 'munderover':
      return tag('limUpp', tag('e', tag('limLow', part('e', 0), part('lim', 1))), part('lim', 2));
    case 'mtable':
      return matrix(node);
    case 'menclose':
      if (attribs.notation === 'box') return tag('borderBox', tag('e', row(children)));
  }
  throw new Error(`Word has nothing for <${name}>.`);
}

/** Throws for a formula that Word cannot hold. `nextNumber` numbers the lines of `equation` and its kind. */
export function equationXml(formula: MathsSpan, nextNumber: () => number): string {
  const mathml = parseDocument(typesetAs('mathml', formula), { xmlMode: true });
  const content = row(DomUtils.getElementsByTagName('math', mathml));
  const equation = tag(
    'oMath',
    content.replaceAll('\ue000', () => `  (${nextNumber()})`),
  );
  return formula.isDisplay ? tag('oMathPara', equation) : equation;
}
