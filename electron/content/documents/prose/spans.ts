import type { Findings } from '../office/findings';

export interface Look {
  isHidden?: boolean;
  isStruck?: boolean;
  isBold?: boolean;
  shift?: 'sup' | 'sub';
}

/** A stretch of text in one look. */
export interface Span extends Look {
  text: string;
}

const HIDDEN = 'Hidden text is sent, and marked.';

/** Outermost first. */
const MARKS: ((look: Look) => [string, string] | false | undefined)[] = [
  ({ isHidden }) => isHidden && ['[Hidden text: ', ']'],
  ({ isStruck }) => isStruck && ['~~', '~~'],
  ({ isBold }) => isBold && ['**', '**'],
  ({ shift }) => shift && [`<${shift}>`, `</${shift}>`],
];

function marked(spans: Span[], depth: number): string {
  const markOf = MARKS[depth];
  if (!markOf) return spans.map(({ text }) => text).join('');
  // Editors split a word into runs at will, so neighbours share one mark.
  const groups: { open: string; close: string; members: Span[] }[] = [];
  for (const span of spans) {
    const [open, close] = markOf(span) || ['', ''];
    const last = groups.at(-1);
    if (last?.open === open) last.members.push(span);
    else groups.push({ open, close, members: [span] });
  }
  return groups
    .map(({ open, close, members }) => {
      const text = marked(members, depth + 1);
      const words = text.trim();
      if (!open || !words) return text;
      const start = text.length - text.trimStart().length;
      return text.slice(0, start) + open + words + close + text.slice(start + words.length);
    })
    .join('');
}

export function written(spans: Span[], findings: Findings): string {
  if (spans.some(({ isHidden, text }) => isHidden && text.trim())) findings.remarks.add(HIDDEN);
  return marked(
    spans.filter(({ text }) => text),
    0,
  );
}

/** A heading's own weight says nothing. */
export const withoutBold = (spans: Span[]): Span[] => spans.map((span) => ({ ...span, isBold: false }));

export function linked(spans: Span[], address: string | undefined): Span[] {
  const words = spans.map(({ text }) => text).join('');
  if (!address || address.startsWith('#') || address === words || !words.trim()) return spans;
  return [{ text: '[' }, ...spans, { text: `](${address})` }];
}

export function shiftOf(offset: number): Look['shift'] {
  if (offset > 0) return 'sup';
  return offset < 0 ? 'sub' : undefined;
}
