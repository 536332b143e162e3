import {
  ExternalHyperlink,
  ImportedXmlComponent,
  type IRunOptions,
  type ParagraphChild,
  Tab,
  TextRun,
} from 'docx';
import type { Direction, MathsSpan, Span, TextSpan } from '../model';
import { equationXml } from './equations';

const RTL = String.raw`\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc`;
const LTR_LETTER = String.raw`[\p{L}--[${RTL}]]`;
/** What reads against its paragraph's direction, with the spaces and signs inside it. */
const AGAINST: Record<Direction, RegExp> = {
  ltr: new RegExp(String.raw`([${RTL}](?:\P{L}{0,20}[${RTL}])*)`, 'v'),
  rtl: new RegExp(String.raw`(${LTR_LETTER}(?:[^\p{L}]{0,20}${LTR_LETTER}|[\d\p{M}])*)`, 'v'),
};
const LEFT_TO_RIGHT_MARK = '\u200e';

/** One character that XML forbids would make Word refuse the whole file. */
export const forXml = (text: string): string =>
  text.toWellFormed().replace(/[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');

/** Tabs and line breaks are elements in Word. */
export function plainRuns(text: string, options: IRunOptions = {}): TextRun[] {
  return forXml(text)
    .split(/(\t|\r?\n)/)
    .filter(Boolean)
    .map((piece) => {
      if (piece === '\t') return new TextRun({ ...options, children: [new Tab()] });
      return new TextRun(piece.endsWith('\n') ? { ...options, break: 1 } : { ...options, text: piece });
    });
}

function textRuns({ text, marks, href, keepsOrder }: TextSpan, dir: Direction): TextRun[] {
  const options: IRunOptions = {
    ...(href && { style: 'Hyperlink' }),
    ...((marks.includes('code') || marks.includes('kbd')) && { font: 'Consolas' }),
    ...(marks.includes('strong') && { bold: true }),
    ...(marks.includes('em') && { italics: true }),
    ...(marks.includes('s') && { strike: true }),
    ...(marks.includes('sub') && { subScript: true }),
    ...(marks.includes('sup') && { superScript: true }),
    ...(marks.includes('u') && { underline: {} }),
    ...(marks.includes('mark') && { shading: { fill: 'FFF2A8' } }),
  };
  if (keepsOrder && dir === 'rtl') return plainRuns(LEFT_TO_RIGHT_MARK + text + LEFT_TO_RIGHT_MARK, options);
  // Word takes a run's direction from the run, and not from its letters.
  return text.split(AGAINST[dir]).flatMap((piece, index) => {
    const isRightToLeft = (dir === 'rtl') === (index % 2 === 0);
    return plainRuns(piece, isRightToLeft ? { ...options, rightToLeft: true } : options);
  });
}

/** Writes the lines of one document, and notes the formulas that stay as they were written. */
export class Runs {
  readonly untypeset: string[] = [];
  #equations = 0;

  of(spans: Span[], dir: Direction): ParagraphChild[] {
    return spans.flatMap((span): ParagraphChild[] => {
      if (span.kind === 'break') return plainRuns('\n');
      if (span.kind === 'maths') return this.#formula(span);
      const children = textRuns(span, dir);
      return span.href ? [new ExternalHyperlink({ link: new URL(span.href).href, children })] : children;
    });
  }

  #formula(formula: MathsSpan): ParagraphChild[] {
    try {
      const xml = forXml(equationXml(formula, () => ++this.#equations));
      // A paragraph takes any component, though the library's type names only its own.
      return [ImportedXmlComponent.fromXmlString(xml) as unknown as ParagraphChild];
    } catch {
      this.untypeset.push(formula.source);
      return plainRuns(formula.source);
    }
  }
}
