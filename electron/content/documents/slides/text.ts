// DrawingML's text, which slides, their tables and diagrams share.
import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, isTrue, textOf } from '../office/xml';
import { type Block, type Layout, paragraph } from '../prose/blocks';
import { officeFormula } from '../prose/formulas';
import { numeral, OTHER_NUMERALS } from '../prose/numerals';
import { linked, shiftOf, type Span, withoutBold, written } from '../prose/spans';
import { asShown, bullet, isSymbolFont } from '../prose/symbols';

export interface TextSource {
  findings: Findings;
  targets: Map<string | undefined, string>;
}

const NUMERALS = new Map([
  ['arabic', '1'],
  ['alphaLc', 'a'],
  ['alphaUc', 'A'],
  ['romanLc', 'i'],
  ['romanUc', 'I'],
]);

/** Office offers the same thing in a new form and an old one. The new one holds the most. */
export const alternative = (element: Element): Element | undefined =>
  child(element, 'Choice') ?? child(element, 'Fallback');

function run(element: Element, { findings, targets }: TextSource): Span[] {
  const own = child(element, 'rPr');
  const [latin = '', symbols] = ['latin', 'sym'].map((name) => attribute(child(own, name), 'typeface'));
  // The font for symbols applies only to characters of the private use area.
  const text = childrenOf(element, 't')
    .map(textOf)
    .join('')
    .replace(/([\ue000-\uf8ff]+)|[^\ue000-\uf8ff]+/g, (some, isPrivate?: string) =>
      asShown(some, isPrivate && !isSymbolFont(latin) ? symbols : latin, findings),
    );
  const span = {
    text,
    isBold: isTrue(attribute(own, 'b')),
    isStruck: (attribute(own, 'strike') ?? 'noStrike') !== 'noStrike',
    shift: shiftOf(parseFloat(attribute(own, 'baseline') ?? '0')),
  };
  return linked([span], targets.get(attribute(child(own, 'hlinkClick'), ':id')));
}

function spansIn(parent: Element | undefined, source: TextSource): Span[] {
  return childrenOf(parent).flatMap((element) => {
    const { name } = element;
    if (name.endsWith('Pr')) return [];
    if (name === 'r' || name === 'fld') return run(element, source);
    if (name === 'br') return [{ text: '\n' }];
    if (name === 'AlternateContent') return spansIn(alternative(element), source);
    if (name === 'm')
      return childrenOf(element).map((one) => ({ text: `$${officeFormula(one, source.findings)}$` }));
    source.findings.doNotKnow(name);
    return [{ text: textOf(element) }];
  });
}

function numbered(scheme: string, number: number, findings: Findings): string {
  const [, kind = '', ending = ''] = /^(.*?)(ParenBoth|ParenR|Period|Plain|)$/.exec(scheme) ?? [];
  if (!NUMERALS.has(kind)) findings.remarks.add(OTHER_NUMERALS);
  const text = numeral(number, NUMERALS.get(kind) ?? '1');
  return { ParenBoth: `(${text})`, ParenR: `${text})`, Period: `${text}.` }[ending] ?? text;
}

/** `inherited` are the list styles of the layout and the master, nearest first. */
export function readText(
  body: Element | undefined,
  source: TextSource,
  { inherited = [], heading }: { inherited?: (Element | undefined)[]; heading?: number } = {},
): Block[] {
  const lists = [child(body, 'lstStyle'), ...inherited];
  const counts: ({ series: string; number: number } | undefined)[] = [];
  const layoutOf = (own: Element | undefined): Layout => {
    const depth = Math.min(8, Math.abs(Number.parseInt(attribute(own, 'lvl') ?? '0')) || 0);
    const sets = [own, ...lists.map((list) => child(list, `lvl${depth + 1}pPr`))].flatMap((set) =>
      childrenOf(set),
    );
    const marker = sets.find(({ name }) => /^bu(None|AutoNum|Char|Blip)$/.test(name));
    const before = counts[depth];
    counts.length = depth;
    if (!marker || marker.name === 'buNone') return {};
    const font = attribute(
      sets.find(({ name }) => name === 'buFont'),
      'typeface',
    );
    if (marker.name !== 'buAutoNum') return { depth, label: bullet(attribute(marker, 'char') ?? '', font) };
    const scheme = attribute(marker, 'type') ?? '';
    const start = Number(attribute(marker, 'startAt') ?? 1);
    const series = `${scheme} ${start}`;
    const number = before?.series === series ? before.number + 1 : start;
    counts[depth] = { series, number };
    return { depth, label: numbered(scheme, number, source.findings) };
  };
  return childrenOf(body, 'p').flatMap((element) => {
    const spans = spansIn(element, source);
    const text = written(heading ? withoutBold(spans) : spans, source.findings);
    return text.trim() ? paragraph(text, { ...layoutOf(child(element, 'pPr')), heading }) : [];
  });
}
