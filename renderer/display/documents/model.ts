// A document as plain data, between the Markdown that it was read from and the writers.
import type { Paper } from '#shared/requests/documents';
import type { Alignment } from '../markdown/syntax/tables';

export type Format = 'word' | 'pdf';
export type Direction = 'ltr' | 'rtl';

export const MARKS = ['strong', 'em', 's', 'code', 'kbd', 'sub', 'sup', 'u', 'mark'] as const;
export type Mark = (typeof MARKS)[number];

export interface TextSpan {
  kind: 'text';
  text: string;
  marks: Mark[];
  href?: string;
  /** It reads from the left in any sentence, as an address or a phone number does. */
  keepsOrder?: boolean;
}

export interface MathsSpan {
  kind: 'maths';
  tex: string;
  source: string;
  isDisplay: boolean;
}

export type Span = TextSpan | MathsSpan | { kind: 'break' };

/** A PDF takes SVG, in which text stays text. Word takes PNG, which every version of it shows. */
export interface Picture {
  bytes: Uint8Array<ArrayBuffer>;
  description: string;
}

export interface Item {
  number?: number;
  isDone?: boolean;
  children: Part[];
}

export type Part =
  | { kind: 'paragraph' | 'aside'; spans: Span[]; dir: Direction }
  | { kind: 'heading'; level: number; spans: Span[]; dir: Direction }
  | { kind: 'code'; text: string }
  | { kind: 'picture'; picture: Picture }
  | {
      kind: 'table';
      header: Span[][];
      rows: Span[][][];
      alignments: Alignment[];
      dir: Direction;
      /** It is some of a wider table's columns. */
      isBand?: boolean;
    }
  | { kind: 'rule' }
  | { kind: 'quote'; children: Part[]; dir: Direction }
  | { kind: 'list'; isOrdered: boolean; items: Item[]; dir: Direction };

export type PartOf<Kind extends Part['kind']> = Extract<Part, { kind: Kind }>;

export interface Job {
  format: Format;
  title: string;
  paper: Paper;
  parts: Part[];
}

export interface Written {
  /** A Word file, or the page from which main prints a PDF. */
  content: Uint8Array<ArrayBuffer> | string;
  /** The formulas that stay as they were written. */
  untypeset: string[];
}

export const textOf = (spans: Span[]): string =>
  spans.map((span) => (span.kind === 'text' ? span.text : span.kind === 'maths' ? span.tex : ' ')).join('');

/** A crossed box, as Word's own is. A ticked one is an emoji, which some programs leave blank. */
export const boxOf = ({ isDone }: Item): string => (isDone === undefined ? '' : isDone ? '☒ ' : '☐ ');
