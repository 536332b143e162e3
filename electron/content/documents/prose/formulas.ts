// Writes Office's formulas and MathML as LaTeX. Run together as plain text, a half would read as 12.
import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, textOf } from '../office/xml';

/** Each `#` is followed by the name of a child in Office, and by its position in MathML. */
const OFFICE = new Map([
  ['f', '\\frac{#num}{#den}'],
  ['sSup', '{#e}^{#sup}'],
  ['sSub', '{#e}_{#sub}'],
  ['sSubSup', '{#e}_{#sub}^{#sup}'],
  ['sPre', '{}_{#sub}^{#sup}{#e}'],
  ['rad', '\\sqrt[#deg]{#e}'],
  ['func', '#fName{#e}'],
  ['limLow', '\\underset{#lim}{#e}'],
  ['limUpp', '\\overset{#lim}{#e}'],
  ['bar', '\\overline{#e}'],
  ['borderBox', '\\boxed{#e}'],
]);
const OFFICE_GROUPS = /^(oMath|oMathPara|e|num|den|sub|sup|deg|lim|fName|box|phant|r|ins|moveTo)$/;
const OFFICE_SILENT = /Pr$|^(del|moveFrom|bookmarkStart|bookmarkEnd|proofErr|lastRenderedPageBreak)$/;
const MATHML = new Map([
  ['mfrac', '\\frac{#0}{#1}'],
  ['msup', '{#0}^{#1}'],
  ['msub', '{#0}_{#1}'],
  ['msubsup', '{#0}_{#1}^{#2}'],
  ['munderover', '{#0}_{#1}^{#2}'],
  ['munder', '\\underset{#1}{#0}'],
  ['mover', '\\overset{#1}{#0}'],
  ['mroot', '\\sqrt[#1]{#0}'],
]);
const MATHML_GROUPS = /^(math|semantics|mrow|mstyle|mpadded|mtd|mspace|mphantom)$/;

const filled = (template: string, part: (name: string) => string): string =>
  template.replace(/#(\w+)/g, (_, name: string) => part(name)).replace('\\sqrt[]', '\\sqrt');
const matrix = (rows: string[]): string => `\\begin{matrix}${rows.join(' \\\\ ')}\\end{matrix}`;

export function officeFormula(element: Element | undefined, findings: Findings): string {
  if (!element || OFFICE_SILENT.test(element.name)) return '';
  const { name } = element;
  const each = (only?: string): string[] =>
    childrenOf(element, only).map((one) => officeFormula(one, findings));
  const part = (only: string): string => each(only).join('');
  const setting = (key: string): string | undefined => attribute(child(element, `${name}Pr`, key), ':val');
  if (name === 'f' && setting('type') === 'noBar') return filled('{#num \\atop #den}', part);
  const template = OFFICE.get(name);
  if (template) return filled(template, part);
  switch (name) {
    case 't':
      return textOf(element);
    case 'd':
      return (
        (setting('begChr') ?? '(') + each('e').join(setting('sepChr') ?? '|') + (setting('endChr') ?? ')')
      );
    case 'nary':
      return (setting('chr') ?? '∫') + filled('_{#sub}^{#sup}{#e}', part);
    case 'acc':
      return `{${part('e')}}${setting('chr') ?? '\u0302'}`;
    case 'groupChr':
      return `\\underset{${setting('chr') ?? '⏟'}}{${part('e')}}`;
    case 'm':
      return matrix(each('mr'));
    case 'mr':
      return each('e').join(' & ');
    case 'eqArr':
      return matrix(each('e'));
    case 'oMathPara':
      return each('oMath').join(' \\\\ ');
    default:
      if (!OFFICE_GROUPS.test(name)) findings.doNotKnow(name);
      return each().join('');
  }
}

export function mathMl(element: Element, findings: Findings): string {
  const { name } = element;
  if (name.startsWith('annotation')) return '';
  if (/^m([inos]|text)$/.test(name)) return textOf(element).trim();
  const parts = childrenOf(element).map((one) => mathMl(one, findings));
  const template = MATHML.get(name);
  if (template) return filled(template, (at) => parts[Number(at)] ?? '');
  if (name === 'msqrt') return `\\sqrt{${parts.join(' ')}}`;
  if (name === 'mtable') return matrix(parts);
  if (name === 'mtr') return parts.join(' & ');
  if (name === 'mfenced')
    return (attribute(element, 'open') ?? '(') + parts.join(', ') + (attribute(element, 'close') ?? ')');
  if (!MATHML_GROUPS.test(name)) findings.doNotKnow(name);
  return parts.join(' ').trim();
}
